#ifndef CONSTANT_TIME_H
#define CONSTANT_TIME_H

#include "common/wide-words.h"
#include <stddef.h>
#include <stdint.h>

/* Branch-free building blocks. A mask is 0xFF for true and 0 for false. */

/* Hides where a value came from, so that the compiler cannot turn a mask back into a branch. */
static inline uint8_t ct_opaque(uint8_t value) {
    __asm__("" : "+r"(value));
    return value;
}

static inline uint8_t ct_mask_if_odd(uint8_t value) {
    return (uint8_t)-ct_opaque(value & 1);
}

/* Only 0 borrows from the high byte when 1 is subtracted. */
static inline uint8_t ct_mask_if_zero(uint8_t value) {
    return ct_opaque((uint8_t)(((uint16_t)value - 1u) >> 8));
}

/* floor(sum / 256). avr-gcc may compile a signed >> 8 to a skip on the sign bit, so this biases
 * the high byte and extends it with zeros instead. */
static inline int16_t ct_signed_carry(int16_t sum) {
    return (int16_t)ct_opaque((uint8_t)((uint16_t)sum >> 8) ^ 0x80) - 0x80;
}

/* Zero if and only if the two buffers are equal. */
static inline uint8_t ct_difference(const uint8_t *a, const uint8_t *b, size_t bytes) {
    uint8_t difference = 0;
    if (HAS_WIDE_WORDS) {
        uint32_t words = 0;
        for (; bytes >= 4; bytes -= 4, a += 4, b += 4) {
            words |= load_word(a) ^ load_word(b);
        }
        difference = (uint8_t)(words | words >> 8 | words >> 16 | words >> 24);
    }
    for (size_t i = 0; i < bytes; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference;
}

static inline void ct_copy_if(uint8_t mask, uint8_t *to, const uint8_t *from, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        to[i] ^= mask & (to[i] ^ from[i]);
    }
}

#endif
