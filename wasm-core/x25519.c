/* The entry points of the two host builds with X25519, and memory for their arguments.
 * KEM_FAMILY, x25519 or hybrid, names the KEM. Nothing is wiped here. */
#include "x25519/x25519.h"
#include "hybrid/kem.h"

#define JOIN(family, step) family##_##step
#define KEM(family, step) JOIN(family, step)

/* The hybrid's encapsulation needs the most: 1,881 bytes. */
uint8_t host_arguments[2048];

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return KEM(KEM_FAMILY, keygen)(pk, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return KEM(KEM_FAMILY, encaps)(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return KEM(KEM_FAMILY, decaps)(ss, ct, sk);
}

void x25519(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES],
            const uint8_t point[X25519_BYTES]) {
    x25519_multiply(out, scalar, point);
}
