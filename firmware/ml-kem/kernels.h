#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

/* The arithmetic of ML-KEM. The chip links ntt.s, product.s, coefficients.s and noise.s, and the
 * host links portable.c. The two agree modulo q and keep the same bounds.
 * Timing: independent of every value, but for the block of mlkem_add_sampled_product. */

#include "ml-kem/params.h"
#include <stdbool.h>
#include <stdint.h>

/* A coefficient stands for its residue modulo q, and is reduced only where a bound needs it.
 * `bytes` lets a polynomial be encoded, or expanded from noise, in its own storage. */
typedef union {
    int16_t at[MLKEM_N];
    uint8_t bytes[2 * MLKEM_N];
} poly;

/* A constant c in the form that multiplies fastest: 2^8 c mod q, then 2^16 c mod q. */
typedef uint32_t mlkem_factor;
#define MLKEM_FACTOR(c) (((uint32_t)(c) << 8) % MLKEM_Q | ((uint32_t)(c) << 16) % MLKEM_Q << 16)

/* f = NTT(f). FIPS 203, Algorithm 9.
 * Needs:  |f| <= q.
 * Gives:  |f| < 31,900; or < 27,200, if it was at most 3. */
void mlkem_ntt(poly *f);

/* f = 128 NTT^-1(f). Algorithm 10 without its last line, which callers fold into mlkem_scale.
 * Needs:  |f| <= 8,000.
 * Gives:  |f| < 12,000. */
void mlkem_inverse_ntt(poly *f);

/* sum += a ∘ b / 2^16, where a is encoded at 12 bits. Algorithms 11 and 12.
 * Needs:  b in [0, q); room in sum. a may be anywhere in [0, 4096).
 * Gives:  each coefficient of sum moves by less than 2,400. */
void mlkem_add_packed_product(poly *sum, const poly *b, const uint8_t a[MLKEM_POLY_BYTES]);

/* How far a matrix entry has come. Starts as zeros. */
typedef struct {
    uint8_t pairs;   /* multiplied in so far; the entry is complete at 128 */
    uint8_t holding; /* 1 if `held` is waiting for the other coefficient of its pair */
    uint16_t held;
} mlkem_sampling;

#define MLKEM_BLOCK_BYTES 168

/* As mlkem_add_packed_product, for as much of a as one block of SHAKE128 gives: its 12-bit values
 * below q (Algorithm 7). Needs fewer than 128 pairs so far. The block must be public. */
void mlkem_add_sampled_product(poly *sum, const poly *b, const uint8_t block[MLKEM_BLOCK_BYTES],
                               mlkem_sampling *progress);

/* f = f mod q, in [0, q). Needs |f| <= 32,000. */
void mlkem_reduce(poly *f);

/* f = c f mod q, in [0, q), for any f. */
void mlkem_scale(poly *f, mlkem_factor c);

/* The low d bits of f become Compress_d(f), Eq. (4.7), for any f. The other bits are arbitrary.
 * Needs:  `power` is the factor 2^d, with d <= 10. */
void mlkem_compress(poly *f, mlkem_factor power);

/* Algorithm 8 reads 64 η bytes. */
#define MLKEM_NOISE3_BYTES 192
#define MLKEM_NOISE2_BYTES 128

/* f = the noise of η = 3 that the last 192 bytes of f itself give. */
void mlkem_expand_noise3(poly *f);

/* f += the noise of η = 2 that `bytes` give. */
void mlkem_add_noise2(poly *f, const uint8_t bytes[MLKEM_NOISE2_BYTES]);

#endif
