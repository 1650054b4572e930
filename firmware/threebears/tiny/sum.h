#ifndef TINY_SUM_H
#define TINY_SUM_H

#include "threebears/tiny/stream.h"

/* An integer modulo N: 390 bytes plus top * λ². With its excess apart, a sum can grow in the very
 * place that it has in a key or capsule, and this record may lie in any buffer.
 * No function's timing depends on a value. */
typedef struct __attribute__((packed, may_alias)) {
    uint8_t *bytes;
    int8_t top; /* within ±8 */
} tiny_sum;

/* sum = 0, kept in `bytes`. */
void tiny_clear(tiny_sum *sum, uint8_t bytes[BEARS_ELEMENT_BYTES]);

/* sum += the stream. Needs: a stream of noise. */
void tiny_add_noise(tiny_sum *sum, workspace *w);

/* sum += the stream ⋆ the packed noise, which is unchanged. The stream may be any 390 bytes,
 * or, if BEARS_CCA, noise. */
void tiny_mac(tiny_sum *sum, workspace *w);

/* Brings the sum into [0, N), where its bytes are its encoding. */
void tiny_reduce(tiny_sum *sum);

#endif
