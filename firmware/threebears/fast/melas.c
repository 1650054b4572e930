/* The code of ../melas.c, with tables in flash in place of its bit-by-bit loops. Secrets choose
 * addresses in them. The results are the same for every word, even one with too many errors. */
#include "threebears/melas.h"

#include "common/constant_time.h"
#include <avr/pgmspace.h>

#define FIELD_ORDER 511 /* of g, which generates the non-zero elements */
#define LOGARITHM_OF_BIT_0 8

typedef uint16_t field;

/* In melas-tables.s. */
extern const uint32_t melas_byte_steps[256] PROGMEM;
extern const field melas_powers[FIELD_ORDER + 1] PROGMEM;
extern const uint16_t melas_logarithms[FIELD_ORDER + 1] PROGMEM;

/* Gives the same exponent in [0, 511]. Needs: exponent < 1023. */
static inline uint16_t wrap(uint16_t exponent) {
    return (exponent & FIELD_ORDER) + (exponent >> FIELD_BITS);
}

static inline uint16_t logarithm(field a) {
    return pgm_read_word(&melas_logarithms[a]);
}

static inline uint8_t mask_if_not_zero(field a) {
    return (uint8_t)~ct_mask_if_zero((uint8_t)a | (uint8_t)(a >> 8));
}

static inline field masked(field a, uint8_t mask) {
    return a & mask * 0x0101u;
}

/* a g^exponent, for an exponent in [0, 511]. */
static field times_power(field a, uint16_t exponent) {
    return masked(pgm_read_word(&melas_powers[wrap(logarithm(a) + exponent)]), mask_if_not_zero(a));
}

static field multiply(field a, field b) {
    return masked(times_power(a, logarithm(b)), mask_if_not_zero(b));
}

/* Nine steps of the field's shift register, which move the top nine bits down unchanged. */
static field to_field(uint32_t s) {
    return times_power((field)s & FIELD_ORDER, FIELD_BITS) ^ (field)(s >> 8) >> 1;
}

/* A root u of u² + u = r, which is linear in r. */
static field solve_quadratic(field r) {
    static const uint8_t roots[] PROGMEM = {36, 10, 43, 215, 52, 11, 116, 244};
    uint8_t root = 0;
    for (uint8_t i = 0; i < sizeof roots; i++, r >>= 1) {
        root ^= pgm_read_byte(&roots[i]) & ct_mask_if_odd((uint8_t)r);
    }
    return root;
}

static uint32_t syndrome(const uint8_t *word, uint8_t bytes) {
    uint32_t s = 0;
    while (bytes--) {
        s = s >> 8 ^ pgm_read_dword(&melas_byte_steps[(uint8_t)s ^ *word++]);
    }
    return s;
}

static uint32_t reversed(uint32_t s) {
    uint32_t result = 0;
    for (uint8_t i = 0; i < BEARS_CHECK_BITS; i++, s >>= 1) {
        result = result << 1 | (s & 1);
    }
    return result;
}

/* Flips bit i of the message if locator g^i is the field's bit 0, and i is below 256. */
static void flip_located_bit(uint8_t *message, field locator) {
    static const uint8_t bits[] PROGMEM = {1, 2, 4, 8, 16, 32, 64, 128};
    /* Adding 1 before the wrap and taking it off after puts i in [0, 510]. */
    const uint16_t i = wrap(FIELD_ORDER + LOGARITHM_OF_BIT_0 + 1 - logarithm(locator)) - 1;
    const uint8_t present = mask_if_not_zero(locator) & ct_mask_if_zero((uint8_t)(i >> 8));
    message[(uint8_t)i / 8] ^= pgm_read_byte(&bits[i % 8]) & present;
}

void melas_encode(uint8_t word[MELAS_WORD_BYTES]) {
    const uint32_t check = syndrome(word, BEARS_MESSAGE_BYTES);
    word[BEARS_MESSAGE_BYTES] = (uint8_t)check;
    word[BEARS_MESSAGE_BYTES + 1] = (uint8_t)(check >> 8);
    word[BEARS_MESSAGE_BYTES + 2] = (uint8_t)(check >> 16);
}

void melas_correct(uint8_t word[MELAS_WORD_BYTES]) {
    const uint32_t s = syndrome(word, MELAS_WORD_BYTES);
    const field forward = to_field(s);
    const field product = multiply(forward, to_field(reversed(s)));

    /* g^17 / product, or 0 for 0. */
    const field r = pgm_read_word(&melas_powers[wrap(FIELD_ORDER + 17 - logarithm(product))]);
    const field u = solve_quadratic(masked(r, mask_if_not_zero(product)));

    const field sum = times_power(forward, FIELD_ORDER - 8 * MELAS_WORD_BYTES - FIELD_BITS);
    const field locator = multiply(sum, u);
    flip_located_bit(word, locator);
    flip_located_bit(word, locator ^ sum);
}
