#ifndef FIPS202_H
#define FIPS202_H

#include "common/wide-words.h"
#include "keccak/keccak.h"
#include <stddef.h>

/* The sponge at any rate, for all the functions of FIPS 202. On the chip it needs fast.h.
 * Timing depends on lengths alone. */

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

/* The domain bits and the first bit of the padding. */
#define SHA3_SUFFIX 0x06
#define SHAKE_SUFFIX 0x1f

typedef struct {
    uint8_t rate;
    uint8_t position; /* bytes of the current block already absorbed, or read */
    WORD_ALIGNED uint8_t state[KECCAK_STATE_BYTES];
} fips202;

void fips202_start(fips202 *s, uint8_t rate);

void fips202_absorb(fips202 *s, const uint8_t *data, size_t bytes);

/* Ends the input, and squeezes once. */
void fips202_finish(fips202 *s, uint8_t suffix, uint8_t bytes);

/* Puts the next `bytes` of output at the start of s->state, to be read there. Only the last
 * squeeze may take less than the rate. */
void fips202_squeeze(fips202 *s, uint8_t bytes);

/* Copies output of any length. Set the position to 0 first, after finishing with a whole block. */
void fips202_read(fips202 *s, uint8_t *out, size_t bytes);

#endif
