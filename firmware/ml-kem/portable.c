/* The kernels of kernels.h for whole polynomials, in plain C. portable.h has their arithmetic. */
#include "ml-kem/portable.h"

void mlkem_ntt(poly *f) {
    transform(f->at, MLKEM_N, 1);
}

void mlkem_inverse_ntt(poly *f) {
    uint8_t i = 127;
    for (int distance = 2; distance <= 128; distance *= 2) {
        for (int start = 0; start < MLKEM_N; start += 2 * distance) {
            const int16_t root = mlkem_root(i--);
            for (int j = start; j < start + distance; j++) {
                const int16_t t = f->at[j];
                f->at[j] = residue(t + f->at[j + distance]);
                f->at[j + distance] = times(f->at[j + distance] - t, root);
            }
        }
    }
}

static int16_t coefficient_of(const mlkem_operand *b, unsigned index) {
#ifdef MLKEM_PACKED_OPERANDS
    return twelve_bits(b->bytes, index);
#else
    return b->at[index];
#endif
}

static void add_pair(poly *sum, const mlkem_operand *b, uint8_t i, int16_t a0, int16_t a1) {
    const int16_t pair[2] = {coefficient_of(b, 2u * i), coefficient_of(b, 2u * i + 1)};
    int16_t product[2] = {a0, a1};
    multiply_pair(product, product, pair, i);
    for (uint8_t n = 0; n < 2; n++) {
        /* The gain nearest to zero, to keep the bound. */
        sum->at[2 * i + n] += residue(product[n] + MLKEM_Q / 2) - MLKEM_Q / 2;
    }
}

void mlkem_add_packed_product(poly *sum, const mlkem_operand *b,
                              const uint8_t a[MLKEM_POLY_BYTES]) {
    for (uint8_t i = 0; i < MLKEM_N / 2; i++) {
        add_pair(sum, b, i, twelve_bits(a, 2u * i), twelve_bits(a, 2u * i + 1));
    }
}

void mlkem_add_sampled_product(poly *sum, const mlkem_operand *b,
                               const uint8_t block[MLKEM_BLOCK_BYTES], mlkem_sampling *progress) {
    for (uint8_t i = 0; i < MLKEM_BLOCK_BYTES * 2 / 3 && progress->pairs < MLKEM_N / 2; i++) {
        const int16_t value = twelve_bits(block, i);
        if (value >= MLKEM_Q) {
            continue;
        }
        if (progress->holding) {
            add_pair(sum, b, progress->pairs++, (int16_t)progress->held, value);
        } else {
            progress->held = (uint16_t)value;
        }
        progress->holding ^= 1;
    }
}

void mlkem_reduce(poly *f) {
    mlkem_scale(f, MLKEM_FACTOR(1));
}

void mlkem_scale(poly *f, mlkem_factor c) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->at[i] = times(f->at[i], (int16_t)(c >> 16));
    }
}

/* If r is the remainder of 2^d x by q that is nearest to zero, the rounded quotient is exactly
 * (2^d x - r) / q, which modulo 2^d is -r q⁻¹. */
void mlkem_compress_wide(poly *f, mlkem_factor power) {
    mlkem_scale(f, power);
    for (int i = 0; i < MLKEM_N; i++) {
        const int16_t r = residue(f->at[i] + MLKEM_Q / 2) - MLKEM_Q / 2;
        f->at[i] = (int16_t)((uint16_t)-r * INVERSE_OF_Q);
    }
}

void mlkem_compress(poly *f, mlkem_factor power) {
    mlkem_compress_wide(f, power);
}

void mlkem_expand_noise3(poly *f) {
    for (unsigned i = 0; i < MLKEM_N; i++) {
        f->at[i] = noise_at(f->bytes + sizeof f->bytes - MLKEM_NOISE3_BYTES, i, 3);
    }
}

void mlkem_add_noise2(poly *f, const uint8_t bytes[MLKEM_NOISE2_BYTES]) {
    for (unsigned i = 0; i < MLKEM_N; i++) {
        f->at[i] += noise_at(bytes, i, 2);
    }
}
