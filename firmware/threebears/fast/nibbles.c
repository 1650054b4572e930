#include "threebears/fast/nibbles.h"

/* tops[k] = the top byte of digit k. Four digits fill five bytes. Only the top five bits matter. */
static void digit_tops(uint8_t tops[BEARS_DIGITS], const uint8_t *c) {
    for (uint8_t group = 0; group < BEARS_DIGITS / 4; group++, c += 5) {
        *tops++ = (uint8_t)(c[0] >> 2) | (uint8_t)(c[1] << 6);
        *tops++ = (uint8_t)(c[1] >> 4) | (uint8_t)(c[2] << 4);
        *tops++ = (uint8_t)(c[3] << 2);
        *tops++ = c[4];
    }
}

/* A byte's low nibble belongs to a digit counted from the bottom, its high one to a digit counted
 * from the top. Each carries one bit of the word. */
void nibbles_hide(uint8_t nibbles[BEARS_NIBBLE_BYTES], const uint8_t c[BEARS_ELEMENT_BYTES],
                  const uint8_t word[MELAS_WORD_BYTES]) {
    uint8_t tops[BEARS_DIGITS];
    digit_tops(tops, c);
    const uint8_t *bottom = tops, *top = tops + BEARS_DIGITS;
    uint8_t bits = 0;
    for (uint8_t i = 0; i < BEARS_NIBBLE_BYTES; i++) {
        if (i % 4 == 0) {
            bits = *word++;
        }
        const uint8_t low = *bottom++ ^ (uint8_t)(bits << 7);
        bits >>= 1;
        const uint8_t high = *--top ^ (uint8_t)(bits << 7);
        bits >>= 1;
        *nibbles++ = low >> 4 | (high & 0xf0);
    }
}

/* Shifts into `bits`, from the top, whether the nibble is nearer to half a turn from the digit than
 * to the digit itself. Both are scaled so that a turn is 256. */
static inline uint8_t recover_bit(uint8_t bits, uint8_t nibble, uint8_t digit_top) {
    return bits >> 1 | ((uint8_t)(nibble - (digit_top & 0xf8) + 64) & 0x80);
}

void nibbles_recover(uint8_t word[MELAS_WORD_BYTES], const uint8_t c[BEARS_ELEMENT_BYTES],
                     const uint8_t nibbles[BEARS_NIBBLE_BYTES]) {
    uint8_t tops[BEARS_DIGITS];
    digit_tops(tops, c);
    const uint8_t *bottom = tops, *top = tops + BEARS_DIGITS;
    uint8_t bits = 0;
    for (uint8_t i = 0; i < BEARS_NIBBLE_BYTES; i++) {
        const uint8_t pair = *nibbles++;
        bits = recover_bit(bits, (uint8_t)(pair << 4), *bottom++);
        bits = recover_bit(bits, pair & 0xf0, *--top);
        if (i % 4 == 3) {
            *word++ = bits;
        }
    }
    *word = bits >> (8 - BEARS_NIBBLES % 8);
}
