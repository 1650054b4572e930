#ifndef BEARS_FAST_EXPAND_H
#define BEARS_FAST_EXPAND_H

#include "threebears/fast/arithmetic.h"
#include "threebears/sample.h"

/* The operands of products, made from seeds or read from keys and capsules.
 * Timing: independent of the seeds and of the bytes read. */

/* e = M[row][column]. */
void expand_matrix_entry(wide_element *e, const uint8_t seed[BEARS_MATRIX_SEED_BYTES], uint8_t row,
                         uint8_t column);

/* Noise element number `index`, as a product's small factor or as its large one. */
void expand_noise_windows(noise_windows *s, const noise_source *source, uint8_t index);
void expand_noise_element(wide_element *e, const noise_source *source, uint8_t index);

/* Any 390 bytes will do, so a non-canonical element needs no special care. */
void wide_decode(wide_element *e, const uint8_t in[BEARS_ELEMENT_BYTES]);

#endif
