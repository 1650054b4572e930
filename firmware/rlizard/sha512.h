#ifndef RLIZARD_SHA512_H
#define RLIZARD_SHA512_H

#include <stdint.h>

#define SHA512_STATE_BYTES 64
#define SHA512_BLOCK_BYTES 128
#define SHA512_ROUNDS 80

/* In flash, as little-endian words. */
extern const uint8_t sha512_initial_state[SHA512_STATE_BYTES];
extern const uint8_t sha512_round_constants[8 * SHA512_ROUNDS];

/* SHA-512's compression function (FIPS 180-4, Section 6.4.2): sha512.s on AVR, else sha512.c.
 * Needs:  the state as eight little-endian words; the block as the message has it.
 * Timing: independent of both. */
void sha512_compress(uint8_t state[SHA512_STATE_BYTES], const uint8_t block[SHA512_BLOCK_BYTES]);

#endif
