/* Names follow the scheme: the key's secret vector is a and its noise e, so A = M a + e.
 * The capsule's are b and e', so B = Mᵀ b + e'. Both sides then come near C = bᵀ M a. */
#include "threebears/kem.h"

#include "common/constant_time.h"
#include "common/probe.h"
#include "threebears/hash.h"
#include "threebears/rounding.h"
#include "threebears/schedule.h"
#include <string.h>

static inline noise_source key_noise(const uint8_t *sk) {
    return (noise_source){sk, BEARS_PRIVATE_KEY_BYTES, PURPOSE_KEYGEN};
}

/* Fills `seed` with the matrix seed and the coins, from which a capsule's noise comes. */
static inline noise_source capsule_noise(uint8_t seed[CAPSULE_SEED_BYTES],
                                         const uint8_t *matrix_seed, const uint8_t *coins) {
    memcpy(seed, matrix_seed, BEARS_MATRIX_SEED_BYTES);
    memcpy(seed + BEARS_MATRIX_SEED_BYTES, coins, BEARS_COINS_BYTES);
    return (noise_source){seed, CAPSULE_SEED_BYTES, PURPOSE_ENCAPS};
}

/* sum += row i of M, or of its transpose, times v. Here and below, `operand` is scratch.
 * Takes v's entry i last and returns it, so that a caller who needs it need not sample it again. */
static const element *add_row_product(element *sum, const uint8_t *matrix_seed, uint8_t i,
                                      bool transpose, const secret_vector *v, element *operand) {
    const element *entry;
    uint8_t j = i;
    do {
        j = j + 1 < BEARS_DIMENSION ? j + 1 : 0;
        sample_matrix_entry(operand, matrix_seed, transpose ? j : i, transpose ? i : j);
        entry = secret_vector_entry(v, j);
        element_mac(sum, operand, entry);
    } while (j != i);
    return entry;
}

/* out = M v + error, or Mᵀ v + error: the vector of a public key or of a capsule. */
static void encode_noisy_product(uint8_t out[BEARS_VECTOR_BYTES], const uint8_t *matrix_seed,
                                 bool transpose, const secret_vector *v, element *sum,
                                 element *operand) {
    for (uint8_t i = 0; i < BEARS_DIMENSION; i++) {
        sample_noise(sum, &v->source, ERROR_INDEX(i));
        add_row_product(sum, matrix_seed, i, transpose, v, operand);
        element_reduce(sum);
        element_encode(out + i * BEARS_ELEMENT_BYTES, sum);
    }
}

/* sum += the inner product of the other side's vector and v, reduced. */
static void add_inner_product(element *sum, const uint8_t encoded[BEARS_VECTOR_BYTES],
                              const secret_vector *v, element *operand) {
    for (uint8_t j = 0; j < BEARS_DIMENSION; j++) {
        element_decode(operand, encoded + j * BEARS_ELEMENT_BYTES);
        element_mac(sum, operand, secret_vector_entry(v, j));
    }
    element_reduce(sum);
}

static void derive_matrix_seed(uint8_t *matrix_seed, const uint8_t *sk) {
    bears_hash(matrix_seed, BEARS_MATRIX_SEED_BYTES, PURPOSE_KEYGEN, sk, BEARS_PRIVATE_KEY_BYTES,
               NULL, 0);
}

static void derive_secret(uint8_t *ss, const uint8_t *matrix_seed, const uint8_t *message) {
    bears_hash(ss, BEARS_SECRET_BYTES, PURPOSE_ENCAPS, matrix_seed, BEARS_MATRIX_SEED_BYTES,
               message, BEARS_MESSAGE_BYTES);
}

int bears_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    secret_vector a;
    element slots[SECRET_SLOTS(1)];
    element sum;
    element operand;

    memcpy(sk, coins, BEARS_PRIVATE_KEY_BYTES);
    derive_matrix_seed(pk, sk);
    secret_vector_init(&a, key_noise(sk), slots, true);
    encode_noisy_product(pk + BEARS_MATRIX_SEED_BYTES, pk, false, &a, &sum, &operand);
    return 0;
}

int bears_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    uint8_t seed[CAPSULE_SEED_BYTES];
    uint8_t word[MELAS_WORD_BYTES];
    secret_vector b;
    element slots[SECRET_SLOTS(1)];
    element sum;
    element operand;

    secret_vector_init(&b, capsule_noise(seed, pk, coins), slots, true);
    encode_noisy_product(ct, pk, true, &b, &sum, &operand);

    sample_noise(&sum, &b.source, SHARED_ERROR_INDEX);
    add_inner_product(&sum, pk + BEARS_MATRIX_SEED_BYTES, &b, &operand);

