#include "ml-kem/sample.h"

#include "keccak/fips202.h"
#include <string.h>

/* Leaves the first block of SHAKE(seed ‖ index) in the state. */
static void expand_seed(fips202 *s, uint8_t rate, const uint8_t *seed, const uint8_t *index,
                        uint8_t index_bytes) {
    fips202_start(s, rate);
    fips202_absorb(s, seed, MLKEM_SEED_BYTES);
    fips202_absorb(s, index, index_bytes);
    fips202_finish(s, SHAKE_SUFFIX, rate);
}

/* Three blocks are enough for about 119 entries in 120. */
void mlkem_add_matrix_product(poly *sum, const poly *b, const uint8_t rho[MLKEM_SEED_BYTES],
                              uint8_t row, uint8_t column) {
    const uint8_t index[2] = {column, row};
    mlkem_sampling progress = {0, 0, 0};
    fips202 s;
    expand_seed(&s, SHAKE128_RATE, rho, index, sizeof index);
    for (;;) {
        mlkem_add_sampled_product(sum, b, s.state, &progress);
        if (progress.pairs == MLKEM_N / 2) {
            return;
        }
        fips202_squeeze(&s, SHAKE128_RATE);
    }
}

void mlkem_sample_secret(poly *f, const uint8_t seed[MLKEM_SEED_BYTES], uint8_t nonce) {
    uint8_t *bytes = f->bytes + sizeof f->bytes - MLKEM_NOISE3_BYTES;
    fips202 s;
    expand_seed(&s, SHAKE256_RATE, seed, &nonce, 1);
    memcpy(bytes, s.state, SHAKE256_RATE);
    fips202_squeeze(&s, MLKEM_NOISE3_BYTES - SHAKE256_RATE);
    memcpy(bytes + SHAKE256_RATE, s.state, MLKEM_NOISE3_BYTES - SHAKE256_RATE);
    mlkem_expand_noise3(f);
}

void mlkem_add_error(poly *f, const uint8_t seed[MLKEM_SEED_BYTES], uint8_t nonce) {
    fips202 s;
    expand_seed(&s, SHAKE256_RATE, seed, &nonce, 1);
    mlkem_add_noise2(f, s.state);
}
