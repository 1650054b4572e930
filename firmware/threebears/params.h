#ifndef BEARS_PARAMS_H
#define BEARS_PARAMS_H

/* The build chooses the scheme:
 *   BEARS_DIMENSION  d: 2 (BabyBear), 3 (MamaBear) or 4 (PapaBear)
 *   BEARS_VARIANCE   128 times the variance of a noise digit, 1 to 128
 *   BEARS_CCA        1 to check capsules by encapsulating again, 0 for the ephemeral schemes */
#if !defined(BEARS_DIMENSION) || !defined(BEARS_VARIANCE) || !defined(BEARS_CCA)
#error "Define BEARS_DIMENSION, BEARS_VARIANCE and BEARS_CCA"
#endif

#define BEARS_DIGIT_BITS 10
#define BEARS_DIGITS 312
#define BEARS_HALF_BYTES 195
#define BEARS_ELEMENT_BYTES (2 * BEARS_HALF_BYTES)

#define BEARS_PRIVATE_KEY_BYTES 40
#define BEARS_MATRIX_SEED_BYTES 24
#define BEARS_COINS_BYTES 32
#define BEARS_MESSAGE_BYTES 32
#define BEARS_SECRET_BYTES 32

/* The capsule ends with one nibble for each bit of the message and of its Melas check bits. */
#ifndef BEARS_CHECK_BITS
#define BEARS_CHECK_BITS 18 /* or 0, to leave the code out */
#endif
#define BEARS_NIBBLE_BITS 4
#define BEARS_NIBBLES (8 * BEARS_MESSAGE_BYTES + BEARS_CHECK_BITS)
#define BEARS_NIBBLE_BYTES (BEARS_NIBBLES / 2)

#define BEARS_VECTOR_BYTES (BEARS_DIMENSION * BEARS_ELEMENT_BYTES)
#define BEARS_PUBLIC_KEY_BYTES (BEARS_MATRIX_SEED_BYTES + BEARS_VECTOR_BYTES)
#define BEARS_CAPSULE_BYTES (BEARS_VECTOR_BYTES + BEARS_NIBBLE_BYTES)

/* A capsule's noise comes from the matrix seed and the coins. */
#define CAPSULE_SEED_BYTES (BEARS_MATRIX_SEED_BYTES + BEARS_COINS_BYTES)

/* A seed's noise elements: the secret vector, then its d errors, then the error of C. */
#define ERROR_INDEX(i) (BEARS_DIMENSION + (i))
#define SHARED_ERROR_INDEX (2 * BEARS_DIMENSION)

#endif
