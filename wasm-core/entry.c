/* The KEM's entry points on the host, where the chip has an entry.s. A WebAssembly instance's
 * memory belongs to its caller, so nothing is wiped here.
 *
 * The build gives KEM_PREFIX, with which the names of the KEM's three functions begin, and
 * KEM_HEADER, which declares them. */
#include KEM_HEADER

/* The second macro lets KEM_PREFIX expand before the first joins it. */
#define JOIN(prefix, step) prefix##_##step
#define KEM(prefix, step) JOIN(prefix, step)

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return KEM(KEM_PREFIX, keygen)(pk, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return KEM(KEM_PREFIX, encaps)(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return KEM(KEM_PREFIX, decaps)(ss, ct, sk);
}
