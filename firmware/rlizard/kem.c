/* RLizard.KEM, category 1, with the public key in EEPROM. kem.h has the contracts. */
#include "rlizard/kem.h"

#include "common/constant_time.h"
#include "rlizard/hash.h"
#include "rlizard/product.h"
#include "rlizard/sample.h"

#include <string.h>

#define HALF_MODULUS 0x80 /* of a capsule's coefficient: the weight of a bit of δ */

/* d covers only the start of δ, as in the submission's code. */
#define CONFIRMED_BYTES 32

static void pack_private_secret(uint8_t *sk, const sparse *s) {
    for (uint8_t i = 0; i < WEIGHT; i++) {
        store_big_endian(sk + 2 * i, s->exponent[i] & POSITION_MASK);
    }
}

/* Whatever the key holds, the exponents are in range. */
static void unpack_private_secret(sparse *s, const uint8_t *sk) {
    const uint8_t positives = sk[SK_POSITIVES];
    for (uint8_t i = 0; i < WEIGHT; i++) {
        const uint8_t is_positive = ct_opaque((uint16_t)(i - positives) >> 8);
        const uint16_t sign = (uint16_t)(uint8_t)~is_positive << 8 & NEGATIVE;
        s->exponent[i] = (load_big_endian(sk + 2 * i) & POSITION_MASK) | sign;
    }
}

int rlizard_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    sponge stream;
    sparse s;
    open_random_stream(&stream, KEYGEN_DOMAIN, coins);
    sample_uniform(pk + PK_A, &stream);
    sk[SK_POSITIVES] = sample_private_secret(&s, &stream);
    pack_private_secret(sk, &s);
    sponge_squeeze(&stream, sk + SK_REJECTION, DELTA_BYTES);
    sample_error(pk + PK_B, &stream);
    subtract_key_product(pk, &s);
    return 0;
}

static void encrypt_delta(uint8_t c2[DEGREE], const sparse *r, const uint8_t delta[DELTA_BYTES]) {
    rounded_key_product(c2, PK_B, r);
    for (uint8_t i = 0; i < DELTA_BYTES; i++) {
        uint8_t bits = delta[i];
        for (uint8_t n = 0; n < 8; n++, bits >>= 1) {
            *c2++ ^= ct_mask_if_odd(bits) & HALF_MODULUS;
        }
    }
}

/* Not inlined, so that the sponge's stack is free again for the products. */
static __attribute__((noinline)) void draw_delta(uint8_t delta[DELTA_BYTES], const uint8_t *coins) {
    sponge stream;
    open_random_stream(&stream, ENCAPS_DOMAIN, coins);
    sponge_squeeze(&stream, delta, DELTA_BYTES);
}

int rlizard_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    (void)pk;
    uint8_t delta[DELTA_BYTES];
    sparse r;
    draw_delta(delta, coins);
    sample_ephemeral_secret(&r, delta);
    rounded_key_product(ct, PK_A, &r);
    encrypt_delta(ct + CT_C2, &r, delta);
    hash_g(ct + CT_D, delta, CONFIRMED_BYTES, NULL, 0);
    hash_g(ss, ct, CT_BYTES, delta, DELTA_BYTES);
    return 0;
}

/* A bit is 1 if its coefficient is nearer to 128 than to 0. */
static void decode_delta(uint8_t delta[DELTA_BYTES], const uint8_t w[DEGREE]) {
    for (uint8_t i = 0; i < DELTA_BYTES; i++) {
        uint8_t bits = 0;
        for (uint8_t n = 0; n < 8; n++) {
            bits = bits >> 1 | ((*w++ + HALF_MODULUS / 2) & HALF_MODULUS);
        }
        delta[i] = bits;
    }
}

int rlizard_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t delta[DELTA_BYTES], part[DEGREE];
    sparse secret;
    unpack_private_secret(&secret, sk);
    memcpy(part, ct + CT_C2, DEGREE);
    add_capsule_product(part, ct, &secret);
    decode_delta(delta, part);

    /* Encrypt δ again, and compare a part at a time. */
    sample_ephemeral_secret(&secret, delta);
    rounded_key_product(part, PK_A, &secret);
    uint8_t difference = ct_difference(part, ct, DEGREE);
    encrypt_delta(part, &secret, delta);
    difference |= ct_difference(part, ct + CT_C2, DEGREE);
    hash_g(part, delta, CONFIRMED_BYTES, NULL, 0);
    difference |= ct_difference(part, ct + CT_D, HASH_BYTES);

    ct_copy_if(~ct_mask_if_zero(difference), delta, sk + SK_REJECTION, DELTA_BYTES);
    hash_g(ss, ct, CT_BYTES, delta, DELTA_BYTES);
    return 0;
}
