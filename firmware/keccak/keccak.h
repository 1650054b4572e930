#ifndef KECCAK_H
#define KECCAK_H

#include <stdint.h>

#define KECCAK_STATE_BYTES 200

/* The Keccak-f[1600] permutation of FIPS 202, in place.
 * Needs:  lane (x, y) in bytes 8(x + 5y) onward, little-endian; any alignment.
 * Timing: independent of the state. */
void keccak_f1600(uint8_t state[KECCAK_STATE_BYTES]);

#endif
