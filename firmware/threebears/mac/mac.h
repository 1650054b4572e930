#ifndef BEARS_MAC_H
#define BEARS_MAC_H

#include <stdint.h>

/* The aligned form of L + H * 2^1560: bytes 0-194 hold L, byte 195 is zero,
 * bytes 196-390 hold the low 1560 bits of H and byte 391 its carry, 0 or 1. */
#define BEARS_ALIGNED_BYTES 392
#define ALIGNED_HALF_BYTES 196
#define TOP_BYTE 195 /* has weight 2^1560 within its half */

/* r = r + a * b / 2^1560 (mod N). AVR paper, Eq. (2).
 * Needs:  aligned form; r, a and b in [0, 2N); r overlaps neither input.
 * Gives:  r in [0, 2N), so reduce it before comparing or serialising.
 *         a and b are unchanged.
 * Timing: independent of all three values. */
void bears_mac(uint8_t r[BEARS_ALIGNED_BYTES], const uint8_t a[BEARS_ALIGNED_BYTES],
               const uint8_t b[BEARS_ALIGNED_BYTES]);

#endif
