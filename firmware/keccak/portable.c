/* Keccak-f[1600] in plain C, for AVR and the host. Section numbers are those of FIPS 202. */

#include "keccak/keccak.h"

#include "common/flash.h"
#include "common/probe.h"

#define ROUNDS 24
#define LANES 25
#define LANE_BYTES 8

/* Section 3.2.5: bit 2^j - 1 of constant i is rc(j + 7i), for j = 0 ... 6. */
static const uint64_t round_constants[ROUNDS] IN_FLASH = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* Section 3.2.2, Table 2, modulo 64. Lane (x, y) is at index x + 5y. */
static const uint8_t rho_offsets[LANES] IN_FLASH = {
    0,  1,  62, 28, 27, /* y = 0 */
    36, 44, 6,  55, 20, /* y = 1 */
    3,  10, 43, 25, 39, /* y = 2 */
    41, 45, 15, 21, 8,  /* y = 3 */
    18, 2,  61, 56, 14, /* y = 4 */
};

/* In 8 bits, where avr-gcc multiplies instead of calling its slow division. */
static inline uint8_t mod5(uint8_t n) {
    return n % 5;
}

static inline uint64_t load_lane(const uint8_t bytes[LANE_BYTES]) {
    uint64_t lane = 0;
    for (int i = 0; i < LANE_BYTES; i++) {
        lane |= (uint64_t)bytes[i] << (8 * i);
    }
    return lane;
}

static inline void store_lane(uint8_t bytes[LANE_BYTES], uint64_t lane) {
    for (int i = 0; i < LANE_BYTES; i++) {
        bytes[i] = (uint8_t)(lane >> (8 * i));
    }
}

/* The mask keeps a rotation by 0 from shifting by 64, which C leaves undefined. */
static inline uint64_t rotate_left(uint64_t lane, unsigned bits) {
    return (lane << bits) | (lane >> ((64 - bits) & 63));
}

/* Section 3.2.1: each bit gains the parities of two neighbouring columns. */
static inline void theta(uint64_t a[LANES]) {
    uint64_t c[5];
    for (int x = 0; x < 5; x++) {
        c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    for (int x = 0; x < 5; x++) {
        uint64_t d = c[mod5(x + 4)] ^ rotate_left(c[mod5(x + 1)], 1);
        for (int y = 0; y < 5; y++) {
            a[x + 5 * y] ^= d;
        }
    }
}

/* Sections 3.2.2 and 3.2.3: lane (x, y) is rotated and moves to (y, 2x + 3y). */
static inline void rho_pi(uint64_t b[LANES], const uint64_t a[LANES]) {
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 5; x++) {
            uint8_t offset = flash_byte(&rho_offsets[x + 5 * y]);
            b[y + 5 * mod5(2 * x + 3 * y)] = rotate_left(a[x + 5 * y], offset);
        }
    }
}

/* Section 3.2.4: a bit flips when the next two in its row are 0 and 1. */
static inline void chi(uint64_t a[LANES], const uint64_t b[LANES]) {
    for (int y = 0; y < 5; y++) {
        const uint64_t *row = &b[5 * y];
        for (int x = 0; x < 5; x++) {
            a[x + 5 * y] = row[x] ^ (~row[mod5(x + 1)] & row[mod5(x + 2)]);
        }
    }
}

/* Section 3.2.5: the only step that differs from round to round. */
static inline void iota(uint64_t a[LANES], int round) {
    uint64_t constant;
    copy_from_flash(&constant, &round_constants[round], sizeof constant);
    a[0] ^= constant;
}

void keccak_f1600(uint8_t state[KECCAK_STATE_BYTES]) {
    uint64_t a[LANES], b[LANES];

    for (int i = 0; i < LANES; i++) {
        a[i] = load_lane(&state[LANE_BYTES * i]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        PROBE_SCALAR("keccak-round", "round", (uint8_t)round);
        theta(a);
        rho_pi(b, a);
        chi(a, b);
        iota(a, round);
    }
    for (int i = 0; i < LANES; i++) {
        store_lane(&state[LANE_BYTES * i], a[i]);
    }
}
