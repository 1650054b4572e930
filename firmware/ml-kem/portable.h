#ifndef MLKEM_PORTABLE_H
#define MLKEM_PORTABLE_H

/* The arithmetic of the kernels in plain C, for the host build and for processors with no assembly.
 * It follows FIPS 203 line by line, and reduces at every step.
 *
 * Nothing here divides or branches on a value, since either can take a time that gives a secret
 * away. Multiplication must take a constant time, which it does not on a few processors, such as
 * the Cortex-M3 for 64-bit products. No product here is wider than 32 bits. */

#include "ml-kem/kernels.h"

/* q⁻¹ mod 2^16 */
#define INVERSE_OF_Q 62209u

/* 2^16 x mod q, for a constant: what `times` needs in order to multiply by x. */
#define MONTGOMERY(x) ((int16_t)(((uint32_t)(x) << 16) % MLKEM_Q))

/* x + q if x is negative. The barrier keeps the compiler from turning the mask into a branch. */
static inline int16_t lifted(int16_t x) {
    uint16_t sign = (uint16_t)x >> 15;
    __asm__("" : "+r"(sign));
    return (int16_t)(x + (-sign & MLKEM_Q));
}

/* a b / 2^16 mod q, in [0, q), for |a b| < 2^15 q. Montgomery's reduction subtracts the multiple of
 * q that clears the low half, so only the two high halves have to be subtracted. */
static inline int16_t times(int16_t a, int16_t b) {
    const int32_t product = (int32_t)a * b;
    const int16_t multiple = (int16_t)((uint16_t)product * INVERSE_OF_Q);
    return lifted((int16_t)((uint32_t)(product - (int32_t)multiple * MLKEM_Q) >> 16));
}

/* x mod q, in [0, q). */
static inline int16_t residue(int16_t x) {
    return times(x, MONTGOMERY(1));
}

/* 2^16 · 17^BitRev7(i) mod q, for i below 128. */
int16_t mlkem_root(uint8_t i);

/* The layers of Algorithm 9 that work within `count` coefficients, whose first root is number i. */
static inline void transform(int16_t *at, int count, uint8_t i) {
    for (int distance = count >> 1; distance >= 2; distance >>= 1, i <<= 1) {
        uint8_t next = i;
        for (int start = 0; start < count; start += 2 * distance) {
            const int16_t root = mlkem_root(next++);
            for (int j = start; j < start + distance; j++) {
                const int16_t t = times(at[j + distance], root);
                at[j + distance] = residue(at[j] - t);
                at[j] = residue(at[j] + t);
            }
        }
    }
}

/* out = a b / 2^16 in [0, q), where all three are pair i of a polynomial. `out` may be `a`. */
static inline void multiply_pair(int16_t out[2], const int16_t a[2], const int16_t b[2],
                                 uint8_t i) {
    const int16_t root = mlkem_root(i);
    const int16_t gamma = times(times(root, root), MONTGOMERY(17));
    const int16_t constant = times(a[0], b[0]) + times(a[1], times(b[1], gamma));
    out[1] = residue(times(a[0], b[1]) + times(a[1], b[0]));
    out[0] = residue(constant);
}

static inline int16_t twelve_bits(const uint8_t *bytes, unsigned index) {
    const uint8_t *at = bytes + index + (index >> 1);
    return (at[0] | (uint16_t)at[1] << 8) >> 4 * (index & 1) & 0xfff;
}

static inline int16_t noise_at(const uint8_t *bytes, unsigned index, unsigned eta) {
    int16_t noise = 0;
    for (unsigned j = 0; j < 2 * eta; j++) {
        const unsigned position = 2 * eta * index + j;
        const int bit = bytes[position >> 3] >> (position & 7) & 1;
        noise += j < eta ? bit : -bit;
    }
    return noise;
}

#endif
