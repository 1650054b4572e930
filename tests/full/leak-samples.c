/* Functions for leak-samples.test.ts. A line that leaks says so, with its function's name. */
#include "common/probe.h"
#include <avr/pgmspace.h>
#include <stdint.h>
#include <string.h>

#define SAMPLE __attribute__((used, noinline, noclone))

volatile uint8_t sink;
static const uint8_t table[16] PROGMEM = {12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2};

SAMPLE void rare(const uint32_t *secret) {
    if (*secret == 0xdeadbeef) { /* leaks: rare */
        sink = 1;
    }
}

SAMPLE void masked(const uint8_t *secret, uint8_t *out) {
    const uint8_t mask = (uint8_t) - (secret[0] & 1);
    for (uint8_t i = 0; i < 16; i++) {
        out[i] ^= mask & (out[i] ^ secret[i]);
    }
}

SAMPLE void substitute(const uint8_t *secret, uint8_t *out) {
    uint8_t counts[16] = {0};
    for (uint8_t i = 0; i < 16; i++) {
        counts[pgm_read_byte(&table[secret[i] & 15])]++;
    }
    memcpy(out, counts, sizeof counts);
}

SAMPLE void declared(uint8_t *secret) {
    uint16_t sum = secret[0] + secret[1];
    DECLARE_PUBLIC(sum);
    DECLARE_PUBLIC_BUFFER(secret, 3);
    uint8_t noted = secret[4];
    NOTE_PUBLIC(noted);
    NOTE_PUBLIC_BUFFER(secret + 5, 1);
    if (sum == 300 || secret[2] == 7 || noted == secret[5]) {
        sink = 1;
    }
    if (secret[3] == 7) { /* leaks: declared */
        sink = 2;
    }
}

SAMPLE void library(const uint8_t *secret, const uint8_t *guess) {
    sink = (uint8_t)memcmp(secret, guess, 16); /* leaks: library */
}

int main(void) {
    return 0;
}
