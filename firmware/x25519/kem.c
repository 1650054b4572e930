/* Ephemeral-static Diffie-Hellman, behind a KEM's three functions. */
#include "x25519/x25519.h"

#include <string.h>

int x25519_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    memcpy(sk, coins, X25519_BYTES);
    x25519_multiply_base(pk, sk);
    return 0;
}

int x25519_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    x25519_multiply_base(ct, coins);
    return x25519_multiply(ss, coins, pk);
}

int x25519_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return x25519_multiply(ss, sk, ct);
}
