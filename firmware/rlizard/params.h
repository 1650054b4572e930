#ifndef RLIZARD_PARAMS_H
#define RLIZARD_PARAMS_H

#include <stdint.h>

/* RLizard.KEM, category 1: polynomials modulo x^1024 + 1, keys modulo 1024, capsules modulo 256. */
#define DEGREE 1024
#define WEIGHT 128 /* terms in a secret */

#define COINS_BYTES 32
#define DELTA_BYTES (DEGREE / 8)
#define HASH_BYTES 32

/* The public key is a, then b. A coefficient is the big-endian word 64 × its value, so its first
 * byte holds the high eight bits and its second the low two. */
#define KEY_POLYNOMIAL_BYTES (2 * DEGREE)
#define PK_A 0
#define PK_B KEY_POLYNOMIAL_BYTES
#define COEFFICIENT_SCALE 64u

/* The private key: the positions of s, the rejection secret k, and the number of +1 terms. */
#define SK_REJECTION (2 * WEIGHT)
#define SK_POSITIVES (SK_REJECTION + DELTA_BYTES)

/* The capsule: c1, c2 and the hash d. */
#define CT_C2 DEGREE
#define CT_D (2 * DEGREE)
#define CT_BYTES (CT_D + HASH_BYTES)

/* A secret with WEIGHT terms ±x^t, each kept as an exponent modulo 2048, since −x^t = x^(t+1024).
 * The samplers write to the spare entry what they must not keep. */
typedef struct {
    uint16_t exponent[WEIGHT + 1];
} sparse;

#define POSITION_MASK (DEGREE - 1)
#define NEGATIVE DEGREE

static inline uint16_t load_big_endian(const uint8_t bytes[2]) {
    return (uint16_t)bytes[0] << 8 | bytes[1];
}

static inline void store_big_endian(uint8_t bytes[2], uint16_t word) {
    bytes[0] = (uint8_t)(word >> 8);
    bytes[1] = (uint8_t)word;
}

#endif
