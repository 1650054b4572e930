#include "threebears/fast/expand.h"

#include "keccak/fast.h"
#include "threebears/hash.h"
#include <string.h>

#define RATE_LANES KECCAK_LANES_OF(SPONGE_RATE_BYTES)

/* Both kinds of element take two whole blocks of output and part of a third. They are read straight
 * from the state, and lanes that are not read stay in the permutation's own form. */
#define BLOCKS 3

/* Makes block number `block` of an output of `total` bytes, and gives its length. */
static inline uint8_t next_block(sponge *s, uint8_t block, uint16_t total) {
    const uint8_t bytes =
        block < BLOCKS - 1 ? SPONGE_RATE_BYTES : total - (BLOCKS - 1) * SPONGE_RATE_BYTES;
    keccak_f1600_lanes(s->state, block == 0 ? KECCAK_LANES : RATE_LANES, KECCAK_LANES_OF(bytes));
    return bytes;
}

static void clear_top(wide_element *e) {
    memset(e->bytes + BEARS_ELEMENT_BYTES, 0, sizeof *e - BEARS_ELEMENT_BYTES);
}

void wide_decode(wide_element *e, const uint8_t in[BEARS_ELEMENT_BYTES]) {
    copy_bytes(e->bytes, in, BEARS_ELEMENT_BYTES);
    clear_top(e);
}

void expand_matrix_entry(wide_element *e, const uint8_t seed[BEARS_MATRIX_SEED_BYTES], uint8_t row,
                         uint8_t column) {
    const uint8_t index = BEARS_DIMENSION * column + row;
    sponge s;
    bears_hash_start(&s, PURPOSE_UNIFORM, seed, BEARS_MATRIX_SEED_BYTES, &index, 1);
    for (uint8_t block = 0; block < BLOCKS; block++) {
        const uint8_t bytes = next_block(&s, block, BEARS_ELEMENT_BYTES);
        copy_bytes(e->bytes + block * SPONGE_RATE_BYTES, s.state, bytes);
    }
    clear_top(e);
}

static void expand_digits(int8_t digits[BEARS_DIGITS], const noise_source *source, uint8_t index) {
    sponge s;
    bears_hash_start(&s, source->purpose, source->seed, source->seed_bytes, &index, 1);
    for (uint8_t block = 0; block < BLOCKS; block++) {
        const uint8_t bytes = next_block(&s, block, BEARS_DIGITS);
        noise_digits(digits + block * SPONGE_RATE_BYTES, s.state, bytes);
    }
}

void expand_noise_windows(noise_windows *s, const noise_source *source, uint8_t index) {
    int8_t digits[BEARS_DIGITS];
    expand_digits(digits, source, index);
    noise_to_windows(s, digits);
}

void expand_noise_element(wide_element *e, const noise_source *source, uint8_t index) {
    int8_t digits[BEARS_DIGITS];
    expand_digits(digits, source, index);
    noise_to_wide(e, digits);
}
