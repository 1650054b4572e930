#ifndef HYBRID_KEM_H
#define HYBRID_KEM_H

#include <stdint.h>

/* BabyBear and X25519 side by side. The combination is this project's own, and no standard.
 *
 *     public key, capsule, both coins   BabyBear's, then X25519's 32 bytes
 *     private key                       BabyBear's, X25519's, then the X25519 public key
 *     secret                            SHA3-256 of "babybear-x25519", BabyBear's secret, X25519's,
 *                                       the whole capsule and the X25519 public key
 *
 * Needs:  no output overlaps an input. Each function returns 0.
 * Timing: the same instructions for all inputs.
 * These leave secrets on the dead stack; entry.s has the entry points that wipe it. */
int hybrid_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int hybrid_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int hybrid_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
