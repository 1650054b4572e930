#ifndef X25519_H
#define X25519_H

#include <stdint.h>

#define X25519_BYTES 32

/* The X25519 function of RFC 7748. It clamps the scalar, ignores the point's top bit, and takes a
 * point of p or more modulo p. A point of low order gives all zeros.
 * Needs:  nothing of the values; `out` may be either input.
 * Timing: the same instructions for all inputs. On AVR, which has no cache, addresses depend on
 *         the scalar.
 * On AVR it also wipes the stack and the scratch registers that it used (entry.s). */
void x25519(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES],
            const uint8_t point[X25519_BYTES]);

/* The work behind it, which leaves secrets on the dead stack. Returns 0, so that the result
 * registers hold none. */
int x25519_multiply(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES],
                    const uint8_t point[X25519_BYTES]);

/* The same for the base point, u = 9. `out` must not be the scalar. */
void x25519_multiply_base(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES]);

/* Diffie-Hellman as a KEM. The coins are the scalars, the public key and the capsule are points,
 * and the secret is the X25519 function's output, unhashed. Each function returns 0. */
int x25519_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int x25519_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int x25519_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
