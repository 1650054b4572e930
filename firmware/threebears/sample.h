#ifndef BEARS_SAMPLE_H
#define BEARS_SAMPLE_H

#include "threebears/element.h"

/* Everything that a family of noise elements is derived from. */
typedef struct {
    const uint8_t *seed;
    uint8_t seed_bytes;
    uint8_t purpose;
} noise_source;

/* e = M[row][column], a uniform element of the public matrix. */
void sample_matrix_entry(element *e, const uint8_t seed[BEARS_MATRIX_SEED_BYTES], uint8_t row,
                         uint8_t column);

/* e = noise element number `index`, reduced: 312 ten-bit digits, each in [−2, 2].
 * Timing: independent of the seed. */
void sample_noise(element *e, const noise_source *source, uint8_t index);

#endif
