#ifndef MLKEM_HASH_H
#define MLKEM_HASH_H

/* The three hash functions of FIPS 203, Section 4.1. */

#include "ml-kem/params.h"
#include <stdint.h>

/* H(ek), with SHA3-256. */
void mlkem_hash_key(uint8_t out[MLKEM_SEED_BYTES], const uint8_t ek[MLKEM_EK_BYTES]);

/* first ‖ second = G(seed ‖ tail), with SHA3-512. The outputs may overlap the inputs. */
void mlkem_derive_seeds(uint8_t first[MLKEM_SEED_BYTES], uint8_t second[MLKEM_SEED_BYTES],
                        const uint8_t seed[MLKEM_SEED_BYTES], const uint8_t *tail,
                        uint8_t tail_bytes);

/* J(z ‖ capsule), with SHAKE256. */
void mlkem_rejection_secret(uint8_t out[MLKEM_SEED_BYTES], const uint8_t z[MLKEM_SEED_BYTES],
                            const uint8_t capsule[MLKEM_CAPSULE_BYTES]);

#endif
