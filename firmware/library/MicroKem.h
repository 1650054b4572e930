#ifndef MICROKEM_H
#define MICROKEM_H

/* MicroKem: post-quantum key exchange for small chips. The README leads from here to a secret.
 *
 * Every scheme is a KEM, with three functions:
 *   keypair_derand  makes a public key `pk` and a private key `sk`;
 *   enc_derand      makes a capsule `ct` for that public key, and the secret `ss` that it holds;
 *   dec             gets the same secret from the capsule and the private key.
 * `coins` are random bytes, which must be secret and must never be used twice.
 *
 * No two buffers may overlap. Each function returns 0 or one of the errors below, and wipes the
 * stack before it does so. After an error, `ss`, `sk` or `key` is all zeros and must not be used.
 */

#include "library/random.h"
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An ML-KEM key fails one of the checks of FIPS 203. */
#define MICROKEM_BAD_KEY (-1)
/* A callback returned something other than 0. */
#define MICROKEM_CALLBACK_FAILED (-2)
/* On AVR: too little stack is free, or its end is unknown (see microkem_stack_floor). */
#define MICROKEM_NO_STACK (-3)

/* Of `ss`, and of encapsulation's coins, in every scheme. */
#define MICROKEM_SECRET_BYTES 32
#define MICROKEM_ENC_COINS_BYTES 32

/* ---- ML-KEM (FIPS 203) ----
 * A capsule that was tampered with is no error: it gives a secret that nobody else has. */

#define MICROKEM_MLKEM_KEY_COINS_BYTES 64

#define MLKEM512_PUBLIC_KEY_BYTES 800
#define MLKEM512_PRIVATE_KEY_BYTES 1632
#define MLKEM512_CAPSULE_BYTES 768
int mlkem512_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int mlkem512_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int mlkem512_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#define MLKEM768_PUBLIC_KEY_BYTES 1184
#define MLKEM768_PRIVATE_KEY_BYTES 2400
#define MLKEM768_CAPSULE_BYTES 1088
int mlkem768_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int mlkem768_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int mlkem768_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#define MLKEM1024_PUBLIC_KEY_BYTES 1568
#define MLKEM1024_PRIVATE_KEY_BYTES 3168
#define MLKEM1024_CAPSULE_BYTES 1568
int mlkem1024_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int mlkem1024_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int mlkem1024_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* ---- Streaming ML-KEM, which fits an Uno ----
 * The public key and the capsule are the same, but pass through callbacks of yours, at most
 * MICROKEM_CHUNK_BYTES at a time. A callback is given `context` back, and returns 0 to go on.
 *
 *   stream_keypair  writes pk once, in order. `key` is d ‖ z ‖ H(pk), and `coins` may be `key`.
 *   stream_enc      writes ct once, in order, and nothing for a bad key. It reads pk often and in
 *                   any order, so pk must lie where the peer cannot change it: in flash, EEPROM
 *                   or RAM.
 *   stream_dec      reads ct once, in order, so ct can come straight from a wire.
 *
 * The check for free stack cannot know what a callback uses, so give yours no large buffers. */

#define MICROKEM_STREAM_KEY_BYTES 96
#define MICROKEM_CHUNK_BYTES 48

typedef int microkem_read(void *context, uint16_t offset, uint8_t *bytes, uint8_t count);
typedef int microkem_write(void *context, const uint8_t *bytes, uint8_t count);

int mlkem512_stream_keypair(microkem_write *pk, void *context, uint8_t key[96],
                            const uint8_t coins[64]);
int mlkem512_stream_enc(microkem_write *ct, microkem_read *pk, void *context, uint8_t ss[32],
                        const uint8_t coins[32]);
int mlkem512_stream_dec(microkem_read *ct, void *context, uint8_t ss[32], const uint8_t key[96]);

int mlkem768_stream_keypair(microkem_write *pk, void *context, uint8_t key[96],
                            const uint8_t coins[64]);
int mlkem768_stream_enc(microkem_write *ct, microkem_read *pk, void *context, uint8_t ss[32],
                        const uint8_t coins[32]);
int mlkem768_stream_dec(microkem_read *ct, void *context, uint8_t ss[32], const uint8_t key[96]);

int mlkem1024_stream_keypair(microkem_write *pk, void *context, uint8_t key[96],
                             const uint8_t coins[64]);
int mlkem1024_stream_enc(microkem_write *ct, microkem_read *pk, void *context, uint8_t ss[32],
                         const uint8_t coins[32]);
int mlkem1024_stream_dec(microkem_read *ct, void *context, uint8_t ss[32], const uint8_t key[96]);

/* ---- BabyBear, the smallest set of ThreeBears ----
 * ThreeBears was not standardised. These three designs give the same bytes. */

#define BABYBEAR_PUBLIC_KEY_BYTES 804
#define BABYBEAR_PRIVATE_KEY_BYTES 40 /* and as many coins make a key */
#define BABYBEAR_CAPSULE_BYTES 917

/* The fastest, which needs a Mega's flash and RAM. */
int babybear_fast_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int babybear_fast_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int babybear_fast_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The one with the least stack. */
int babybear_tiny_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int babybear_tiny_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int babybear_tiny_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The same for an Uno, which has no room for a public key beside a capsule. Encapsulation ignores
 * `pk`, and reads the key that you have stored in EEPROM from address 0. Give the generator another
 * address than the examples do, such as 900. Classic AVRs only. */
int babybear_eeprom_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int babybear_eeprom_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int babybear_eeprom_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* ---- X25519 (RFC 7748), which does not resist a quantum computer ----
 * Every buffer has 32 bytes. The secret is not hashed, and a hostile peer can make it all zeros:
 * hash it with both public values before you use it. */

#define MICROKEM_X25519_BYTES 32

int x25519_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int x25519_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int x25519_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The RFC's function itself. `out` may be either input. */
int microkem_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]);

/* ---- SHAKE (FIPS 202), a hash with output of any length ----
 * `out` may overlap `in`. After an error, `out` is all zeros. */

int microkem_shake128(uint8_t *out, size_t out_bytes, const uint8_t *in, size_t in_bytes);
int microkem_shake256(uint8_t *out, size_t out_bytes, const uint8_t *in, size_t in_bytes);

/* ---- Wiping ---- */

/* Zeroes a secret of yours. Unlike memset, this cannot be optimised away. */
void microkem_erase(void *bytes, size_t count);

/* On AVR, the lowest address that the stack now in use may reach, or NULL if that is unknown. All
 * the free stack down to it is wiped. The library's own answer is the end of the heap, which is
 * right for an ordinary sketch. If your tasks have stacks of their own, define this function. */
uint8_t *microkem_stack_floor(void);

#ifdef __cplusplus
}
#endif

#endif
