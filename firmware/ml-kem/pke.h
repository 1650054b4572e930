#ifndef MLKEM_PKE_H
#define MLKEM_PKE_H

/* K-PKE, the encryption inside ML-KEM. FIPS 203, Section 5.
 * Timing: depends on the matrix seed ρ alone. */

#include "ml-kem/params.h"
#include <stdint.h>

/* Algorithm 13. */
void mlkem_pke_keygen(uint8_t ek[MLKEM_EK_BYTES], uint8_t s[MLKEM_VECTOR_BYTES],
                      const uint8_t d[MLKEM_SEED_BYTES]);

/* Algorithm 14. Give one of `out` and `expected`, and NULL for the other. With `expected` the
 * capsule is not kept, and the result is zero if and only if it is the same. */
uint8_t mlkem_pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t ek[MLKEM_EK_BYTES],
                          const uint8_t message[MLKEM_SEED_BYTES],
                          const uint8_t coins[MLKEM_SEED_BYTES]);

/* Algorithm 15. */
void mlkem_pke_decrypt(uint8_t message[MLKEM_SEED_BYTES], const uint8_t s[MLKEM_VECTOR_BYTES],
                       const uint8_t capsule[MLKEM_CAPSULE_BYTES]);

#endif
