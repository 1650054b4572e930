#include "threebears/melas.h"

#include "common/constant_time.h"
#include "common/flash.h"
#include "common/probe.h"

/* The code's generator is a degree-9 polynomial times its own reverse. So a syndrome gives two
 * values in GF(2^9): the sum of the errors' locators and the sum of their inverses. */
#define GENERATOR UINT32_C(0x46231)
#define FIELD_POLYNOMIAL 0x211u
#define FIELD_ONE 0x100u

typedef uint16_t field;

static inline uint16_t mask16_if_odd(uint16_t value) {
    return ct_mask_if_odd((uint8_t)value) * 0x0101u;
}

/* One step of a shift register: division by t modulo the polynomial. */
static inline uint32_t step_wide(uint32_t polynomial, uint32_t s) {
    const uint16_t mask = mask16_if_odd((uint16_t)s);
    return (s ^ (polynomial & ((uint32_t)mask << 16 | mask))) >> 1;
}

static inline field step(field a) {
    return (a ^ (FIELD_POLYNOMIAL & mask16_if_odd(a))) >> 1;
}

/* Nine steps or more also reduce an 18-bit value into the field. */
static field step_times(uint32_t s, uint8_t steps) {
    while (steps--) {
        s = step_wide(FIELD_POLYNOMIAL, s);
    }
    return (field)s;
}

static field multiply(field a, field b) {
    field product = 0;
    for (uint8_t i = 0; i < FIELD_BITS; i++) {
        product ^= a & mask16_if_odd(b >> 8);
        a = step(a);
        b <<= 1;
    }
    return product;
}

/* a^510, which is 1 / a, or 0 for 0. */
static field invert(field a) {
    field power = FIELD_ONE;
    for (uint8_t i = 1; i < FIELD_BITS; i++) {
        a = multiply(a, a);
        power = multiply(power, a);
    }
    return power;
}

/* A root u of u² + u = r. The map is linear, so a table of nine roots gives them all. */
static field solve_quadratic(field r) {
    static const uint8_t roots[FIELD_BITS] IN_FLASH = {36, 10, 43, 215, 52, 11, 116, 244, 0};
    field root = 0;
    for (uint8_t i = 0; i < FIELD_BITS; i++) {
        root ^= flash_byte(&roots[i]) & mask16_if_odd(r);
        r >>= 1;
    }
    return root;
}

static uint32_t syndrome(const uint8_t *word, uint8_t bytes) {
    uint32_t s = 0;
    while (bytes--) {
        s ^= *word++;
        for (uint8_t bit = 0; bit < 8; bit++) {
            s = step_wide(GENERATOR, s);
        }
        PROBE_SCALAR("syndrome-byte", "syndrome", s);
    }
    return s;
}

static uint32_t reverse_syndrome(uint32_t s) {
    uint32_t reversed = 0;
    for (uint8_t i = 0; i < BEARS_CHECK_BITS; i++) {
        reversed = reversed << 1 | (s & 1);
        s >>= 1;
    }
    return reversed;
}

/* Walks the locator along the message, flipping the bit at which it becomes 1, if there is one. */
static void flip_located_bit(uint8_t *message, field locator) {
    for (uint8_t i = 0; i < BEARS_MESSAGE_BYTES; i++) {
        for (uint8_t bit = 1; bit != 0; bit <<= 1) {
            message[i] ^= bit & ct_mask_if_zero((uint8_t)(locator ^ 1) | (uint8_t)(locator >> 8));
            PROBE_SCALAR("locator-tried", "locator", locator);
            locator = step(locator);
        }
    }
}

void melas_encode(uint8_t word[MELAS_WORD_BYTES]) {
    uint32_t check = syndrome(word, BEARS_MESSAGE_BYTES);
    for (uint8_t i = BEARS_MESSAGE_BYTES; i < MELAS_WORD_BYTES; i++) {
        word[i] = (uint8_t)check;
        check >>= 8;
    }
}

void melas_correct(uint8_t word[MELAS_WORD_BYTES]) {
    const uint32_t s = syndrome(word, MELAS_WORD_BYTES);

    /* For locators x and y this is (x + y)(1/x + 1/y) = (x + y)² / xy. Its inverse is u² + u
     * with u = x / (x + y). With one error y = 0 and u is 0 or 1, so no case is special. */
    const field product =
        multiply(step_times(s, FIELD_BITS), step_times(reverse_syndrome(s), FIELD_BITS));
    const field u = solve_quadratic(step_times(invert(product), 17));

    /* t has order 511, so 231 more steps after the word's 280 return to bit 0. */
    const field sum = step_times(s, 511 - 8 * MELAS_WORD_BYTES);
    const field locator = multiply(sum, u);
    flip_located_bit(word, locator);
    flip_located_bit(word, locator ^ sum);
}
