#ifndef WIDE_WORDS_H
#define WIDE_WORDS_H

/* For loops that a 32-bit processor can do four bytes at a time. On AVR they compile to nothing. */

#include <stdint.h>
#include <string.h>

#define HAS_WIDE_WORDS (sizeof(void *) >= 4)

/* Lets such a processor move several words with one instruction. AVR aligns nothing. */
#define WORD_ALIGNED __attribute__((aligned(__alignof__(uint32_t))))

/* At any address, in the processor's own order of bytes. */
static inline uint32_t load_word(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void store_word(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}

#endif
