#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

/* The arithmetic of ML-KEM. AVR links the .s files here, the host links portable.c and
 * portable-pieces.c, and a Cortex-M4 has m4/ in place of portable.c. They agree modulo q and keep
 * the same bounds. Timing: independent of every value, but for the block of
 * mlkem_add_sampled_product. */

#include "common/wide-words.h"
#include "ml-kem/params.h"
#include <stdbool.h>
#include <stdint.h>

/* A coefficient stands for its residue modulo q, and is reduced only where a bound needs it.
 * `bytes` lets a polynomial be encoded, or expanded from noise, in its own storage. */
typedef union {
    WORD_ALIGNED int16_t at[MLKEM_N];
    uint8_t bytes[2 * MLKEM_N];
} poly;

/* The operand of a product, with its coefficients in [0, q). MLKEM_PACKED_OPERANDS keeps them at
 * 12 bits, which saves 128 bytes for each polynomial of a vector. Define it for product.s too. */
#ifdef MLKEM_PACKED_OPERANDS
typedef struct {
    uint8_t bytes[MLKEM_POLY_BYTES];
} mlkem_operand;
#else
typedef poly mlkem_operand;
#endif

/* The most that a coefficient's magnitude can be, going into or coming out of each kernel. */
#define MLKEM_NTT_TAKES MLKEM_Q
#define MLKEM_NTT_GIVES 31900L
#define MLKEM_NTT_OF_NOISE_GIVES 27200L
#define MLKEM_INVERSE_NTT_TAKES 8000L
#define MLKEM_INVERSE_NTT_GIVES 13320L
#define MLKEM_PRODUCT_ADDS 2400L
#define MLKEM_REDUCE_TAKES 32000L

/* A constant c in the form that multiplies fastest: 2^8 c mod q, then 2^16 c mod q. */
typedef uint32_t mlkem_factor;
#define MLKEM_FACTOR(c) (((uint32_t)(c) << 8) % MLKEM_Q | ((uint32_t)(c) << 16) % MLKEM_Q << 16)

/* A product comes out divided by 2^16, and the inverse NTT multiplied by 128. Scaling once by one
 * of these cancels the first, or both. */
#define MLKEM_FOR_PRODUCT MLKEM_FACTOR(65536ul % MLKEM_Q)
#define MLKEM_FOR_PRODUCT_AND_INVERSE MLKEM_FACTOR(65536ul / 128)

/* f = NTT(f). FIPS 203, Algorithm 9. Noise, which is at most 3, has a lower bound of its own. */
void mlkem_ntt(poly *f);

/* f = 128 NTT^-1(f). Algorithm 10 without its last line, which callers fold into mlkem_scale. */
void mlkem_inverse_ntt(poly *f);

/* sum += a ∘ b / 2^16, where a is encoded at 12 bits. Algorithms 11 and 12.
 * Needs:  room in sum. a may be anywhere in [0, 4096). */
void mlkem_add_packed_product(poly *sum, const mlkem_operand *b, const uint8_t a[MLKEM_POLY_BYTES]);

/* How far a matrix entry has come. Starts as zeros. */
typedef struct {
    uint8_t pairs;   /* multiplied in so far; the entry is complete at 128 */
    uint8_t holding; /* 1 if `held` is waiting for the other coefficient of its pair */
    uint16_t held;
} mlkem_sampling;

#define MLKEM_BLOCK_BYTES 168

/* As mlkem_add_packed_product, for as much of a as one block of SHAKE128 gives: its 12-bit values
 * below q (Algorithm 7). Needs fewer than 128 pairs so far. The block must be public. */
void mlkem_add_sampled_product(poly *sum, const mlkem_operand *b,
                               const uint8_t block[MLKEM_BLOCK_BYTES], mlkem_sampling *progress);

/* f = f mod q, in [0, q). */
void mlkem_reduce(poly *f);

/* f = c f mod q, in [0, q), for any f. */
void mlkem_scale(poly *f, mlkem_factor c);

/* The low d bits of f become Compress_d(f), Eq. (4.7), for any f. The other bits are arbitrary.
 * Needs:  `power` is the factor 2^d, with d <= 10, or d <= 11 for the slightly slower wide form. */
void mlkem_compress(poly *f, mlkem_factor power);
void mlkem_compress_wide(poly *f, mlkem_factor power);

/* Algorithm 8 reads 64 η bytes. */
#define MLKEM_NOISE3_BYTES 192
#define MLKEM_NOISE2_BYTES 128

/* f = the noise of η = 3 that the last 192 bytes of f itself give. */
void mlkem_expand_noise3(poly *f);

/* f += the noise of η = 2 that `bytes` give. */
void mlkem_add_noise2(poly *f, const uint8_t bytes[MLKEM_NOISE2_BYTES]);

/* ---- For stream.c, which has no room for a second polynomial ---- */

/* An eighth of a polynomial in the NTT domain. Piece p is its coefficients from 32 p on. */
#define MLKEM_PIECES 8
#define MLKEM_PIECE_N (MLKEM_N / MLKEM_PIECES)
#define MLKEM_PIECE_BYTES (MLKEM_POLY_BYTES / MLKEM_PIECES)
typedef union {
    int16_t at[MLKEM_PIECE_N];
    uint8_t bytes[2 * MLKEM_PIECE_N];
} mlkem_piece;

/* Noise at 3 bits a coefficient, as 8 rows of 32. Column n is a little-endian number of 24 bits,
 * whose bits from 3 t on are coefficient 32 t + n, plus 4. */
typedef struct {
    uint8_t columns[MLKEM_PIECE_N][3];
} mlkem_noise;

/* Each column loses its lowest 3 bits, and gains at the top the next coefficient that `bytes` give
 * by Algorithm 8, with η = 2 or 3. Eight calls fill all the rows. */
void mlkem_shift_in_noise2(mlkem_noise *f, const uint8_t bytes[MLKEM_NOISE2_BYTES / MLKEM_PIECES]);
void mlkem_shift_in_noise3(mlkem_noise *f, const uint8_t bytes[MLKEM_NOISE3_BYTES / MLKEM_PIECES]);

/* out = piece p of NTT(f), in [0, q). */
void mlkem_transform_piece(mlkem_piece *out, const mlkem_noise *f, uint8_t p);

/* a = a ∘ b / 2^16, where both are piece p of a polynomial. All three are in [0, q). */
void mlkem_multiply_piece(mlkem_piece *a, const mlkem_piece *b, uint8_t p);

/* sum = sum + a mod q, where sum is encoded at 12 bits. All three are in [0, q). */
void mlkem_add_piece(uint8_t sum[MLKEM_PIECE_BYTES], const mlkem_piece *a);

#endif
