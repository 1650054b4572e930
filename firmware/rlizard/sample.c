#include "rlizard/sample.h"

#include "common/constant_time.h"
#include "common/probe.h"
#include "rlizard/hash.h"

#include <string.h>

#define DRAW_BLOCK_WORDS 16

static uint16_t load_little_endian(const uint8_t bytes[2]) {
    return bytes[0] | (uint16_t)bytes[1] << 8;
}

void sample_uniform(uint8_t a[KEY_POLYNOMIAL_BYTES], sponge *stream) {
    sponge_squeeze(stream, a, KEY_POLYNOMIAL_BYTES);
    for (uint8_t *word = a; word != a + KEY_POLYNOMIAL_BYTES; word += 2) {
        store_big_endian(word, load_little_endian(word) * COEFFICIENT_SCALE);
    }
}

/* 1 if u > threshold, for numbers below 512: the difference then borrows from bit 9 up. */
static inline uint8_t exceeds(uint16_t u, uint16_t threshold) {
    return ct_opaque((uint16_t)(threshold - u) >> 8) >> 7;
}

void sample_error(uint8_t e[KEY_POLYNOMIAL_BYTES], sponge *stream) {
    for (uint8_t *word = e; word != e + KEY_POLYNOMIAL_BYTES; word += 2) {
        uint8_t random[4];
        sponge_squeeze(stream, random, sizeof random);
        const uint16_t u = load_little_endian(random) % 512;
        const uint8_t size = exceeds(u, 190) + exceeds(u, 437) + exceeds(u, 504);
        const uint8_t if_positive = size & ct_mask_if_odd(random[2]);
        store_big_endian(word, (2u * if_positive - size) * COEFFICIENT_SCALE);
    }
}

/* What is at a position, as bits. */
enum { PLUS = 1, MINUS = 2 };

static void draw_signs(uint8_t signs[DEGREE], sponge *stream) {
    uint8_t block[2 * DRAW_BLOCK_WORDS];
    uint8_t used = 0;
    memset(signs, 0, DEGREE);
    sponge_squeeze(stream, block, sizeof block);
    for (uint8_t terms = 0; terms < WEIGHT;) {
        const uint16_t position = load_little_endian(block + 2 * used++) & POSITION_MASK;
        uint8_t is_new = ct_mask_if_zero(signs[position]);
        DECLARE_PUBLIC(is_new);
        if (is_new) {
            signs[position] = MINUS - (ct_opaque(block[2 * used++] >> 1) & 1);
            terms++;
        }
        /* The submission reads on even after the last term, which moves all that follows. */
        if (used >= DRAW_BLOCK_WORDS - 1) {
            sponge_squeeze(stream, block, sizeof block);
            used = 0;
        }
    }
}

/* Sorts without comparing: every position is written to the next entry, and only a term keeps it.
 */
uint8_t sample_private_secret(sparse *s, sponge *stream) {
    uint8_t signs[DEGREE];
    draw_signs(signs, stream);
    uint8_t terms = 0;
    for (uint16_t position = 0; position < DEGREE; position++) {
        s->exponent[terms] = position;
        terms += signs[position] & PLUS;
    }
    const uint8_t positives = terms;
    for (uint16_t position = DEGREE; position--;) {
        s->exponent[terms] = position | NEGATIVE;
        terms += signs[position] / MINUS;
    }
    return positives;
}

/* The 12-bit fields of a block, five to a 64-bit word. Every field is written to the next entry,
 * and keeps it only if its position is free and r is not yet full. Returns the terms so far. */
static uint8_t take_fields(sparse *r, uint8_t terms, uint8_t is_free[DEGREE],
                           const uint8_t block[DELTA_BYTES]) {
    for (const uint8_t *word = block; word != block + DELTA_BYTES; word += 8) {
        for (uint8_t n = 0; n < 5; n++) {
            const uint16_t bits = load_little_endian(word + n + n / 2);
            const uint16_t field = n % 2 ? bits >> 4 : bits;
            const uint16_t position = field & POSITION_MASK;
            r->exponent[terms] = position | (~field >> 1 & NEGATIVE); /* bit 11 set means +1 */
            terms += is_free[position] & ~(ct_opaque(terms) / WEIGHT);
            is_free[position] = 0;
        }
    }
    return terms;
}

void sample_ephemeral_secret(sparse *r, const uint8_t delta[DELTA_BYTES]) {
    uint8_t is_free[DEGREE], block[DELTA_BYTES];
    memset(is_free, 1, sizeof is_free);
    memcpy(block, delta, sizeof block);
    expand_block(block);
    uint8_t terms = take_fields(r, 0, is_free, block); /* 80 fields are never enough */
    uint8_t is_full;
    do {
        expand_block(block);
        terms = take_fields(r, terms, is_free, block);
        is_full = ct_opaque(terms) / WEIGHT;
        DECLARE_PUBLIC(is_full);
    } while (!is_full);
}
