/* The plain C twin of field.s, for the host build. */
#include "x25519/field.h"

#include <stddef.h>

/* Column sums of bytes, each below 2^27. */
typedef uint32_t columns[FIELD_BYTES];

/* Carries the columns into bytes. Twice, since the first round leaves the multiples of 2^255
 * to be added back as 19s. The second has at most one more, which stays in the top bit. */
static void settle(field out, const columns sums) {
    uint32_t carry = 0;
    for (uint8_t i = 0; i < FIELD_BYTES; i++) {
        carry += sums[i];
        out[i] = (uint8_t)carry;
        carry >>= 8;
    }
    carry = 19 * (2 * carry + (out[FIELD_BYTES - 1] >> 7));
    out[FIELD_BYTES - 1] &= 0x7f;
    for (uint8_t i = 0; i < FIELD_BYTES; i++) {
        carry += out[i];
        out[i] = (uint8_t)carry;
        carry >>= 8;
    }
}

void field_add_multiple(field out, const field a, const field b, uint8_t factor) {
    columns sums;
    for (uint8_t i = 0; i < FIELD_BYTES; i++) {
        sums[i] = a[i] + (uint32_t)factor * b[i];
    }
    settle(out, sums);
}

void field_add(field out, const field a, const field b) {
    field_add_multiple(out, a, b, 1);
}

/* Adds 8p a byte at a time, so that no column is negative. */
void field_subtract(field out, const field a, const field b) {
    columns sums;
    for (uint8_t i = 0; i < FIELD_BYTES; i++) {
        const uint32_t p_byte = i == 0 ? 0xed : i == FIELD_BYTES - 1 ? 0x7f : 0xff;
        sums[i] = 8 * p_byte + a[i] - b[i];
    }
    settle(out, sums);
}

void field_multiply(field out, const field a, const field b) {
    uint32_t sums[2 * FIELD_BYTES] = {0};
    for (size_t i = 0; i < FIELD_BYTES; i++) {
        for (size_t j = 0; j < FIELD_BYTES; j++) {
            sums[i + j] += (uint32_t)a[i] * b[j];
        }
    }
    for (size_t i = 0; i < FIELD_BYTES; i++) {
        sums[i] += 38 * sums[FIELD_BYTES + i]; /* 2^256 = 38 (mod p) */
    }
    settle(out, sums);
}

void field_square(field out, const field a) {
    field_multiply(out, a, a);
}
