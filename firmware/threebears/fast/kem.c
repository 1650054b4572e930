/* The KEM of the fast images. Names are those of ../kem.c: A = M a + e and B = Mᵀ b + e'.
 * Secret vectors stay as windows of digits, and each sum of products is reduced once. */
#include "threebears/kem.h"

#include "common/constant_time.h"
#include "common/probe.h"
#include "threebears/fast/expand.h"
#include "threebears/fast/nibbles.h"
#include "threebears/hash.h"
#include <stdbool.h>
#include <string.h>

/* What a capsule's noise and its secret both come from. */
typedef struct {
    uint8_t matrix_seed[BEARS_MATRIX_SEED_BYTES];
    uint8_t word[MELAS_WORD_BYTES]; /* the coins or the message, and room for check bits */
} capsule_seed;

typedef struct {
    product_sum sum;
    wide_element operand;
} workspace;

static inline noise_source key_noise(const uint8_t *sk) {
    return (noise_source){sk, BEARS_PRIVATE_KEY_BYTES, PURPOSE_KEYGEN};
}

static inline noise_source capsule_noise(const capsule_seed *seed) {
    return (noise_source){(const uint8_t *)seed, CAPSULE_SEED_BYTES, PURPOSE_ENCAPS};
}

static void derive_matrix_seed(uint8_t *matrix_seed, const uint8_t *sk) {
    bears_hash(matrix_seed, BEARS_MATRIX_SEED_BYTES, PURPOSE_KEYGEN, sk, BEARS_PRIVATE_KEY_BYTES,
               NULL, 0);
}

static inline void hash_capsule_seed(uint8_t out[BEARS_SECRET_BYTES], const capsule_seed *seed) {
    bears_hash(out, BEARS_SECRET_BYTES, PURPOSE_ENCAPS, (const uint8_t *)seed, CAPSULE_SEED_BYTES,
               NULL, 0);
}

static void expand_secret(noise_windows v[BEARS_DIMENSION], const noise_source *source) {
    for (uint8_t j = 0; j < BEARS_DIMENSION; j++) {
        expand_noise_windows(&v[j], source, j);
    }
}

static void start_from_operand(workspace *w) {
    sum_clear(&w->sum);
    sum_add(&w->sum, &w->operand);
}

/* out = the operand + row i of M, or of its transpose, times v. `out` may be the operand. */
static void encode_row(uint8_t out[BEARS_ELEMENT_BYTES], const uint8_t *matrix_seed, uint8_t i,
                       bool transpose, const noise_windows v[BEARS_DIMENSION], workspace *w) {
    start_from_operand(w);
    for (uint8_t j = 0; j < BEARS_DIMENSION; j++) {
        expand_matrix_entry(&w->operand, matrix_seed, transpose ? j : i, transpose ? i : j);
        add_noise_product(&w->sum, &w->operand, &v[j]);
    }
    sum_reduce(out, &w->sum);
}

/* Samples v, then out = M v + error or Mᵀ v + error: the vector of a public key or a capsule. */
static void encode_vector(uint8_t out[BEARS_VECTOR_BYTES], const uint8_t *matrix_seed,
                          bool transpose, const noise_source *source,
                          noise_windows v[BEARS_DIMENSION], workspace *w) {
    expand_secret(v, source);
    for (uint8_t i = 0; i < BEARS_DIMENSION; i++) {
        expand_noise_element(&w->operand, source, ERROR_INDEX(i));
        encode_row(out + i * BEARS_ELEMENT_BYTES, matrix_seed, i, transpose, v, w);
    }
}

/* The operand = the sum + the inner product of the other side's vector and v, reduced. */
static void finish_inner_product(const uint8_t encoded[BEARS_VECTOR_BYTES],
                                 const noise_windows v[BEARS_DIMENSION], workspace *w) {
    for (uint8_t j = 0; j < BEARS_DIMENSION; j++) {
        wide_decode(&w->operand, encoded + j * BEARS_ELEMENT_BYTES);
        add_noise_product(&w->sum, &w->operand, &v[j]);
    }
    sum_reduce(w->operand.bytes, &w->sum);
}

int bears_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    const noise_source source = key_noise(sk);
    noise_windows a[BEARS_DIMENSION];
    workspace w;

    memcpy(sk, coins, BEARS_PRIVATE_KEY_BYTES);
    derive_matrix_seed(pk, sk);
    encode_vector(pk + BEARS_MATRIX_SEED_BYTES, pk, false, &source, a, &w);
    return 0;
}

int bears_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    capsule_seed seed;
    const noise_source source = capsule_noise(&seed);
    noise_windows b[BEARS_DIMENSION];
    workspace w;

    memcpy(seed.matrix_seed, pk, BEARS_MATRIX_SEED_BYTES);
    memcpy(seed.word, coins, BEARS_COINS_BYTES);
    encode_vector(ct, pk, true, &source, b, &w);

    expand_noise_element(&w.operand, &source, SHARED_ERROR_INDEX);
    start_from_operand(&w);
    finish_inner_product(pk + BEARS_MATRIX_SEED_BYTES, b, &w);

