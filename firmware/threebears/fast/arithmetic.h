#ifndef BEARS_FAST_ARITHMETIC_H
#define BEARS_FAST_ARITHMETIC_H

#include "threebears/params.h"
#include <stdint.h>

/* Arithmetic modulo N for products in which one factor is noise, as all of ThreeBears' are.
 * It is in product.s, wide.s and noise.s, and layout.inc has the same sizes.
 * Timing: independent of every value. The digits of a noise factor choose addresses. */

/* An ordinary little-endian integer below 2^3121: 390 bytes, a carry byte, and then zeros. */
typedef struct {
    uint8_t bytes[400];
} wide_element;

/* Noise as a factor. Each byte numbers the table entry for two five-valued digits, or for three
 * ternary ones. Number NOISE_ENTRIES − 1 − n stands for the negatives of number n's digits. */
#if BEARS_VARIANCE > 64
#define NOISE_ENTRIES 25
#define NOISE_WINDOWS (BEARS_DIGITS / 2)
#else
#define NOISE_ENTRIES 27
#define NOISE_WINDOWS (BEARS_DIGITS / 3)
#endif

typedef struct {
    uint8_t entries[NOISE_WINDOWS];
} noise_windows;

/* Products not yet reduced: 24 blocks of 25 bytes, each with a signed 16-bit overflow, so that
 * adding to a block never passes a carry on. It has room for eight products and eight elements. */
typedef struct {
    uint8_t blocks[24][25 + 2];
} product_sum;

/* sum = 0 (mod N). */
void sum_clear(product_sum *sum);

/* sum += a. */
void sum_add(product_sum *sum, const wide_element *a);

/* sum += a ⋆ s. Leaves a and s unchanged. */
void add_noise_product(product_sum *sum, const wide_element *a, const noise_windows *s);

/* out = the encoding of sum mod N. Destroys sum, which must not overlap out. */
void sum_reduce(uint8_t out[BEARS_ELEMENT_BYTES], product_sum *sum);

/* Turns each random byte into a digit. Needs: count is a positive multiple of 8. */
void noise_digits(int8_t *digits, const uint8_t *random, uint8_t count);

/* Needs: digits in [−2, 2], or in [−1, 1] if BEARS_VARIANCE is at most 64. */
void noise_to_windows(noise_windows *out, const int8_t digits[BEARS_DIGITS]);

/* out = N + Σ digits[k] 2^(10 k). Needs: digits in [−2, 2], not overlapping out. */
void noise_to_wide(wide_element *out, const int8_t digits[BEARS_DIGITS]);

/* Zero if and only if the two encodings are the same. */
uint8_t encoded_difference(const uint8_t a[BEARS_ELEMENT_BYTES],
                           const uint8_t b[BEARS_ELEMENT_BYTES]);

/* As memcpy. */
void copy_bytes(uint8_t *out, const uint8_t *in, uint16_t bytes);

#endif
