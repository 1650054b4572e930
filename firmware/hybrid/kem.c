#include "hybrid/kem.h"

#include "common/flash.h"
#include "keccak/sponge.h"
#include "threebears/kem.h"
#include "x25519/x25519.h"
#include <string.h>

#define CAPSULE_BYTES (BEARS_CAPSULE_BYTES + X25519_BYTES)
#define STORED_POINT_AT (BEARS_PRIVATE_KEY_BYTES + X25519_BYTES)
#define SECRET_BYTES 32

/* SHA3-256 has the rate of BabyBear's cSHAKE256, so the same sponge serves. */
#define SUFFIX_SHA3 0x06

static const uint8_t label[] IN_FLASH = "babybear-x25519";
#define LABEL_BYTES (sizeof label - 1)

/* ss = the hash of everything, where ss holds BabyBear's secret. The X25519 secret alone would
 * not tie the result to one capsule and key: several points give the same one.
 * Not inlined, so that its sponge is off the stack while BabyBear runs. */
__attribute__((noinline)) static void hybrid_combine(uint8_t *ss, const uint8_t *x25519_secret,
                                                     const uint8_t *ct, const uint8_t *x25519_pk) {
    sponge hash = {0};
    for (uint8_t i = 0; i < LABEL_BYTES; i++) {
        const uint8_t byte = flash_byte(&label[i]);
        sponge_absorb(&hash, &byte, 1);
    }
    sponge_absorb(&hash, ss, BEARS_SECRET_BYTES);
    sponge_absorb(&hash, x25519_secret, X25519_BYTES);
    sponge_absorb(&hash, ct, CAPSULE_BYTES);
    sponge_absorb(&hash, x25519_pk, X25519_BYTES);
    sponge_finish(&hash, SUFFIX_SHA3);
    sponge_squeeze(&hash, ss, SECRET_BYTES);
}

int hybrid_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    uint8_t *const x25519_pk = pk + BEARS_PUBLIC_KEY_BYTES;
    bears_keygen(pk, sk, coins);
    x25519_keygen(x25519_pk, sk + BEARS_PRIVATE_KEY_BYTES, coins + BEARS_PRIVATE_KEY_BYTES);
    /* Keeping it spares decapsulation a second scalar multiplication. */
    memcpy(sk + STORED_POINT_AT, x25519_pk, X25519_BYTES);
    return 0;
}

int hybrid_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    const uint8_t *const x25519_pk = pk + BEARS_PUBLIC_KEY_BYTES;
    uint8_t x25519_secret[X25519_BYTES];
    bears_encaps(ct, ss, pk, coins);
    x25519_encaps(ct + BEARS_CAPSULE_BYTES, x25519_secret, x25519_pk, coins + BEARS_COINS_BYTES);
    hybrid_combine(ss, x25519_secret, ct, x25519_pk);
    return 0;
}

int hybrid_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t x25519_secret[X25519_BYTES];
    bears_decaps(ss, ct, sk);
    x25519_decaps(x25519_secret, ct + BEARS_CAPSULE_BYTES, sk + BEARS_PRIVATE_KEY_BYTES);
    hybrid_combine(ss, x25519_secret, ct, sk + STORED_POINT_AT);
    return 0;
}
