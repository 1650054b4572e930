/* The plain C twin of windows.s. */
#include "rlizard/windows.h"

#include <string.h>

void sum_byte_windows(uint8_t sums[BYTE_WINDOW], const uint8_t *table, const uint16_t *starts) {
    memset(sums, 0, BYTE_WINDOW);
    for (uint8_t term = 0; term < WEIGHT; term++) {
        for (uint8_t n = 0; n < BYTE_WINDOW; n++) {
            sums[n] += table[starts[term] + n];
        }
    }
}

void sum_nibble_windows(uint8_t sums[2 * NIBBLE_WINDOW], const uint8_t *table,
                        const uint16_t *starts) {
    memset(sums, 0, 2 * NIBBLE_WINDOW);
    for (uint8_t term = 0; term < NIBBLE_TERMS; term++) {
        for (uint8_t n = 0; n < NIBBLE_WINDOW; n++) {
            sums[n] += table[starts[term] + n] & 0x0f;
            sums[NIBBLE_WINDOW + n] += table[starts[term] + n] >> 4;
        }
    }
}
