#include "threebears/sample.h"

#include "common/constant_time.h"
#include "threebears/hash.h"

void sample_matrix_entry(element *e, const uint8_t seed[BEARS_MATRIX_SEED_BYTES], uint8_t row,
                         uint8_t column) {
    const uint8_t index = BEARS_DIMENSION * column + row;
    sponge s;
    bears_hash_start(&s, PURPOSE_UNIFORM, seed, BEARS_MATRIX_SEED_BYTES, &index, 1);
    sponge_squeeze(&s, e->bytes, BEARS_HALF_BYTES);
    e->bytes[ELEMENT_PAD] = 0;
    sponge_squeeze(&s, e->bytes + ELEMENT_HIGH, BEARS_HALF_BYTES);
    e->bytes[ELEMENT_CARRY] = 0;
}

/* +1 for the `width` highest bytes, −1 for the `width` lowest, else 0: variance width / 128. */
static inline int8_t tail_sign(uint8_t random, uint8_t width) {
    const uint8_t carry = (uint8_t)(((uint16_t)random + width) >> 8);
    const uint8_t borrow = (uint8_t)(((uint16_t)random - width) >> 8);
    return (int8_t)(carry + borrow);
}

/* One tail gives a variance of at most 64 / 128. Above that, the byte's low six bits give a
 * second, independent one. */
static inline int8_t noise_digit(uint8_t random) {
    if (BEARS_VARIANCE > 64) {
        return tail_sign(random, 64) + tail_sign((uint8_t)(random << 2), BEARS_VARIANCE - 64);
    } else {
        return tail_sign(random, BEARS_VARIANCE);
    }
}

void sample_noise(element *e, const noise_source *source, uint8_t index) {
    sponge s;
    bears_hash_start(&s, source->purpose, source->seed, source->seed_bytes, &index, 1);

    /* Four digits fill five bytes, each starting two bits further into its byte.
     * A negative digit borrows from those above it, so the carry is signed. */
    int16_t carry = 0;
    for (uint8_t half = 0; half < 2; half++) {
        uint8_t *byte = e->bytes + half * ELEMENT_HIGH;
        for (uint8_t group = 0; group < BEARS_HALF_BYTES / 5; group++) {
            sponge_squeeze(&s, byte, 4);
            for (uint8_t weight = 1; weight != 0; weight <<= 2) {
                carry += noise_digit(*byte) * weight;
                *byte++ = (uint8_t)carry;
                carry = ct_signed_carry(carry);
            }
            *byte++ = (uint8_t)carry;
            carry = ct_signed_carry(carry);
        }
    }
    /* A last borrow of −1 means that the sum is negative: add N. */
    element_wrap(e, (int8_t)carry);
}