#if BEARS_CCA
    /* The receiver needs the coins themselves, to make the capsule again. */
    memcpy(word, coins, BEARS_MESSAGE_BYTES);
#else
    bears_hash(word, BEARS_MESSAGE_BYTES, PURPOSE_ENCAPS, seed, sizeof seed, NULL, 0);
#endif
    melas_encode(word);
    PROBE_BUFFER("word-sent", "word", word, MELAS_WORD_BYTES);
    for (uint8_t i = 0; i < BEARS_NIBBLE_BYTES; i++) {
        ct[BEARS_VECTOR_BYTES + i] = rounding_hide(&sum, word, i);
    }
    derive_secret(ss, pk, word);
    return 0;
}

#if BEARS_CCA

/* Makes the capsule for `word`'s message again, comparing each part with `ct` as it appears.
 * Gives zero if and only if all of it is the same.
 *
 * The public key is not at hand, but Aᵀ b = eᵀ b + aᵀ (Mᵀ b), and Mᵀ b is needed for B anyway.
 * That takes d² + 2d MACs in place of 2d² + d, and expands M once. */
static uint8_t capsule_difference(const uint8_t *ct, const uint8_t *matrix_seed,
                                  uint8_t word[MELAS_WORD_BYTES], const secret_vector *a,
                                  element *c, element *operand) {
    uint8_t seed[CAPSULE_SEED_BYTES];
    secret_vector b;
    element row;
    uint8_t difference = 0;

    secret_vector_init(&b, capsule_noise(seed, matrix_seed, word), slots_after(a), true);
    sample_noise(c, &b.source, SHARED_ERROR_INDEX);

    for (uint8_t i = 0; i < BEARS_DIMENSION; i++) {
        memset(&row, 0, sizeof row);
        const element *b_i = add_row_product(&row, matrix_seed, i, true, &b, operand);
        element_reduce(&row);

        sample_noise(operand, &a->source, ERROR_INDEX(i));
        element_mac(c, operand, b_i);
        element_mac(c, &row, secret_vector_entry(a, i));

        sample_noise(operand, &b.source, ERROR_INDEX(i));
        element_add(&row, operand);
        element_reduce(&row);
        difference |= element_difference(&row, ct + i * BEARS_ELEMENT_BYTES);
    }

    element_reduce(c);
    melas_encode(word);
    for (uint8_t i = 0; i < BEARS_NIBBLE_BYTES; i++) {
        difference |= ct[BEARS_VECTOR_BYTES + i] ^ rounding_hide(c, word, i);
    }
    return difference;
}

/* Implicit rejection: a bad capsule gives a secret that only the key's owner can compute, and no
 * error that an attacker could learn from. It is always computed, so the time tells nothing. */
static void replace_secret_if(uint8_t rejected, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const uint8_t suffix = 0xff;
    uint8_t hash[BEARS_PRIVATE_KEY_BYTES];
    bears_hash(hash, sizeof hash, PURPOSE_KEYGEN, sk, BEARS_PRIVATE_KEY_BYTES, &suffix, 1);
    bears_hash(hash, BEARS_SECRET_BYTES, PURPOSE_REJECT, hash, sizeof hash, ct,
               BEARS_CAPSULE_BYTES);
    ct_copy_if(rejected, ss, hash, BEARS_SECRET_BYTES);
}

#endif

int bears_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t matrix_seed[BEARS_MATRIX_SEED_BYTES];
    uint8_t word[MELAS_WORD_BYTES];
    secret_vector a;
    element
        slots[SECRET_SLOTS(BEARS_CCA ? 2 : 0)]; /* without the check, a is used once and b never */
    element c;
    element operand;

    secret_vector_init(&a, key_noise(sk), slots, BEARS_CCA);
    memset(&c, 0, sizeof c);
    add_inner_product(&c, ct, &a, &operand);
    rounding_recover(word, &c, ct + BEARS_VECTOR_BYTES);
    PROBE_BUFFER("word-received", "word", word, MELAS_WORD_BYTES);
    melas_correct(word);
    PROBE_BUFFER("word-corrected", "message", word, BEARS_MESSAGE_BYTES);

    derive_matrix_seed(matrix_seed, sk);
    derive_secret(ss, matrix_seed, word);

#if BEARS_CCA
    const uint8_t difference = capsule_difference(ct, matrix_seed, word, &a, &c, &operand);
    const uint8_t rejected = (uint8_t)~ct_mask_if_zero(difference);
    PROBE_SCALAR("verdict", "rejected", rejected);
    replace_secret_if(rejected, ss, ct, sk);
#endif
    return 0;
}
