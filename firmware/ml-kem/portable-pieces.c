/* The kernels of kernels.h for pieces of polynomials, in plain C, and the roots of the NTT. */
#include "ml-kem/portable.h"

int16_t mlkem_root(uint8_t i) {
    static const int16_t roots[MLKEM_N / 2] = {
        2285, 2571, 2970, 1812, 1493, 1422, 287,  202,  3158, 622,  1577, 182,  962,  2127, 1855,
        1468, 573,  2004, 264,  383,  2500, 1458, 1727, 3199, 2648, 1017, 732,  608,  1787, 411,
        3124, 1758, 1223, 652,  2777, 1015, 2036, 1491, 3047, 1785, 516,  3321, 3009, 2663, 1711,
        2167, 126,  1469, 2476, 3239, 3058, 830,  107,  1908, 3082, 2378, 2931, 961,  1821, 2604,
        448,  2264, 677,  2054, 2226, 430,  555,  843,  2078, 871,  1550, 105,  422,  587,  177,
        3094, 3038, 2869, 1574, 1653, 3083, 778,  1159, 3182, 2552, 1483, 2727, 1119, 1739, 644,
        2457, 349,  418,  329,  3173, 3254, 817,  1097, 603,  610,  1322, 2044, 1864, 384,  2114,
        3193, 1218, 1994, 2455, 220,  2142, 1670, 2144, 1799, 2051, 794,  1819, 2475, 2459, 478,
        3221, 3021, 996,  991,  958,  1869, 1522, 1628};
    return roots[i];
}

static uint32_t read_three(const uint8_t bytes[3]) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

static void write_three(uint8_t bytes[3], uint32_t value) {
    for (uint8_t i = 0; i < 3; i++, value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

static void shift_in_noise(mlkem_noise *f, const uint8_t *bytes, unsigned eta) {
    for (uint8_t n = 0; n < MLKEM_PIECE_N; n++) {
        const uint32_t field = (uint8_t)(noise_at(bytes, n, eta) + 4);
        write_three(f->columns[n], read_three(f->columns[n]) >> 3 | field << 21);
    }
}

void mlkem_shift_in_noise2(mlkem_noise *f, const uint8_t bytes[MLKEM_NOISE2_BYTES / MLKEM_PIECES]) {
    shift_in_noise(f, bytes, 2);
}

void mlkem_shift_in_noise3(mlkem_noise *f, const uint8_t bytes[MLKEM_NOISE3_BYTES / MLKEM_PIECES]) {
    shift_in_noise(f, bytes, 3);
}

/* After three layers, piece p is f modulo X^32 - δ, and δ is the square of its next root. */
void mlkem_transform_piece(mlkem_piece *out, const mlkem_noise *f, uint8_t p) {
    const int16_t root = mlkem_root(MLKEM_PIECES + p);
    const int16_t delta = times(root, root);
    for (uint8_t n = 0; n < MLKEM_PIECE_N; n++) {
        uint32_t column = read_three(f->columns[n]);
        int16_t sum = 0;
        for (uint8_t rows = MLKEM_PIECES; rows > 0; rows--, column <<= 3) {
            sum = times(sum, delta) + (int16_t)(column >> 21 & 7) - 4;
        }
        out->at[n] = sum;
    }
    transform(out->at, MLKEM_PIECE_N, MLKEM_PIECES + p);
}

void mlkem_multiply_piece(mlkem_piece *a, const mlkem_piece *b, uint8_t p) {
    for (uint8_t i = 0; i < MLKEM_PIECE_N / 2; i++) {
        multiply_pair(a->at + 2 * i, a->at + 2 * i, b->at + 2 * i, p * (MLKEM_PIECE_N / 2) + i);
    }
}

void mlkem_add_piece(uint8_t sum[MLKEM_PIECE_BYTES], const mlkem_piece *a) {
    for (uint8_t n = 0; n < MLKEM_PIECE_N; n += 2, sum += 3) {
        const uint32_t first = (uint16_t)residue(twelve_bits(sum, 0) + a->at[n]);
        const uint32_t second = (uint16_t)residue(twelve_bits(sum, 1) + a->at[n + 1]);
        write_three(sum, first | second << 12);
    }
}
