#include "ml-kem/hash.h"

#include "keccak/fips202.h"
#include <string.h>

void mlkem_hash_key(uint8_t out[MLKEM_SEED_BYTES], const uint8_t ek[MLKEM_EK_BYTES]) {
    fips202 s;
    fips202_start(&s, SHA3_256_RATE);
    fips202_absorb(&s, ek, MLKEM_EK_BYTES);
    fips202_finish(&s, SHA3_SUFFIX, MLKEM_SEED_BYTES);
    memcpy(out, s.state, MLKEM_SEED_BYTES);
}

void mlkem_derive_seeds(uint8_t first[MLKEM_SEED_BYTES], uint8_t second[MLKEM_SEED_BYTES],
                        const uint8_t seed[MLKEM_SEED_BYTES], const uint8_t *tail,
                        uint8_t tail_bytes) {
    fips202 s;
    fips202_start(&s, SHA3_512_RATE);
    fips202_absorb(&s, seed, MLKEM_SEED_BYTES);
    fips202_absorb(&s, tail, tail_bytes);
    fips202_finish(&s, SHA3_SUFFIX, 2 * MLKEM_SEED_BYTES);
    memcpy(first, s.state, MLKEM_SEED_BYTES);
    memcpy(second, s.state + MLKEM_SEED_BYTES, MLKEM_SEED_BYTES);
}

void mlkem_rejection_secret(uint8_t out[MLKEM_SEED_BYTES], const uint8_t z[MLKEM_SEED_BYTES],
                            const uint8_t capsule[MLKEM_CAPSULE_BYTES]) {
    fips202 s;
    fips202_start(&s, SHAKE256_RATE);
    fips202_absorb(&s, z, MLKEM_SEED_BYTES);
    fips202_absorb(&s, capsule, MLKEM_CAPSULE_BYTES);
    fips202_finish(&s, SHAKE_SUFFIX, MLKEM_SEED_BYTES);
    memcpy(out, s.state, MLKEM_SEED_BYTES);
}
