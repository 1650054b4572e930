/* portable.c's algorithm on 120 limbs of 26 bits, to test the AVR paper's choice of full radix
 * (Section 3.2). The spare bits let products and sums pile up with no carry to catch.
 *
 * As in portable.c on AVR, a limb is multiplied as two digits, here of 13 bits. */
#include "common/constant_time.h"
#include "threebears/mac/mac.h"

#define HALF_LIMBS 60
#define HALF_DIGITS (2 * HALF_LIMBS)
#define TOP_DIGIT (HALF_DIGITS - 1) /* has a 14th bit, for H's carry */
#define DIGIT_MASK 0x1fffu
#define LIMB_MASK 0x3ffffffUL

/* Products that a 32-bit sum can take: 60 · 2^26, and 2^27 more for the top digits. */
#define RUN_PRODUCTS 60

typedef uint16_t digit;
typedef uint32_t limb; /* in a sum, signed in two's complement */

/* avr-gcc shifts 32 bits by 13 in a loop; these move whole bytes instead. */
static inline uint32_t drop_digit(uint32_t value) {
    const uint16_t high = value >> 16;
    return (uint32_t)high * 8 | (uint8_t)(value >> 8) >> 5;
}

static inline limb join_digits(const digit pair[2]) {
    return pair[0] + (uint32_t)pair[1] * (DIGIT_MASK + 1);
}

/* Thirteen bytes hold eight digits. */
static void unpack_half(digit *to, const uint8_t *bytes) {
    for (uint8_t i = 0; i < TOP_BYTE / 13; i++, to += 8, bytes += 13) {
        to[0] = bytes[0] | (bytes[1] & 0x1f) << 8;
        to[1] = bytes[1] >> 5 | bytes[2] << 3 | (bytes[3] & 0x03) << 11;
        to[2] = bytes[3] >> 2 | (bytes[4] & 0x7f) << 6;
        to[3] = bytes[4] >> 7 | bytes[5] << 1 | (bytes[6] & 0x0f) << 9;
        to[4] = bytes[6] >> 4 | bytes[7] << 4 | (bytes[8] & 0x01) << 12;
        to[5] = bytes[8] >> 1 | (bytes[9] & 0x3f) << 7;
        to[6] = bytes[9] >> 6 | bytes[10] << 2 | (bytes[11] & 0x07) << 10;
        to[7] = bytes[11] >> 3 | bytes[12] << 5;
    }
    to[-1] |= (digit)*bytes << 13;
}

/* Thirteen bytes hold four limbs, which must have passed their carries on. */
static void pack_half(uint8_t *bytes, const limb *from, uint8_t top) {
    uint8_t spare = 0;
    for (uint8_t i = 0; i < HALF_LIMBS; i++) {
        const uint32_t bits = from[i] << 2 * (i % 4) | spare;
        *bytes++ = (uint8_t)bits;
        *bytes++ = (uint8_t)(bits >> 8);
        *bytes++ = (uint8_t)(bits >> 16);
        spare = (uint8_t)(bits >> 24);
        if (i % 4 == 3) {
            *bytes++ = spare;
            spare = 0;
        }
    }
    *bytes = top;
}

/* Adds `count` products to a sum, with x walking up and y down from just above its digit.
 * Inlined, the loop would spill registers on AVR. */
static __attribute__((noinline)) uint32_t sum_run(uint32_t sum, const digit *x, const digit *y,
                                                  uint8_t count) {
    do {
        sum += (uint32_t)*x++ * *--y;
    } while (--count);
    return sum;
}

/* z = x y. Its last digit has up to 15 bits. */
static void multiply_halves(digit z[2 * HALF_DIGITS], const digit *x, const digit *y) {
    uint32_t sum = 0;
    for (uint8_t column = 0; column < 2 * HALF_DIGITS - 1; column++) {
        uint8_t first = column < HALF_DIGITS ? 0 : column - TOP_DIGIT;
        uint8_t end = column - first + 1;
        uint8_t count = end - first;
        uint32_t carry = 0;
        if (count > RUN_PRODUCTS) {
            sum = sum_run(sum, x + first, y + end, RUN_PRODUCTS);
            carry = drop_digit(sum);
            sum &= DIGIT_MASK;
            first += RUN_PRODUCTS;
            end -= RUN_PRODUCTS;
            count -= RUN_PRODUCTS;
        }
        sum = sum_run(sum, x + first, y + end, count);
        *z++ = sum & DIGIT_MASK;
        sum = carry + drop_digit(sum);
    }
    *z = (digit)sum;
}

