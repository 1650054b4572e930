#ifndef TINY_ROW_H
#define TINY_ROW_H

#include "threebears/params.h"
#include <stdint.h>

#define CHUNK_BYTES 10
#define CHUNK_DIGITS 8
#define CHUNK_DIGITS_AT (CHUNK_BYTES - CHUNK_DIGITS)
#define CHUNKS (BEARS_ELEMENT_BYTES / CHUNK_BYTES)

/* A packed digit is 0 to 4, for −2 to 2. A byte is three of them, as the first three places of the
 * base-5 fraction byte / 256: times 5 it gives a digit in the high byte and the rest in the low. */
#define DIGIT_BIAS 2
#define DIGIT_BASE 5
#define DIGITS_PER_BYTE 3
#define PACKED_BYTES (BEARS_DIGITS / DIGITS_PER_BYTE)

/* scan.inc knows this layout. The three carries start at 0 and pass from each row to the next. */
typedef struct {
    uint8_t chunk[CHUNK_BYTES];
    uint16_t division_carry; /* at most 1023 */
    int8_t middle_carry;     /* belongs to the sum, with weight λ */
    int8_t top_carry;        /* belongs to the sum, with weight λ² */
    uint8_t packed[PACKED_BYTES];
} row_operands;

/* One row of a Montgomery product. With S the number that the biased digits spell,
 *     sum = (sum + chunk * S + 2Qλ) / 2^80 (mod N), where Q < 2^80 and
 *     chunk + division_carry + 1023 Q = 2^80 * (the new division_carry).
 * The Q term takes the bias out again; see tiny_mac.
 * Gives:  the chunk overwritten.
 * Timing: independent of all values. */
void tiny_row(uint8_t sum[BEARS_ELEMENT_BYTES], row_operands *operands);

/* The same for noise times noise, with no bias and no Q: sum = (sum + D * noise) / 2^80 (mod N),
 * where D is spelt by eight digits from −2 to 2, which are the chunk's last eight bytes.
 * Needs:  all rows of a product by the same function. */
void tiny_noise_row(uint8_t sum[BEARS_ELEMENT_BYTES], row_operands *operands);

#endif
