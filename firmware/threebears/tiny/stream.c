#include "threebears/tiny/stream.h"

#include "common/constant_time.h"
#include "common/eeprom.h"
#include <string.h>

/* Where data starts in a hash's first block: after the parameters and the purpose. */
#define HASH_PREFIX_BYTES 16

void stream_matrix_entry(workspace *w, uint8_t row, uint8_t column) {
    w->source = FROM_SPONGE;
    w->row.chunk[0] = BEARS_DIMENSION * column + row;
    bears_hash_start(&w->hash, PURPOSE_UNIFORM, w->matrix_seed, BEARS_MATRIX_SEED_BYTES,
                     w->row.chunk, 1);
}

void stream_key_noise(workspace *w, const uint8_t *sk, uint8_t index) {
    w->source = FROM_NOISE;
    w->borrow = 0;
    w->row.chunk[0] = index;
    bears_hash_start(&w->hash, PURPOSE_KEYGEN, sk, BEARS_PRIVATE_KEY_BYTES, w->row.chunk, 1);
}

void stream_capsule_noise(workspace *w, const uint8_t *coins, uint8_t index) {
    w->source = FROM_NOISE;
    w->borrow = 0;
    w->row.chunk[0] = index;
    bears_hash_start(&w->hash, PURPOSE_ENCAPS, w->matrix_seed, BEARS_MATRIX_SEED_BYTES, coins,
                     BEARS_COINS_BYTES);
    /* The index is a third part, and joining two would take 33 bytes. Nothing has been permuted
     * yet, so it can still take the suffix's place, and the suffix the next one. */
    uint8_t *end = &w->hash.state[HASH_PREFIX_BYTES + BEARS_MATRIX_SEED_BYTES + BEARS_COINS_BYTES];
    end[0] ^= SPONGE_SUFFIX_CSHAKE ^ w->row.chunk[0];
    end[1] ^= SPONGE_SUFFIX_CSHAKE;
}

/* The deepest stack is under the permutation, so this does without sponge_squeeze's frame. */
static inline __attribute__((always_inline)) uint8_t squeeze_byte(sponge *s) {
    if (s->position == SPONGE_RATE_BYTES) {
        keccak_f1600(s->state);
        s->position = 0;
    }
    return s->state[s->position++];
}

/* 2 for the `width` highest bytes, 0 for the `width` lowest, else 1. */
static inline uint8_t biased_tail(uint8_t random, uint8_t width) {
    return (uint8_t)((random + width) >> 8) + (uint8_t)((random + (256u - width)) >> 8);
}

/* The digit of sample.c, plus DIGIT_BIAS. */
static inline uint8_t biased_digit(uint8_t random) {
#if BEARS_VARIANCE > 64
    return biased_tail(random, 64) + biased_tail((uint8_t)(random << 2), BEARS_VARIANCE - 64);
#else
    return biased_tail(random, BEARS_VARIANCE) + 1;
#endif
}

void stream_pack(workspace *w) {
    for (uint8_t i = 0; i < PACKED_BYTES; i++) {
        uint8_t value = 0;
        for (uint8_t place = 0; place < DIGITS_PER_BYTE; place++) {
            value = DIGIT_BASE * value + biased_digit(squeeze_byte(&w->hash));
        }
        /* Just above value * 256 / 125, and below the next value's share. */
        w->row.packed[i] = 2 * value + (uint8_t)(13u * value >> 8) + 1;
    }
}

/* Turns the random bytes at the chunk's end into the number that their digits spell. */
static __attribute__((noinline)) void spell_noise(workspace *w) {
    const uint8_t *random = w->row.chunk + CHUNK_BYTES - CHUNK_DIGITS;
    uint8_t *byte = w->row.chunk;
    int16_t carry = ct_signed_carry((int16_t)((uint8_t)w->borrow << 8));
    for (uint8_t group = 0; group < CHUNK_DIGITS / 4; group++) {
        for (uint8_t weight = 1; weight != 0; weight <<= 2) {
            uint8_t digit = biased_digit(*random++);
            if (w->source == FROM_NEGATED_NOISE) {
                digit = 2 * DIGIT_BIAS - digit;
            }
            carry += digit * weight - DIGIT_BIAS * weight;
            *byte++ = (uint8_t)carry;
            carry = ct_signed_carry(carry);
        }
        *byte++ = (uint8_t)carry;
        carry = ct_signed_carry(carry);
    }
    w->borrow = (int8_t)carry;
}

void stream_read(workspace *w) {
    if (w->source == FROM_RAM) {
        memcpy(w->row.chunk, w->next, CHUNK_BYTES);
        w->next += CHUNK_BYTES;
    } else if (BEARS_KEY_IN_EEPROM && w->source == FROM_EEPROM) {
        copy_from_eeprom(w->row.chunk, w->address, CHUNK_BYTES);
        w->address += CHUNK_BYTES;
    } else {
        uint8_t i = w->source == FROM_SPONGE ? 0 : CHUNK_BYTES - CHUNK_DIGITS;
        for (; ct_opaque(i) < CHUNK_BYTES; i++) {
            const uint8_t random = squeeze_byte(&w->hash);
            w->row.chunk[i] = random;
        }
        if (w->source != FROM_SPONGE) {
            spell_noise(w);
        }
    }
}