/* x = −x if the mask is set. The top digit is signed, and ends at or above 0. */
static void negate_if(uint8_t mask, digit x[HALF_DIGITS]) {
    const digit flip = mask * 0x101u;
    digit sum = mask & 1;
    for (uint8_t i = 0; i < TOP_DIGIT; i++, sum >>= 13) {
        sum += (x[i] ^ flip) & DIGIT_MASK;
        x[i] = sum & DIGIT_MASK;
    }
    x[TOP_DIGIT] = (x[TOP_DIGIT] ^ flip) + sum;
}

/* L = |L − H|. Returns a mask that is set if L < H. */
static uint8_t subtract_halves(digit x[2 * HALF_DIGITS]) {
    digit difference = 0;
    for (uint8_t i = 0; i < HALF_DIGITS; i++) {
        difference = x[i] - x[HALF_DIGITS + i] - (difference >> 15);
        x[i] = difference & DIGIT_MASK;
    }
    x[TOP_DIGIT] = difference;
    const uint8_t negative = ct_mask_if_odd(ct_opaque(difference >> 8) >> 7);
    negate_if(negative, x);
    return negative;
}

/* Leaves 26 bits in each limb, and returns the last
 * carry, which must not be negative. The bias of 32 keeps the shift unsigned. */
static uint8_t pass_carries(limb sums[2 * HALF_LIMBS]) {
    uint8_t biased_carry = 32;
    for (uint8_t i = 0; i < 2 * HALF_LIMBS; i++) {
        const limb sum = sums[i] + biased_carry + (0x80000000UL - 32);
        biased_carry = (uint8_t)(sum >> 24) >> 2;
        sums[i] = sum & LIMB_MASK;
    }
    return biased_carry - 32;
}

void bears_mac(uint8_t r[BEARS_ALIGNED_BYTES], const uint8_t a[BEARS_ALIGNED_BYTES],
               const uint8_t b[BEARS_ALIGNED_BYTES]) {
    digit x[2 * HALF_DIGITS], y[2 * HALF_DIGITS], z[2 * HALF_DIGITS];
    limb sums[2 * HALF_LIMBS]; /* each stays within ±21 · 2^26 */
    limb *const low = sums, *const high = sums + HALF_LIMBS;
    for (uint8_t half = 0; half < 2; half++) {
        unpack_half(x + half * HALF_DIGITS, a + half * ALIGNED_HALF_BYTES);
        unpack_half(y + half * HALF_DIGITS, b + half * ALIGNED_HALF_BYTES);
        unpack_half(z + half * HALF_DIGITS, r + half * ALIGNED_HALF_BYTES);
    }
    for (uint8_t i = 0; i < 2 * HALF_LIMBS; i++) {
        sums[i] = join_digits(z + 2 * i);
    }

    /* r += aH bH (λ + 1), with λ² = λ + 1. */
    multiply_halves(z, x + HALF_DIGITS, y + HALF_DIGITS);
    for (uint8_t i = 0; i < HALF_LIMBS; i++) {
        const limb high_part = join_digits(z + HALF_DIGITS + 2 * i);
        const limb both = join_digits(z + 2 * i) + high_part;
        low[i] += both;
        high[i] += both + high_part;
    }

    /* r += aL bL λ. */
    multiply_halves(z, x, y);
    for (uint8_t i = 0; i < HALF_LIMBS; i++) {
        const limb high_part = join_digits(z + HALF_DIGITS + 2 * i);
        low[i] += high_part;
        high[i] += join_digits(z + 2 * i) + high_part;
    }

    /* r −= (aL − aH)(bL − bH). */
    const uint8_t signs_differ = subtract_halves(x) ^ subtract_halves(y);
    const limb flip = (limb)ct_opaque(signs_differ & 1) - 1;
    multiply_halves(z, x, y);
    for (uint8_t i = 0; i < 2 * HALF_LIMBS; i++) {
        sums[i] += (join_digits(z + 2 * i) ^ flip) - flip;
    }

    /* What passes λ² is below 32, so folding it once leaves less than 2N. */
    const uint8_t overflow = pass_carries(sums);
    low[0] += overflow;
    high[0] += overflow;
    const uint8_t top = pass_carries(sums);
    pack_half(r, low, 0);
    pack_half(r + ALIGNED_HALF_BYTES, high, top);
}
