#ifndef RLIZARD_WINDOWS_H
#define RLIZARD_WINDOWS_H

#include "rlizard/params.h"

/* The inner loops of product-ct.c: sums of short windows of a table, one window for each term.
 * windows.s has them for AVR, and windows.c for the host.
 * Timing: independent of the table and the starts. Addresses depend on the starts. */

#define BYTE_WINDOW 16
#define NIBBLE_WINDOW 8
#define NIBBLE_TERMS (WEIGHT / 2)

/* sums[n] = the sum of table[start + n] (mod 256) over WEIGHT starts. */
void sum_byte_windows(uint8_t sums[BYTE_WINDOW], const uint8_t *table, const uint16_t *starts);

/* sums[n] = the sum of the low nibbles of table[start + n] over NIBBLE_TERMS starts, and
 * sums[NIBBLE_WINDOW + n] that of the high nibbles.
 * Needs:  every nibble is at most 3, so that a sum is at most 192. */
void sum_nibble_windows(uint8_t sums[2 * NIBBLE_WINDOW], const uint8_t *table,
                        const uint16_t *starts);

#endif
