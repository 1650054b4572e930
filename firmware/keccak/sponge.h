#ifndef SPONGE_H
#define SPONGE_H

#include "keccak/keccak.h"
#include <stddef.h>

/* The sponge of SHAKE256 and cSHAKE256. Timing depends on lengths alone. */

#define SPONGE_RATE_BYTES 136
#define SPONGE_SUFFIX_CSHAKE 0x04

typedef struct {
    uint8_t position; /* bytes of the current block already absorbed or squeezed */
    uint8_t state[KECCAK_STATE_BYTES];
} sponge;

void sponge_absorb(sponge *s, const uint8_t *data, size_t bytes);

/* Ends the input. `suffix` holds the domain bits and the first bit of the padding. */
void sponge_finish(sponge *s, uint8_t suffix);

void sponge_squeeze(sponge *s, uint8_t *out, size_t bytes);

#endif
