/* The sparse product in constant time.
 *
 * Continue f as F = f, −f, f, ..., with period 2048. Then coefficient i of f x^e is F[i − e], so a
 * run of outputs is a sum of windows of F, one for each term. Neither a sign nor the wrap at x^1024
 * needs a branch or a mask.
 *
 * F would take 5 KB in 16-bit words. So a coefficient is split as 4 high + low, and one table of
 * bytes holds each plane in turn. High sums may wrap at 256. Low parts have two bits, so a byte
 * holds two of them, 512 places apart, and one pass gives two runs of outputs. */
#include "common/eeprom.h"
#include "rlizard/product.h"
#include "rlizard/windows.h"

#include <string.h>

#define HALF (DEGREE / 2)
#define PERIOD (2 * DEGREE)

typedef struct {
    uint16_t starts[WEIGHT];      /* where each term's window begins for the first output */
    uint8_t table[PERIOD + HALF]; /* long enough for HALF outputs from any start */
} workspace;

/* Aims the windows at output `first`. DEGREE more than that gives the output's negative. */
static void aim_windows(workspace *w, const sparse *s, uint16_t first) {
    for (uint8_t term = 0; term < WEIGHT; term++) {
        w->starts[term] = (uint16_t)(first - s->exponent[term]) % PERIOD;
    }
}

static inline uint8_t nibbles(uint8_t low, uint8_t high) {
    return low | (uint8_t)(high << 4);
}

/* Needs the second byte of each coefficient in the table's first DEGREE bytes. */
static void spread_low_plane(uint8_t *table) {
    for (uint8_t *at = table; at != table + HALF; at++) {
        const uint8_t p = at[0] >> 6, q = at[HALF] >> 6;
        const uint8_t minus_p = -p & 3, minus_q = -q & 3;
        at[0] = at[4 * HALF] = nibbles(p, q);
        at[HALF] = nibbles(q, minus_p);
        at[2 * HALF] = nibbles(minus_p, minus_q);
        at[3 * HALF] = nibbles(minus_q, p);
    }
}

/* Needs the low plane in the table's first DEGREE bytes, and the high parts in the next.
 * Negating a coefficient borrows from its high part unless its low part is 0. */
static void spread_high_plane(uint8_t *table) {
    uint8_t *negated = table + DEGREE;
    for (uint8_t *at = table; at != table + DEGREE; at++, negated++) {
        const uint8_t high = *negated, borrow = (*at | *at >> 1) & 1;
        *at = high;
        *negated = -high - borrow;
    }
    memcpy(table + PERIOD, table, HALF);
}

/* Each output's sum of low parts, up to 384, comes in two bytes: one for each half of the terms. */
typedef struct {
    uint8_t first[2 * NIBBLE_WINDOW], second[2 * NIBBLE_WINDOW];
} low_sums;

/* For the outputs from i and from i + HALF. */
static void sum_low_plane(low_sums *sums, const workspace *w, uint16_t i) {
    sum_nibble_windows(sums->first, w->table + i, w->starts);
    sum_nibble_windows(sums->second, w->table + i, w->starts + NIBBLE_TERMS);
}

static inline uint16_t low_sum(const low_sums *sums, uint8_t n) {
    return (uint16_t)sums->first[n] + sums->second[n];
}

/* Adds the high sums to every `stride`th byte of out. `sign` is 0 or NEGATIVE. */
static void add_high_plane(uint8_t *out, uint8_t stride, workspace *w, const sparse *s,
                           uint16_t sign) {
    spread_high_plane(w->table);
    for (uint16_t first = 0; first < DEGREE; first += HALF) {
        aim_windows(w, s, first + sign);
        for (uint16_t i = 0; i < HALF; i += BYTE_WINDOW) {
            uint8_t sums[BYTE_WINDOW];
            sum_byte_windows(sums, w->table + i, w->starts);
            for (uint8_t n = 0; n < BYTE_WINDOW; n++, out += stride) {
                *out += sums[n];
            }
        }
    }
}

static void gather_from_ram(uint8_t to[DEGREE], const uint8_t *from) {
    for (uint16_t i = 0; i < DEGREE; i++) {
        to[i] = from[2 * i];
    }
}

static void gather_from_eeprom(uint8_t to[DEGREE], uint16_t address) {
    for (const uint8_t *end = to + DEGREE; to != end; address += 2) {
        *to++ = eeprom_byte(address);
    }
}

static void add_to_coefficient(uint8_t word[2], uint16_t addend) {
    store_big_endian(word, load_big_endian(word) + addend * COEFFICIENT_SCALE);
}

void subtract_key_product(uint8_t *pk, const sparse *s) {
    uint8_t *const b = pk + PK_B;
    workspace w;
    gather_from_ram(w.table, pk + PK_A + 1);
    spread_low_plane(w.table);
    aim_windows(&w, s, NEGATIVE);
    for (uint16_t i = 0; i < HALF; i += NIBBLE_WINDOW) {
        low_sums sums;
        sum_low_plane(&sums, &w, i);
        for (uint8_t n = 0; n < NIBBLE_WINDOW; n++) {
            add_to_coefficient(b + 2 * (i + n), low_sum(&sums, n));
            add_to_coefficient(b + 2 * (i + n + HALF), low_sum(&sums, NIBBLE_WINDOW + n));
        }
    }
    gather_from_ram(w.table + DEGREE, pk + PK_A);
    add_high_plane(b, 2, &w, s, NEGATIVE);
}

void rounded_key_product(uint8_t out[DEGREE], uint16_t address, const sparse *r) {
    workspace w;
    gather_from_eeprom(w.table, address + 1);
    spread_low_plane(w.table);
    aim_windows(&w, r, 0);
    for (uint16_t i = 0; i < HALF; i += NIBBLE_WINDOW) {
        low_sums sums;
        sum_low_plane(&sums, &w, i);
        for (uint8_t n = 0; n < NIBBLE_WINDOW; n++) {
            out[i + n] = (low_sum(&sums, n) + 2) / 4;
            out[i + n + HALF] = (low_sum(&sums, NIBBLE_WINDOW + n) + 2) / 4;
        }
    }
    gather_from_eeprom(w.table + DEGREE, address);
    add_high_plane(out, 1, &w, r, 0);
}

/* Modulo 256 there is no low plane. */
void add_capsule_product(uint8_t out[DEGREE], const uint8_t c1[DEGREE], const sparse *s) {
    workspace w;
    memset(w.table, 0, DEGREE);
    memcpy(w.table + DEGREE, c1, DEGREE);
    add_high_plane(out, 1, &w, s, 0);
}
