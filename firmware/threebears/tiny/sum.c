#include "threebears/tiny/sum.h"

#include "threebears/tiny/carry.h"
#include "threebears/tiny/frames.h"
#include <string.h>

/* Four digits fill five bytes. */
#define GROUP_BYTES 5

void tiny_clear(tiny_sum *sum, uint8_t bytes[BEARS_ELEMENT_BYTES]) {
    sum->bytes = bytes;
    sum->top = 0;
    memset(bytes, 0, BEARS_ELEMENT_BYTES);
}

/* Adds the chunk and a carry to the sum's chunk number `index`, and gives the carry out. */
OWN_FRAME static uint8_t add_chunk(tiny_sum *sum, const workspace *w, uint8_t index,
                                   uint8_t carry) {
    uint8_t *byte = sum->bytes + index * CHUNK_BYTES;
    for (uint8_t i = 0; i < CHUNK_BYTES; i++) {
        const uint16_t total = (uint16_t)carry + *byte + w->row.chunk[i];
        *byte++ = (uint8_t)total;
        carry = (uint8_t)(total >> 8);
    }
    return carry;
}

void tiny_add_noise(tiny_sum *sum, workspace *w) {
    w->row.top_carry = 0;
    for (uint8_t i = 0; ct_opaque(i) < CHUNKS; i++) {
        stream_read(w);
        w->row.top_carry = add_chunk(sum, w, i, w->row.top_carry);
    }
    sum->top += w->row.top_carry + w->borrow;
}

/* (L + Hλ + top λ²) λ = H + (L + H + top) λ + top λ², because λ² = λ + 1. */
OWN_FRAME static void multiply_by_lambda(tiny_sum *sum) {
    uint8_t *low = sum->bytes;
    uint8_t *high = low + BEARS_HALF_BYTES;
    int16_t carry = widen(sum->top);
    for (uint8_t i = 0; i < BEARS_HALF_BYTES; i++) {
        const uint8_t high_byte = *high;
        carry = store_low(high++, carry + *low + high_byte);
        *low++ = high_byte;
    }
    sum->top += (int8_t)carry;
}

/* Takes in what the rows left over: their two carries, the old top, which their division by λ²
 * has brought down to weight 1, and −2k in every digit, where k is the division's last carry. */
OWN_FRAME static void settle_rows(tiny_sum *sum, row_operands *row) {
    const uint16_t k = row->division_carry;
    uint8_t *const group = row->chunk; /* four digits, each k */
    group[0] = (uint8_t)k;
    group[1] = (uint8_t)(k >> 8 | k << 2);
    group[2] = (uint8_t)(k >> 6 | k << 4);
    group[3] = (uint8_t)(k >> 4 | k << 6);
    group[4] = (uint8_t)(k >> 2);

    uint8_t *byte = sum->bytes;
    int16_t carry = widen(sum->top);
    for (uint8_t groups = 0; groups < BEARS_ELEMENT_BYTES / GROUP_BYTES; groups++) {
        if (groups == BEARS_HALF_BYTES / GROUP_BYTES) {
            carry += widen(row->middle_carry);
        }
        for (uint8_t i = 0; i < GROUP_BYTES; i++, byte++) {
            carry = store_low(byte, carry + *byte - 2 * group[i]);
        }
    }
    sum->top = (int8_t)(carry + row->top_carry);
}

/* sum −= the packed noise, if `mask` is set. */
OWN_FRAME static void subtract_packed_if(tiny_sum *sum, const uint8_t *packed, uint8_t mask) {
    uint8_t *byte = sum->bytes;
    int16_t carry = 0;
    uint8_t weight = 1;
    for (uint8_t i = 0; i < PACKED_BYTES; i++) {
        uint16_t fraction = packed[i];
        for (uint8_t place = 0; place < DIGITS_PER_BYTE; place++) {
            fraction = (uint8_t)fraction * DIGIT_BASE;
            const uint8_t factor = weight & mask;
            carry += DIGIT_BIAS * factor - (uint8_t)(fraction >> 8) * factor;
            carry = store_low(byte, carry + *byte);
            byte++;
            weight <<= 2;
            if (weight == 0) {
                carry = store_low(byte, carry + *byte);
                byte++;
                weight = 1;
            }
        }
    }
    sum->top += (int8_t)carry;
}

/* The rows divide by λ², and ⋆ by λ alone, so the sum is multiplied by λ before them and after.
 *
 * They multiply the stream X by the noise plus 2U, where U = (λ² − 1) / 1023 has a 1 in every
 * digit. On the way they find Q and k with X = kλ² − 1023 Q. As 1023 U = λ modulo N, the excess 2XU
 * is 2kUλ² − 2Qλ. The rows cancel its second term, and settle_rows its first. */
void tiny_mac(tiny_sum *sum, workspace *w) {
    multiply_by_lambda(sum);
    w->row.division_carry = 0;
    w->row.middle_carry = 0;
    w->row.top_carry = 0;
    for (uint8_t i = 0; i < CHUNKS; i++) {
        stream_read(w);
        tiny_row(sum->bytes, &FRESH(w)->row);
    }
    settle_rows(sum, &FRESH(w)->row);
    /* Negative noise was read as λ² too large. Only the CCA check multiplies noise by noise. */
    if (BEARS_CCA && stream_is_noise(w)) {
        subtract_packed_if(sum, w->row.packed, (uint8_t)w->borrow);
    }
    multiply_by_lambda(sum);
}

/* sum −= count * N, which is count * (λ² − λ − 1). */
OWN_FRAME static void subtract_moduli(tiny_sum *sum, int8_t count) {
    uint8_t *byte = sum->bytes;
    int16_t carry = 0;
    for (uint8_t half = 0; half < 2; half++) {
        carry += widen(count);
        for (uint8_t i = 0; i < BEARS_HALF_BYTES; i++, byte++) {
            carry = store_low(byte, carry + *byte);
        }
    }
    sum->top += (int8_t)carry - count;
}

void tiny_reduce(tiny_sum *sum) {
    /* One N more than the top says leaves the sum in (−2N, N). Adding N for each λ² that the top
     * owes never brings it up to N, and leaves at most a few λ to make up in the last step. */
    subtract_moduli(sum, sum->top + 1);
    subtract_moduli(sum, sum->top);
    subtract_moduli(sum, sum->top);
}
