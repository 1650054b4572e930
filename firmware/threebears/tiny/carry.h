#ifndef TINY_CARRY_H
#define TINY_CARRY_H

#include "common/constant_time.h"

/* Signed carries, without a branch. */

/* avr-gcc may extend a sign with a skip. */
static inline int16_t widen(int8_t value) {
    return (int16_t)ct_opaque((uint8_t)value ^ 0x80) - 0x80;
}

/* Stores the low byte of `total` and gives the rest. */
static inline int16_t store_low(uint8_t *byte, int16_t total) {
    *byte = (uint8_t)total;
    return ct_signed_carry(total);
}

#endif
