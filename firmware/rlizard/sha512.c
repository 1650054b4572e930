/* The plain C twin of sha512.s. */
#include "rlizard/sha512.h"

#include "common/flash.h"

static uint64_t rotate_right(uint64_t x, uint8_t bits) {
    return x >> bits | x << (64 - bits);
}

static uint64_t load_little_endian(const uint8_t bytes[8]) {
    uint64_t word = 0;
    for (uint8_t n = 8; n--;) {
        word = word << 8 | bytes[n];
    }
    return word;
}

static void make_schedule(uint64_t w[SHA512_ROUNDS], const uint8_t *block) {
    for (uint8_t t = 0; t < 16; t++) {
        w[t] = 0;
        for (uint8_t n = 0; n < 8; n++) {
            w[t] = w[t] << 8 | *block++;
        }
    }
    for (uint8_t t = 16; t < SHA512_ROUNDS; t++) {
        const uint64_t x = w[t - 15], y = w[t - 2];
        w[t] = w[t - 16] + (rotate_right(x, 1) ^ rotate_right(x, 8) ^ x >> 7) + w[t - 7] +
               (rotate_right(y, 19) ^ rotate_right(y, 61) ^ y >> 6);
    }
}

void sha512_compress(uint8_t state[SHA512_STATE_BYTES], const uint8_t block[SHA512_BLOCK_BYTES]) {
    enum { A, B, C, D, E, F, G, H, WORDS };
    uint64_t w[SHA512_ROUNDS], v[WORDS];
    make_schedule(w, block);
    for (uint8_t i = 0; i < WORDS; i++) {
        v[i] = load_little_endian(state + 8 * i);
    }
    for (uint8_t t = 0; t < SHA512_ROUNDS; t++) {
        uint8_t k[8];
        copy_from_flash(k, sha512_round_constants + 8 * t, sizeof k);
        const uint64_t a = v[A], e = v[E];
        const uint64_t t1 = v[H] +
                            (rotate_right(e, 14) ^ rotate_right(e, 18) ^ rotate_right(e, 41)) +
                            ((e & v[F]) ^ (~e & v[G])) + load_little_endian(k) + w[t];
        const uint64_t t2 = (rotate_right(a, 28) ^ rotate_right(a, 34) ^ rotate_right(a, 39)) +
                            ((a & v[B]) ^ (a & v[C]) ^ (v[B] & v[C]));
        for (uint8_t i = H; i > A; i--) {
            v[i] = v[i - 1];
        }
        v[E] += t1;
        v[A] = t1 + t2;
    }
    for (uint8_t i = 0; i < WORDS; i++) {
        uint64_t sum = load_little_endian(state) + v[i];
        for (uint8_t n = 0; n < 8; n++, sum >>= 8) {
            *state++ = (uint8_t)sum;
        }
    }
}
