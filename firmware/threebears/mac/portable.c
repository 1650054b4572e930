/* The plain C twin of the assembly MACs: four schoolbook products of the halves, folded with
 * λ² = λ + 1. It is written to be checked by eye, not to be small or fast on AVR. */
#include "threebears/mac/mac.h"

#include <string.h>

#define HALF_WORDS 49
#define HALF_BYTES 195
#define HIGH 196

/* Signed sums for each byte of the coefficients of 1 and of λ. Carries are passed on at the end. */
typedef struct {
    int16_t low[HIGH];
    int16_t high[HIGH];
} byte_sums;

static uint32_t load_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint8_t byte_of(const uint32_t *words, uint16_t index) {
    return (uint8_t)(words[index / 4] >> 8 * (index % 4));
}

static void multiply_halves(uint32_t z[2 * HALF_WORDS], const uint8_t *x, const uint8_t *y) {
    memset(z, 0, 2 * HALF_WORDS * sizeof *z);
    for (uint8_t i = 0; i < HALF_WORDS; i++) {
        const uint32_t x_i = load_word(x + 4 * i);
        uint64_t carry = 0; /* (2^32 − 1)² + 2 (2^32 − 1) = 2^64 − 1, so it fits */
        for (uint8_t j = 0; j < HALF_WORDS; j++) {
            carry += (uint64_t)x_i * load_word(y + 4 * j) + z[i + j];
            z[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        z[i + HALF_WORDS] = (uint32_t)carry;
    }
}

/* sums += x y (ones + lambdas λ). With x y = p + q λ that is
 * (ones p + lambdas q) + (lambdas p + (ones + lambdas) q) λ. */
static void add_product(byte_sums *sums, const uint8_t *x, const uint8_t *y, int8_t ones,
                        int8_t lambdas) {
    uint32_t z[2 * HALF_WORDS];
    multiply_halves(z, x, y);
    for (uint16_t i = 0; i < HIGH; i++) {
        const int16_t p = i < HALF_BYTES ? byte_of(z, i) : 0;
        const int16_t q = byte_of(z, HALF_BYTES + i); /* x y < 2^3122, so 196 bytes hold q */
        sums->low[i] += ones * p + lambdas * q;
        sums->high[i] += lambdas * p + (ones + lambdas) * q;
    }
}

/* Leaves bytes 0 to 194 in [0, 255] and the rest of the value in sums[195]. */
static void pass_carries(int16_t sums[HIGH]) {
    for (uint16_t i = 0; i < HALF_BYTES; i++) {
        sums[i + 1] += sums[i] >> 8;
        sums[i] &= 0xff;
    }
}

static void normalise(byte_sums *sums) {
    pass_carries(sums->low);
    sums->high[0] += sums->low[HALF_BYTES];
    sums->low[HALF_BYTES] = 0;
    pass_carries(sums->high);
}

void bears_mac(uint8_t r[BEARS_ALIGNED_BYTES], const uint8_t a[BEARS_ALIGNED_BYTES],
               const uint8_t b[BEARS_ALIGNED_BYTES]) {
    byte_sums sums;
    for (uint16_t i = 0; i < HIGH; i++) {
        sums.low[i] = r[i];
        sums.high[i] = r[HIGH + i];
    }

    /* a b / λ = aL bL (λ − 1) + aL bH + aH bL + aH bH λ. The one term that is subtracted is also
     * added λ times, so the total is not negative. */
    add_product(&sums, a, b, -1, 1);
    add_product(&sums, a, b + HIGH, 1, 0);
    add_product(&sums, a + HIGH, b, 1, 0);
    add_product(&sums, a + HIGH, b + HIGH, 0, 1);
    normalise(&sums);

    /* What passed λ² is below 16. Folding it once leaves less than λ² + 16 (λ + 1) < 2N. */
    const int16_t overflow = sums.high[HALF_BYTES];
    sums.high[HALF_BYTES] = 0;
    sums.low[0] += overflow;
    sums.high[0] += overflow;
    normalise(&sums);

    for (uint16_t i = 0; i < HIGH; i++) {
        r[i] = (uint8_t)sums.low[i];
        r[HIGH + i] = (uint8_t)sums.high[i];
    }
}
