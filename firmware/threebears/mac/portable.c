/* The MAC in plain C and full radix, for the host and for AVR: one level of subtractive Karatsuba
 * (AVR paper, Eq. (5)) over product scanning. reduced-radix.c is the same on 26-bit limbs. */
#include "common/constant_time.h"
#include "threebears/mac/mac.h"

/* A digit is the widest factor that multiplies in constant time. On AVR that is half a word,
 * because libgcc's 64-bit product branches on a carry. */
#if SIZE_MAX > UINT16_MAX
typedef uint32_t digit;
typedef uint64_t double_digit;
#else
typedef uint16_t digit;
typedef uint32_t double_digit;
#endif

#define DIGIT_BITS (8 * sizeof(digit))
#define FULL_DIGITS (ALIGNED_HALF_BYTES / sizeof(digit)) /* in a half, in full radix */

static void load_digits(digit to[FULL_DIGITS], const uint8_t *bytes) {
    for (uint8_t i = 0; i < FULL_DIGITS; i++) {
        digit value = 0;
        for (uint8_t n = 0; n < sizeof value; n++) {
            value |= (digit)*bytes++ << 8 * n;
        }
        to[i] = value;
    }
}

static uint8_t *store_digit(uint8_t *bytes, digit value) {
    for (uint8_t n = 0; n < sizeof value; n++, value >>= 8) {
        *bytes++ = (uint8_t)value;
    }
    return bytes;
}

/* Adds `count` products to the carry, with x walking up and y down from just above its digit.
 * Returns the column's digit. C has no carry flag, so each product is added in two parts.
 * Inlined, the loop would spill registers on AVR. */
static __attribute__((noinline)) digit sum_column(double_digit *carry, const digit *x,
                                                  const digit *y, uint8_t count) {
    double_digit wrapped = *carry;
    double_digit high = 0;
    do {
        const double_digit product = (double_digit)*x++ * *--y;
        wrapped += product;
        high += product >> DIGIT_BITS;
    } while (--count);
    /* The low parts and the old carry fit a double digit, so the wrapping can be undone. */
    const double_digit low = wrapped - (high << DIGIT_BITS);
    *carry = high + (low >> DIGIT_BITS);
    return (digit)low;
}

/* z = x y. The factors may lie in z. */
static void multiply_halves(uint8_t z[2 * ALIGNED_HALF_BYTES], const uint8_t *x_bytes,
                            const uint8_t *y_bytes) {
    digit x[FULL_DIGITS], y[FULL_DIGITS];
    load_digits(x, x_bytes);
    load_digits(y, y_bytes);
    double_digit carry = 0;
    for (uint8_t column = 0; column < 2 * FULL_DIGITS - 1; column++) {
        const uint8_t first = column < FULL_DIGITS ? 0 : column - (FULL_DIGITS - 1);
        const uint8_t end = column - first + 1;
        z = store_digit(z, sum_column(&carry, x + first, y + end, end - first));
    }
    store_digit(z, (digit)carry);
}

/* x = −x if the mask is set. */
static void negate_if(uint8_t mask, uint8_t *x, uint16_t bytes) {
    uint16_t sum = mask & 1;
    for (uint16_t i = 0; i < bytes; i++, sum >>= 8) {
        sum += (uint8_t)(x[i] ^ mask);
        x[i] = (uint8_t)sum;
    }
}

/* to = |L − H|. Returns a mask that is set if L < H. */
static uint8_t subtract_halves(uint8_t to[ALIGNED_HALF_BYTES], const uint8_t *element) {
    uint16_t sum = 1;
    for (uint8_t i = 0; i < ALIGNED_HALF_BYTES; i++, sum >>= 8) {
        sum += element[i] + (uint8_t)~element[ALIGNED_HALF_BYTES + i];
        to[i] = (uint8_t)sum;
    }
    const uint8_t negative = ct_mask_if_zero((uint8_t)sum);
    negate_if(negative, to, ALIGNED_HALF_BYTES);
    return negative;
}

/* half += the 1560 bits at x, and top λ. What passes λ gathers in the top byte. */
static void add_to_half(uint8_t *half, const uint8_t *x, uint8_t top) {
    uint16_t sum = 0;
    for (uint8_t i = 0; i < TOP_BYTE; i++, sum >>= 8) {
        sum += half[i] + x[i];
        half[i] = (uint8_t)sum;
    }
    half[TOP_BYTE] += (uint8_t)sum + top;
}

/* A product is below 4 λ², so its high part has one byte more than its low part. */
static void add_low_part(uint8_t *half, const uint8_t *z) {
    add_to_half(half, z, 0);
}

static void add_high_part(uint8_t *half, const uint8_t *z) {
    add_to_half(half, z + TOP_BYTE, z[2 * TOP_BYTE]);
}

static void add_byte(uint8_t *half, uint16_t sum) {
    for (uint8_t i = 0; i < ALIGNED_HALF_BYTES; i++, sum >>= 8) {
        sum += half[i];
        half[i] = (uint8_t)sum;
    }
}

void bears_mac(uint8_t r[BEARS_ALIGNED_BYTES], const uint8_t a[BEARS_ALIGNED_BYTES],
               const uint8_t b[BEARS_ALIGNED_BYTES]) {
    uint8_t *const low = r, *const high = r + ALIGNED_HALF_BYTES;
    uint8_t z[2 * ALIGNED_HALF_BYTES];

    /* r −= (aL − aH)(bL − bH). hs.s shows why neither half ends below 0. */
    const uint8_t signs_differ = subtract_halves(z, a) ^ subtract_halves(z + ALIGNED_HALF_BYTES, b);
    multiply_halves(z, z, z + ALIGNED_HALF_BYTES);
    negate_if(~signs_differ, z, sizeof z);
    add_low_part(low, z);
    add_high_part(high, z);

    /* r += aH bH (λ + 1), with λ² = λ + 1. */
    multiply_halves(z, a + ALIGNED_HALF_BYTES, b + ALIGNED_HALF_BYTES);
    add_low_part(low, z);
    add_high_part(low, z);
    add_low_part(high, z);
    add_high_part(high, z);
    add_high_part(high, z);

    /* r += aL bL λ. */
    multiply_halves(z, a, b);
    add_high_part(low, z);
    add_low_part(high, z);
    add_high_part(high, z);

    /* Both top bytes are below 32, so folding them leaves less than (λ + 65) λ < 2N. */
    const uint8_t overflow = high[TOP_BYTE];
    high[TOP_BYTE] = 0;
    add_byte(low, overflow);
    add_byte(high, overflow + low[TOP_BYTE]);
    low[TOP_BYTE] = 0;
}
