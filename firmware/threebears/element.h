#ifndef BEARS_ELEMENT_H
#define BEARS_ELEMENT_H

#include "threebears/mac/mac.h"
#include "threebears/params.h"

/* An integer modulo N = λ² − λ − 1, where λ = 2^1560, in aligned form and in [0, 2N).
 * "Reduced" means in [0, N). No function's timing depends on a value. */
typedef struct {
    uint8_t bytes[BEARS_ALIGNED_BYTES];
} element;

#define ELEMENT_PAD 195   /* always zero */
#define ELEMENT_HIGH 196  /* where H starts */
#define ELEMENT_CARRY 391 /* bit 3120 */

/* Any 390 bytes are below 2N, so a non-canonical element needs no special care. */
void element_decode(element *e, const uint8_t in[BEARS_ELEMENT_BYTES]);

/* Needs: e reduced. */
void element_encode(uint8_t out[BEARS_ELEMENT_BYTES], const element *e);

/* Zero if and only if the reduced e encodes to `encoded`. */
uint8_t element_difference(const element *e, const uint8_t encoded[BEARS_ELEMENT_BYTES]);

void element_reduce(element *e);

/* e = (e + count * (λ + 1)) mod λ², ignoring and then clearing e's carry byte.
 * As λ + 1 = λ² − N, a count of 1 subtracts N and a count of −1 adds it. */
void element_wrap(element *e, int8_t count);

/* r = r + a. Needs: both reduced. */
void element_add(element *r, const element *a);

/* r = r + a ⋆ b. Needs: r is neither a nor b. */
static inline void element_mac(element *r, const element *a, const element *b) {
    bears_mac(r->bytes, a->bytes, b->bytes);
}

#endif
