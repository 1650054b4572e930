/* Gives every key the same matrix seed. That seed is public and steers the sampling, so only with
 * it fixed can the paths of two key generations be compared. */
#include "ml-kem/hash.h"

#include <string.h>

__typeof__(mlkem_derive_seeds) __real_mlkem_derive_seeds;

void __wrap_mlkem_derive_seeds(uint8_t *first, uint8_t *second, const uint8_t *seed,
                               const uint8_t *tail, uint8_t tail_bytes) {
    __real_mlkem_derive_seeds(first, second, seed, tail, tail_bytes);
    if (tail_bytes == 1) {
        memset(first, 0, MLKEM_SEED_BYTES);
    }
}
