#ifndef BEARS_KEM_H
#define BEARS_KEM_H

#include "threebears/params.h"
#include <stdint.h>

/* Round-2 ThreeBears. Each function returns 0.
 * Needs:  buffers of the sizes in params.h; no output overlaps an input.
 * Timing: the same instructions for all inputs, and for an accepted and a rejected capsule.
 * On AVR each also wipes the stack and the scratch registers that it used (entry.s). */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The work behind them, which leaves secrets on the dead stack. */
int bears_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int bears_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int bears_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
