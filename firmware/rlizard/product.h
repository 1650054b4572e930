#ifndef RLIZARD_PRODUCT_H
#define RLIZARD_PRODUCT_H

#include "rlizard/params.h"

/* The three products of a polynomial and a sparse secret. An image links one of two backends:
 *   product-ct.c    its timing is independent of all values
 *   product-alg5.c  the RLizard paper's Algorithm 5, whose timing reveals the secret
 * Needs:  exponents below 2048. They may repeat. */

/* b = b − a s (mod 1024), for the two polynomials of a public key. */
void subtract_key_product(uint8_t *pk, const sparse *s);

/* out = f r / 4, rounded (mod 256), for the key polynomial f at `address` in EEPROM. */
void rounded_key_product(uint8_t out[DEGREE], uint16_t address, const sparse *r);

/* out = out + c1 s (mod 256). */
void add_capsule_product(uint8_t out[DEGREE], const uint8_t c1[DEGREE], const sparse *s);

#endif
