#ifndef X25519_FIELD_H
#define X25519_FIELD_H

#include <stdint.h>

/* Arithmetic modulo p = 2^255 - 19: field.s on the chip, portable.c on the host.
 * Needs:  any little-endian 256-bit numbers; `out` may be one of them.
 * Gives:  a number with the right residue, below 2^255 + 2^250 and so below 2p.
 * Timing: independent of every operand. */

#define FIELD_BYTES 32

typedef uint8_t field[FIELD_BYTES];

void field_add(field out, const field a, const field b);
void field_subtract(field out, const field a, const field b);
void field_multiply(field out, const field a, const field b);
void field_square(field out, const field a);

/* out = a + factor * b, for a factor of at most 254. */
void field_add_multiple(field out, const field a, const field b, uint8_t factor);

#endif
