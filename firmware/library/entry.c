/* The public functions. Each checks that there is room, does its work, and wipes the stack. */
#include "keccak/fips202.h"
#include "library/target.h"
#include "library/wipe.h"
#include "x25519/x25519.h"

#define END_OF_ONE(a, a_bytes) microkem_beyond(0, a, a_bytes)
#define END_OF_TWO(a, a_bytes, ...) microkem_beyond(END_OF_ONE(__VA_ARGS__), a, a_bytes)
#define END_OF_THREE(a, a_bytes, ...) microkem_beyond(END_OF_TWO(__VA_ARGS__), a, a_bytes)
#define END_OF_FOUR(a, a_bytes, ...) microkem_beyond(END_OF_THREE(__VA_ARGS__), a, a_bytes)

/* The three functions of `name`, around those that start with `work`. The last four numbers are
 * the `least` of each operation and their `depth`, for MICROKEM_RUN. */
#define DEFINE_KEM(name, work, pk_bytes, sk_bytes, ct_bytes, key_coins_bytes, keygen_stack,        \
                   encaps_stack, decaps_stack, depth)                                              \
    __typeof__(name##_keypair_derand) work##_keygen;                                               \
    __typeof__(name##_enc_derand) work##_encaps;                                                   \
    __typeof__(name##_dec) work##_decaps;                                                          \
                                                                                                   \
    OWN_FRAME int name##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {          \
        MICROKEM_RUN(work##_keygen, (pk, sk, coins),                                               \
                     END_OF_THREE(pk, pk_bytes, sk, sk_bytes, coins, key_coins_bytes), sk,         \
                     sk_bytes, keygen_stack, depth);                                               \
    }                                                                                              \
    OWN_FRAME int name##_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,                   \
                                    const uint8_t *coins) {                                        \
        MICROKEM_RUN(work##_encaps, (ct, ss, pk, coins),                                           \
                     END_OF_FOUR(ct, ct_bytes, ss, 32, pk, pk_bytes, coins, 32), ss, 32,           \
                     encaps_stack, depth);                                                         \
    }                                                                                              \
    OWN_FRAME int name##_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {                  \
        MICROKEM_RUN(work##_decaps, (ss, ct, sk),                                                  \
                     END_OF_THREE(ss, 32, ct, ct_bytes, sk, sk_bytes), ss, 32, decaps_stack,       \
                     depth);                                                                       \
    }

#define DEFINE_STREAM(name, work, keygen_stack, encaps_stack, decaps_stack, depth)                 \
    __typeof__(name##_keypair) work##_keygen;                                                      \
    __typeof__(name##_enc) work##_encaps;                                                          \
    __typeof__(name##_dec) work##_decaps;                                                          \
                                                                                                   \
    OWN_FRAME int name##_keypair(microkem_write *pk, void *context, uint8_t key[96],               \
                                 const uint8_t coins[64]) {                                        \
        MICROKEM_RUN(work##_keygen, (pk, context, key, coins), END_OF_TWO(key, 96, coins, 64),     \
                     key, 96, keygen_stack, depth);                                                \
    }                                                                                              \
    OWN_FRAME int name##_enc(microkem_write *ct, microkem_read *pk, void *context, uint8_t ss[32], \
                             const uint8_t coins[32]) {                                            \
        MICROKEM_RUN(work##_encaps, (ct, pk, context, ss, coins), END_OF_TWO(ss, 32, coins, 32),   \
                     ss, 32, encaps_stack, depth);                                                 \
    }                                                                                              \
    OWN_FRAME int name##_dec(microkem_read *ct, void *context, uint8_t ss[32],                     \
                             const uint8_t key[96]) {                                              \
        MICROKEM_RUN(work##_decaps, (ct, context, ss, key), END_OF_TWO(ss, 32, key, 96), ss, 32,   \
                     decaps_stack, depth);                                                         \
    }

#define DEFINE_MLKEM(set, ...)                                                                     \
    DEFINE_KEM(mlkem##set, microkem_mlkem##set##_mlkem, MLKEM##set##_PUBLIC_KEY_BYTES,             \
               MLKEM##set##_PRIVATE_KEY_BYTES, MLKEM##set##_CAPSULE_BYTES,                         \
               MICROKEM_MLKEM_KEY_COINS_BYTES, __VA_ARGS__)

#define DEFINE_BABYBEAR(name, ...)                                                                 \
    DEFINE_KEM(name, microkem_##name##_bears, BABYBEAR_PUBLIC_KEY_BYTES,                           \
               BABYBEAR_PRIVATE_KEY_BYTES, BABYBEAR_CAPSULE_BYTES, BABYBEAR_PRIVATE_KEY_BYTES,     \
               __VA_ARGS__)

/* The tests hold each `least` above what Arduino's flags give, and each `depth` above what gcc and
 * clang give on a PC at every level of optimisation. */

DEFINE_MLKEM(512, 1860, 1880, 1920, 4096)
DEFINE_MLKEM(768, 1990, 2010, 2050, 5120)
DEFINE_MLKEM(1024, 2380, 2400, 2430, 6656)

DEFINE_STREAM(mlkem512_stream, microkem_mlkem512_mlkem_stream, 1160, 1050, 1340, 3328)
DEFINE_STREAM(mlkem768_stream, microkem_mlkem768_mlkem_stream, 1150, 1060, 1330, 3328)
DEFINE_STREAM(mlkem1024_stream, microkem_mlkem1024_mlkem_stream, 1150, 1060, 1330, WIDE_DEPTH)

DEFINE_BABYBEAR(babybear_fast, 4540, 4600, 5320, 5632)
DEFINE_BABYBEAR(babybear_tiny, 430, 820, 820, 5632)
#ifdef MICROKEM_CLASSIC_AVR
DEFINE_BABYBEAR(babybear_eeprom, 430, 820, 820, 0)
#endif

DEFINE_KEM(x25519, microkem_x25519, 32, 32, 32, 32, 480, 490, 480, 2048)

OWN_FRAME int microkem_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]) {
    MICROKEM_RUN(x25519_multiply, (out, scalar, point),
                 END_OF_THREE(out, 32, scalar, 32, point, 32), out, 32, 480, 2048);
}

static int shake(uint8_t *out, size_t out_bytes, const uint8_t *in, size_t in_bytes, uint8_t rate) {
    fips202 s;
    fips202_start(&s, rate);
    fips202_absorb(&s, in, in_bytes);
    fips202_finish(&s, SHAKE_SUFFIX, rate);
    s.position = 0;
    fips202_read(&s, out, out_bytes);
    return 0;
}

#define DEFINE_SHAKE(name, rate)                                                                   \
    OWN_FRAME int name(uint8_t *out, size_t out_bytes, const uint8_t *in, size_t in_bytes) {       \
        MICROKEM_RUN(shake, (out, out_bytes, in, in_bytes, rate),                                  \
                     END_OF_TWO(out, out_bytes, in, in_bytes), out, out_bytes, 280, 1536);         \
    }

DEFINE_SHAKE(microkem_shake128, SHAKE128_RATE)
DEFINE_SHAKE(microkem_shake256, SHAKE256_RATE)
