#include "threebears/element.h"

#include "common/constant_time.h"
#include <string.h>

void element_decode(element *e, const uint8_t in[BEARS_ELEMENT_BYTES]) {
    memcpy(e->bytes, in, BEARS_HALF_BYTES);
    e->bytes[ELEMENT_PAD] = 0;
    memcpy(e->bytes + ELEMENT_HIGH, in + BEARS_HALF_BYTES, BEARS_HALF_BYTES);
    e->bytes[ELEMENT_CARRY] = 0;
}

void element_encode(uint8_t out[BEARS_ELEMENT_BYTES], const element *e) {
    memcpy(out, e->bytes, BEARS_HALF_BYTES);
    memcpy(out + BEARS_HALF_BYTES, e->bytes + ELEMENT_HIGH, BEARS_HALF_BYTES);
}

uint8_t element_difference(const element *e, const uint8_t encoded[BEARS_ELEMENT_BYTES]) {
    return ct_difference(e->bytes, encoded, BEARS_HALF_BYTES) |
           ct_difference(e->bytes + ELEMENT_HIGH, encoded + BEARS_HALF_BYTES, BEARS_HALF_BYTES);
}

void element_wrap(element *e, int8_t count) {
    int16_t carry = 0;
    uint8_t *byte = e->bytes;
    for (uint8_t half = 0; half < 2; half++) {
        carry += count;
        for (uint8_t i = 0; i < BEARS_HALF_BYTES; i++) {
            carry += *byte;
            *byte++ = (uint8_t)carry;
            carry = ct_signed_carry(carry);
        }
        *byte++ = 0;
    }
}

void element_reduce(element *e) {
    /* e >= N exactly when e + λ + 1 reaches λ². It stays below 2λ², because e < 2N. */
    uint16_t carry = 0;
    for (uint8_t half = 0; half < 2; half++) {
        const uint8_t *byte = e->bytes + half * ELEMENT_HIGH;
        carry += 1;
        for (uint8_t i = 0; i < BEARS_HALF_BYTES; i++) {
            carry = (carry + *byte++) >> 8;
        }
    }
    element_wrap(e, (int8_t)(carry + e->bytes[ELEMENT_CARRY]));
}

void element_add(element *r, const element *a) {
    uint16_t carry = 0;
    for (uint16_t i = 0; i < BEARS_ALIGNED_BYTES; i++) {
        if (i == ELEMENT_PAD) {
            continue;
        }
        carry += (uint16_t)r->bytes[i] + a->bytes[i];
        r->bytes[i] = (uint8_t)carry;
        carry >>= 8;
    }
}
