#ifndef RLIZARD_KEM_H
#define RLIZARD_KEM_H

#include <stdint.h>

/* RLizard.KEM, category 1, for comparison only: it did not pass NIST's first round.
 * Each function returns 0.
 * Needs:  pk 4,096 bytes, sk 385, ct 2,080, ss and coins 32; no output overlaps an input.
 *         Encapsulation and decapsulation read the public key from EEPROM address 0, and the
 *         `pk` argument of encapsulation is ignored. Keys are not validated: a malformed one gives
 *         a meaningless result, but no access outside a buffer.
 * Timing: what product.h and sample.h say. A rejected capsule takes the same path as any other.
 * On AVR each also wipes the stack and the scratch registers that it used (entry.s). */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The work behind them, which leaves secrets on the dead stack. */
int rlizard_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int rlizard_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int rlizard_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
