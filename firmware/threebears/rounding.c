#include "threebears/rounding.h"

#include "common/probe.h"
#include <string.h>

/* The top bits of a digit of one half: those of its nibble, and one more. */
static uint8_t top_bits(const uint8_t *half, uint8_t digit) {
    const uint16_t bit = BEARS_DIGIT_BITS * (uint16_t)digit + (9 - BEARS_NIBBLE_BITS);
    const uint16_t window = half[bit / 8] | (uint16_t)half[bit / 8 + 1] << 8;
    return (window >> bit % 8) & ((2 << BEARS_NIBBLE_BITS) - 1);
}

/* The middle digits are the noisiest, so the nibbles work inward from both ends: a byte's low
 * nibble from the bottom of L, its high nibble from the top of H. */
static uint8_t from_bottom(const element *c, uint8_t index) {
    return top_bits(c->bytes, index);
}

static uint8_t from_top(const element *c, uint8_t index) {
    return top_bits(c->bytes + ELEMENT_HIGH, BEARS_DIGITS / 2 - 1 - index);
}

uint8_t rounding_hide(const element *c, const uint8_t word[MELAS_WORD_BYTES], uint8_t index) {
    const uint8_t two_bits = word[index / 4] >> 2 * (index % 4);
    const uint8_t rounded = from_bottom(c, index) >> 1 | (from_top(c, index) >> 1) << 4;
    /* Adding 8 modulo 16 flips a nibble's top bit. */
    return rounded ^ (two_bits & 1) << 3 ^ (two_bits & 2) << 6;
}

/* 1 if the nibble is nearer to half a turn from the digit than to the digit itself. */
static uint8_t recover_bit(uint8_t nibble, uint8_t top) {
    return (uint8_t)(2 * nibble - top + (1 << BEARS_NIBBLE_BITS) / 2) >> BEARS_NIBBLE_BITS & 1;
}

void rounding_recover(uint8_t word[MELAS_WORD_BYTES], const element *c,
                      const uint8_t nibbles[BEARS_NIBBLE_BYTES]) {
    memset(word, 0, MELAS_WORD_BYTES);
    for (uint8_t i = 0; i < BEARS_NIBBLE_BYTES; i++) {
        const uint8_t two_bits = recover_bit(nibbles[i] & 15, from_bottom(c, i)) |
                                 recover_bit(nibbles[i] >> 4, from_top(c, i)) << 1;
        word[i / 4] |= two_bits << 2 * (i % 4);
        PROBE_SCALAR("nibbles-read", "index", i);
    }
}