#if !BEARS_CCA
    hash_capsule_seed(seed.word, &seed);
#endif
    melas_encode(seed.word);
    PROBE_BUFFER("word-sent", "word", seed.word, MELAS_WORD_BYTES);
    nibbles_hide(ct + BEARS_VECTOR_BYTES, w.operand.bytes, seed.word);
    hash_capsule_seed(ss, &seed);
    return 0;
}

#if BEARS_CCA

static void negate(noise_windows *s) {
    for (uint8_t k = 0; k < NOISE_WINDOWS; k++) {
        s->entries[k] = NOISE_ENTRIES - 1 - s->entries[k];
    }
}

/* Makes the capsule for the seed's message again, and gives zero if and only if it is `ct`.
 * Needs: the operand is aᵀ B, from decryption. Destroys a.
 *
 * The public key is not at hand. But if B is right, Aᵀ b = aᵀ B + eᵀ b − aᵀ e'; and if B is wrong,
 * the capsule is rejected whatever that gives. */
static uint8_t capsule_difference(const uint8_t *ct, capsule_seed *seed, const noise_source *key,
                                  noise_windows a[BEARS_DIMENSION], workspace *w) {
    const noise_source source = capsule_noise(seed);
    noise_windows b[BEARS_DIMENSION];
    wide_element c;
    uint8_t difference = 0;

    wide_decode(&c, w->operand.bytes);
    expand_secret(b, &source);
    for (uint8_t i = 0; i < BEARS_DIMENSION; i++) {
        sum_clear(&w->sum);
        sum_add(&w->sum, &c);
        if (i == 0) {
            expand_noise_element(&w->operand, &source, SHARED_ERROR_INDEX);
            sum_add(&w->sum, &w->operand);
        }
        expand_noise_element(&w->operand, key, ERROR_INDEX(i));
        add_noise_product(&w->sum, &w->operand, &b[i]);
        expand_noise_element(&w->operand, &source, ERROR_INDEX(i));
        negate(&a[i]);
        add_noise_product(&w->sum, &w->operand, &a[i]);
        sum_reduce(c.bytes, &w->sum);

        encode_row(w->operand.bytes, seed->matrix_seed, i, true, b, w);
        difference |= encoded_difference(w->operand.bytes, ct + i * BEARS_ELEMENT_BYTES);
    }

    melas_encode(seed->word);
    nibbles_hide(w->operand.bytes, c.bytes, seed->word);
    return difference |
           ct_difference(w->operand.bytes, ct + BEARS_VECTOR_BYTES, BEARS_NIBBLE_BYTES);
}

/* The capsule's secret, or implicit rejection's. Both hashes are taken as far as their last
 * permutation, and a mask chooses the state that goes through it. That saves the other's.
 * Not inlined, so that its sponges take stack that the products have left. */
__attribute__((noinline)) static void choose_secret(uint8_t *ss, uint8_t rejected,
                                                    const capsule_seed *seed, const uint8_t *ct,
                                                    const uint8_t *sk) {
    const uint8_t suffix = 0xff;
    uint8_t key[BEARS_PRIVATE_KEY_BYTES];
    sponge chosen, rejection;

    bears_hash(key, sizeof key, PURPOSE_KEYGEN, sk, BEARS_PRIVATE_KEY_BYTES, &suffix, 1);
    bears_hash_start(&rejection, PURPOSE_REJECT, key, sizeof key, ct, BEARS_CAPSULE_BYTES);
    bears_hash_start(&chosen, PURPOSE_ENCAPS, (const uint8_t *)seed, CAPSULE_SEED_BYTES, NULL, 0);
    ct_copy_if(rejected, chosen.state, rejection.state, KECCAK_STATE_BYTES);
    sponge_squeeze(&chosen, ss, BEARS_SECRET_BYTES);
}

#endif

int bears_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const noise_source key = key_noise(sk);
    capsule_seed seed;
    noise_windows a[BEARS_DIMENSION];
    workspace w;

    expand_secret(a, &key);
    sum_clear(&w.sum);
    finish_inner_product(ct, a, &w);
    nibbles_recover(seed.word, w.operand.bytes, ct + BEARS_VECTOR_BYTES);
    PROBE_BUFFER("word-received", "word", seed.word, MELAS_WORD_BYTES);
    melas_correct(seed.word);
    PROBE_BUFFER("word-corrected", "message", seed.word, BEARS_MESSAGE_BYTES);
    derive_matrix_seed(seed.matrix_seed, sk);

#if BEARS_CCA
    const uint8_t rejected = (uint8_t)~ct_mask_if_zero(capsule_difference(ct, &seed, &key, a, &w));
    PROBE_SCALAR("verdict", "rejected", rejected);
    choose_secret(ss, rejected, &seed, ct, sk);
#else
    hash_capsule_seed(ss, &seed);
#endif
    return 0;
}
