/* Algorithm 5 of Jeon, Hwang, Lee and Lee, Electronics 9(9):1549, 2020.
 * NOT CONSTANT TIME: its loops and branches follow the secret's positions and signs. */
#include "common/eeprom.h"
#include "rlizard/product.h"

#include <stdbool.h>

/* Sixteen bits, which may lie at any address in a byte buffer. */
typedef uint16_t __attribute__((may_alias, aligned(1))) coefficient;

/* out ±= f x^t. That is 1024 − t straight updates, and t wrapped ones with the other sign. While
 * both kinds last, one loop does one of each. It is inlined so that the sign is a constant. */
static inline __attribute__((always_inline)) void add_term(coefficient *out, const coefficient *f,
                                                           uint16_t t, bool negative) {
    coefficient *straight = out + t, *wrapped = out;
    const coefficient *head = f, *tail = f + DEGREE - t;
    const uint16_t paired = t <= DEGREE / 2 ? t : DEGREE - t;
    for (uint16_t left = paired; left; left--) {
        *straight++ += negative ? -*head++ : *head++;
        *wrapped++ -= negative ? -*tail++ : *tail++;
    }
    if (t <= DEGREE / 2) {
        while (straight != out + DEGREE) {
            *straight++ += negative ? -*head++ : *head++;
        }
    } else {
        while (tail != f + DEGREE) {
            *wrapped++ -= negative ? -*tail++ : *tail++;
        }
    }
}

/* out += f s, or out −= f s if `flip` is NEGATIVE: a pass for each sign, so nothing multiplies. */
static __attribute__((noinline)) void algorithm_5(coefficient *out, const coefficient *f,
                                                  const sparse *s, uint16_t flip) {
    for (uint8_t i = 0; i < WEIGHT; i++) {
        if ((s->exponent[i] & NEGATIVE) == flip) {
            add_term(out, f, s->exponent[i] & POSITION_MASK, false);
        }
    }
    for (uint8_t i = 0; i < WEIGHT; i++) {
        if ((s->exponent[i] & NEGATIVE) != flip) {
            add_term(out, f, s->exponent[i] & POSITION_MASK, true);
        }
    }
}

/* Works in the key's own buffer. Scaled by 64, coefficients wrap where 16-bit words do. */
void subtract_key_product(uint8_t *pk, const sparse *s) {
    coefficient *const words = (coefficient *)pk;
    for (uint16_t i = 0; i < 2 * DEGREE; i++) {
        words[i] = load_big_endian(pk + 2 * i);
    }
    algorithm_5(words + DEGREE, words, s, NEGATIVE);
    for (uint16_t i = 0; i < 2 * DEGREE; i++) {
        store_big_endian(pk + 2 * i, words[i]);
    }
}

void rounded_key_product(uint8_t out[DEGREE], uint16_t address, const sparse *r) {
    coefficient f[DEGREE], sum[DEGREE];
    for (uint16_t i = 0; i < DEGREE; i++, address += 2) {
        f[i] = (uint16_t)eeprom_byte(address) << 8 | (eeprom_byte(address + 1) & 0xc0);
        sum[i] = 2 * COEFFICIENT_SCALE;
    }
    algorithm_5(sum, f, r, 0);
    for (uint16_t i = 0; i < DEGREE; i++) {
        out[i] = (uint8_t)(sum[i] >> 8);
    }
}

void add_capsule_product(uint8_t out[DEGREE], const uint8_t c1[DEGREE], const sparse *s) {
    coefficient f[DEGREE], sum[DEGREE];
    for (uint16_t i = 0; i < DEGREE; i++) {
        f[i] = c1[i];
        sum[i] = out[i];
    }
    algorithm_5(sum, f, s, 0);
    for (uint16_t i = 0; i < DEGREE; i++) {
        out[i] = (uint8_t)sum[i];
    }
}
