#ifndef FIPS202_H
#define FIPS202_H

#include "keccak/keccak.h"
#include <stddef.h>

/* The sponge at any rate, for all the functions of FIPS 202. Timing depends on lengths alone. */

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

/* The domain bits and the first bit of the padding. */
#define SHA3_SUFFIX 0x06
#define SHAKE_SUFFIX 0x1f

typedef struct {
    uint8_t rate;
    uint8_t position; /* bytes of the current block already absorbed */
    uint8_t state[KECCAK_STATE_BYTES];
} fips202;

void fips202_start(fips202 *s, uint8_t rate);

void fips202_absorb(fips202 *s, const uint8_t *data, size_t bytes);

/* Ends the input. Output is not copied: its first block is then the first `rate` bytes of
 * s->state, and each keccak_f1600(s->state) puts the next block there. */
void fips202_finish(fips202 *s, uint8_t suffix);

#endif
