/* Names follow FIPS 203: the key is t = A s + e, and a capsule is u = Aᵀ y + e1 with
 * v = tᵀ y + e2 + message.
 *
 * RAM holds the secret vector and one sum. Each polynomial of the result is finished and encoded
 * before the next begins, and the matrix, the keys and the errors are never unpacked. */
#include "ml-kem/pke.h"

#include "common/constant_time.h"
#include "common/probe.h"
#include "ml-kem/encode.h"
#include "ml-kem/hash.h"
#include "ml-kem/sample.h"
#include <string.h>

/* A product comes out divided by 2^16, and the inverse NTT multiplied by 128. Scaling one operand
 * beforehand cancels the first, or both. */
#define FOR_PRODUCT MLKEM_FACTOR(65536ul % MLKEM_Q)
#define FOR_PRODUCT_AND_INVERSE MLKEM_FACTOR(65536ul / 128)

void mlkem_pke_keygen(uint8_t ek[MLKEM_EK_BYTES], uint8_t s[MLKEM_VECTOR_BYTES],
                      const uint8_t d[MLKEM_SEED_BYTES]) {
    const uint8_t rank = MLKEM_K;
    uint8_t *rho = ek + MLKEM_EK_RHO;
    uint8_t sigma[MLKEM_SEED_BYTES];
    poly secret[MLKEM_K];
    poly sum;

    mlkem_derive_seeds(rho, sigma, d, &rank, 1);
    DECLARE_PUBLIC_BUFFER(rho, MLKEM_SEED_BYTES);

    for (uint8_t j = 0; j < MLKEM_K; j++) {
        mlkem_sample_secret(&secret[j], sigma, j);
        mlkem_ntt(&secret[j]);
        mlkem_encode_key(s + j * MLKEM_POLY_BYTES, &secret[j]);
        mlkem_scale(&secret[j], FOR_PRODUCT);
    }
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        /* The sum starts as the error, below 27,200, and two products keep it within 32,000. */
        mlkem_sample_secret(&sum, sigma, MLKEM_K + i);
        mlkem_ntt(&sum);
        for (uint8_t j = 0; j < MLKEM_K; j++) {
            mlkem_add_matrix_product(&sum, &secret[j], rho, i, j);
        }
        mlkem_encode_key(ek + i * MLKEM_POLY_BYTES, &sum);
    }
}

uint8_t mlkem_pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t ek[MLKEM_EK_BYTES],
                          const uint8_t message[MLKEM_SEED_BYTES],
                          const uint8_t coins[MLKEM_SEED_BYTES]) {
    poly y[MLKEM_K];
    poly sum;
    uint8_t difference = 0;

    for (uint8_t j = 0; j < MLKEM_K; j++) {
        mlkem_sample_secret(&y[j], coins, j);
        mlkem_ntt(&y[j]);
        mlkem_scale(&y[j], FOR_PRODUCT_AND_INVERSE);
    }

    /* Polynomials 0 to k - 1 are u, and the last is v. */
    for (uint8_t i = 0; i <= MLKEM_K; i++) {
        const bool is_v = i == MLKEM_K;
        memset(&sum, 0, sizeof sum);
        for (uint8_t j = 0; j < MLKEM_K; j++) {
            if (is_v) {
                mlkem_add_packed_product(&sum, &y[j], ek + j * MLKEM_POLY_BYTES);
            } else {
                mlkem_add_matrix_product(&sum, &y[j], ek + MLKEM_EK_RHO, j, i);
            }
        }
        mlkem_inverse_ntt(&sum);
        mlkem_add_error(&sum, coins, MLKEM_K + i);

        const size_t offset = i * MLKEM_U_BYTES;
        uint8_t *encoded = out ? out + offset : sum.bytes;
        if (is_v) {
            mlkem_add_message(&sum, message);
            mlkem_encode_v(encoded, &sum);
        } else {
            mlkem_encode_u(encoded, &sum);
        }
        if (expected) {
            difference |=
                ct_difference(encoded, expected + offset, is_v ? MLKEM_V_BYTES : MLKEM_U_BYTES);
        }
    }
    return difference;
}

void mlkem_pke_decrypt(uint8_t message[MLKEM_SEED_BYTES], const uint8_t s[MLKEM_VECTOR_BYTES],
                       const uint8_t capsule[MLKEM_CAPSULE_BYTES]) {
    poly u;
    poly sum;

    memset(&sum, 0, sizeof sum);
    for (uint8_t j = 0; j < MLKEM_K; j++) {
        mlkem_decode_u(&u, capsule + j * MLKEM_U_BYTES);
        mlkem_ntt(&u);
        mlkem_scale(&u, FOR_PRODUCT_AND_INVERSE);
        mlkem_add_packed_product(&sum, &u, s + j * MLKEM_POLY_BYTES);
    }
    mlkem_inverse_ntt(&sum);
    mlkem_subtract_from_v(&sum, capsule + MLKEM_CAPSULE_V);
    mlkem_encode_message(message, &sum);
}
