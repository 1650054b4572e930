/* The kernels of kernels.h in plain C, for the host build. They follow FIPS 203 line by line and
 * reduce at every step. Whether % takes constant time is up to the compiler and the processor. */
#include "ml-kem/kernels.h"

#define INVERSE_OF_2_TO_8 3316
#define INVERSE_OF_2_TO_16 169

/* x mod q, in [0, q). */
static int32_t residue(int32_t x) {
    return (x % MLKEM_Q + MLKEM_Q) % MLKEM_Q;
}

/* 17^BitRev7(i). The highest bit of i is the lowest of the exponent. */
static int32_t zeta(uint8_t i) {
    int32_t power = 1;
    for (uint8_t bit = 0; bit < 7; bit++) {
        power = residue(residue(power * power) * (i >> bit & 1 ? 17 : 1));
    }
    return power;
}

void mlkem_ntt(poly *f) {
    uint8_t i = 1;
    for (int distance = 128; distance >= 2; distance /= 2) {
        for (int start = 0; start < MLKEM_N; start += 2 * distance) {
            const int32_t root = zeta(i++);
            for (int j = start; j < start + distance; j++) {
                const int32_t t = root * f->at[j + distance];
                f->at[j + distance] = (int16_t)residue(f->at[j] - t);
                f->at[j] = (int16_t)residue(f->at[j] + t);
            }
        }
    }
}

void mlkem_inverse_ntt(poly *f) {
    uint8_t i = 127;
    for (int distance = 2; distance <= 128; distance *= 2) {
        for (int start = 0; start < MLKEM_N; start += 2 * distance) {
            const int32_t root = zeta(i--);
            for (int j = start; j < start + distance; j++) {
                const int32_t t = f->at[j];
                f->at[j] = (int16_t)residue(t + f->at[j + distance]);
                f->at[j + distance] = (int16_t)residue(root * (f->at[j + distance] - t));
            }
        }
    }
}

/* x / 2^16 mod q, nearest to zero. */
static int16_t gain(int32_t x) {
    return (int16_t)(residue(residue(x) * INVERSE_OF_2_TO_16 + MLKEM_Q / 2) - MLKEM_Q / 2);
}

static void multiply_pair(poly *sum, const poly *b, uint8_t i, int32_t a0, int32_t a1) {
    const int32_t root = zeta(i);
    const int32_t gamma = residue(17 * root * root);
    const int32_t b0 = b->at[2 * i];
    const int32_t b1 = b->at[2 * i + 1];
    sum->at[2 * i] += gain(a0 * b0 + a1 * residue(b1 * gamma));
    sum->at[2 * i + 1] += gain(a0 * b1 + a1 * b0);
}

static uint16_t twelve_bits(const uint8_t *bytes, int index) {
    const uint8_t *at = bytes + 3 * index / 2;
    return (at[0] | (uint16_t)at[1] << 8) >> 4 * (index % 2) & 0xfff;
}

void mlkem_add_packed_product(poly *sum, const poly *b, const uint8_t a[MLKEM_POLY_BYTES]) {
    for (uint8_t i = 0; i < MLKEM_N / 2; i++) {
        multiply_pair(sum, b, i, twelve_bits(a, 2 * i), twelve_bits(a, 2 * i + 1));
    }
}

void mlkem_add_sampled_product(poly *sum, const poly *b, const uint8_t block[MLKEM_BLOCK_BYTES],
                               mlkem_sampling *progress) {
    for (int i = 0; i < MLKEM_BLOCK_BYTES * 2 / 3 && progress->pairs < MLKEM_N / 2; i++) {
        const uint16_t value = twelve_bits(block, i);
        if (value >= MLKEM_Q) {
            continue;
        }
        if (progress->holding) {
            multiply_pair(sum, b, progress->pairs++, progress->held, value);
        } else {
            progress->held = value;
        }
        progress->holding ^= 1;
    }
}

void mlkem_reduce(poly *f) {
    mlkem_scale(f, MLKEM_FACTOR(1));
}

static int32_t value_of(mlkem_factor c) {
    return residue((int32_t)(c & 0xffff) * INVERSE_OF_2_TO_8);
}

void mlkem_scale(poly *f, mlkem_factor c) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->at[i] = (int16_t)residue(value_of(c) * f->at[i]);
    }
}

void mlkem_compress(poly *f, mlkem_factor power) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->at[i] = (int16_t)((value_of(power) * residue(f->at[i]) + MLKEM_Q / 2) / MLKEM_Q);
    }
}

static int16_t noise_at(const uint8_t *bytes, int index, int eta) {
    int16_t noise = 0;
    for (int j = 0; j < 2 * eta; j++) {
        const int position = 2 * eta * index + j;
        const int bit = bytes[position / 8] >> position % 8 & 1;
        noise += j < eta ? bit : -bit;
    }
    return noise;
}

void mlkem_expand_noise3(poly *f) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->at[i] = noise_at(f->bytes + sizeof f->bytes - MLKEM_NOISE3_BYTES, i, 3);
    }
}

void mlkem_add_noise2(poly *f, const uint8_t bytes[MLKEM_NOISE2_BYTES]) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->at[i] += noise_at(bytes, i, 2);
    }
}
