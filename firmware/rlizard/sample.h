#ifndef RLIZARD_SAMPLE_H
#define RLIZARD_SAMPLE_H

#include "keccak/sponge.h"
#include "rlizard/params.h"

/* Timing reveals only what each function says. Addresses depend on secrets. */

/* The uniform polynomial a, in the public key's form. */
void sample_uniform(uint8_t a[KEY_POLYNOMIAL_BYTES], sponge *stream);

/* The noise e, in [−3, 3], in the public key's form. */
void sample_error(uint8_t e[KEY_POLYNOMIAL_BYTES], sponge *stream);

/* The private s: its +1 terms in ascending order, then its −1 terms in descending order.
 * Returns the number of +1 terms. Reveals which draws repeated a position. */
uint8_t sample_private_secret(sparse *s, sponge *stream);

/* The r that δ determines. Reveals whether two blocks were too few, about once in 2^28 calls. */
void sample_ephemeral_secret(sparse *r, const uint8_t delta[DELTA_BYTES]);

#endif
