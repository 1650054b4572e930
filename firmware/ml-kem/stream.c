/* Names follow FIPS 203, as in pke.c. docs/designs/streaming.md says why each step that departs
 * from the standard's order gives the standard's result.
 *
 * RAM holds one sum, at 12 bits a coefficient. A vector is never held: each of its polynomials is
 * drawn again from its seed when it is needed, kept at 3 bits, and transformed a piece at a time.
 */
#include "ml-kem/stream.h"

#include "common/constant_time.h"
#include "common/frames.h"
#include "common/probe.h"
#include "ml-kem/encode.h"
#include "ml-kem/hash.h"
#include "ml-kem/sample.h"
#include <string.h>

#define KEY_Z MLKEM_SEED_BYTES
#define KEY_HASH (2 * MLKEM_SEED_BYTES)

#define PAIRS_IN_PIECE (MLKEM_PIECE_N / 2)

/* Every part of a key or capsule is a multiple of this. */
#define PORTION_BYTES 32

/* As MLKEM_FOR_PRODUCT_AND_INVERSE, after two products. */
#define FOR_TWO_PRODUCTS_AND_INVERSE MLKEM_FACTOR(65536ul / 128 * 65536 % MLKEM_Q)

/* Modulo q, 2^-16 is 169. Modulo 2^16, -1 / q is 3327. */
#define INVERSE_OF_2_TO_16 169ul
#define MINUS_INVERSE_OF_Q 3327u

_Static_assert(INVERSE_OF_2_TO_16 * 65536 == (uint32_t)MINUS_INVERSE_OF_Q * MLKEM_Q + 1,
               "an inverse is wrong");
_Static_assert(MLKEM_ETA1 <= 3, "the noise does not fit in 3 bits");
_Static_assert(MLKEM_Q <= MLKEM_INVERSE_NTT_TAKES, "a scaled sum is too large for the inverse");
_Static_assert(MLKEM_NTT_GIVES <= MLKEM_REDUCE_TAKES, "the NTT of u cannot be reduced");
_Static_assert(MLKEM_PIECE_BYTES <= MLKEM_STREAM_CHUNK_BYTES, "a piece is read at once");

/* A packed polynomial and two pieces fill just the room of a whole one. */
typedef union {
    poly whole;
    struct {
        uint8_t packed[MLKEM_POLY_BYTES];
        mlkem_piece a, b;
    };
} workspace;

_Static_assert(sizeof(workspace) == sizeof(poly), "the pieces need room of their own");

/* Where output goes: to a callback, into a hash, or both. */
typedef struct {
    microkem_write *write;
    void *context;
    fips202 *hash;
} sink;

NO_FRAME bool send(const sink *to, const uint8_t *bytes, uint16_t count) {
    if (to->hash) {
        fips202_absorb(to->hash, bytes, count);
    }
    for (; to->write && count > 0; count -= PORTION_BYTES, bytes += PORTION_BYTES) {
        if (to->write(to->context, bytes, PORTION_BYTES) != 0) {
            return false;
        }
    }
    return true;
}

NO_FRAME uint8_t *piece_of(uint8_t packed[MLKEM_POLY_BYTES], uint8_t p) {
    return packed + p * MLKEM_PIECE_BYTES;
}

static int fail(uint8_t *secret, uint8_t bytes, int status) {
    memset(secret, 0, bytes);
    return status;
}

/* The key is t = A s + e. Taking e as the last term of that sum, times 1, lets one loop make it:
 * this adds f̂ ∘ Â[row, column] / 2^16 to the packed sum, where column k of Â is all ones. With a
 * second noise g, the term is also multiplied by ĝ / 2^16. */
static OWN_FRAME void add_term(workspace *w, const mlkem_noise *f, const mlkem_noise *g,
                               const uint8_t rho[MLKEM_SEED_BYTES], uint8_t row, uint8_t column) {
    fips202 entry;
    if (column < MLKEM_K) {
        mlkem_start_entry(&entry, rho, row, column);
    }
    for (uint8_t p = 0; p < MLKEM_PIECES; p++) {
        mlkem_transform_piece(&w->a, f, p);
        if (g) {
            mlkem_transform_piece(&w->b, g, p);
            mlkem_multiply_piece(&w->a, &w->b, p);
        }
        if (column < MLKEM_K) {
            mlkem_sample_piece(&w->b, &entry);
        } else {
            for (uint8_t n = 0; n < MLKEM_PIECE_N; n++) {
                w->b.at[n] = ~n & 1; /* each pair is 1 + 0 X */
            }
        }
        mlkem_multiply_piece(&w->a, &w->b, p);
        mlkem_add_piece(piece_of(w->packed, p), &w->a);
    }
}

/* The nonce of the noise that `column` of a row of t multiplies: s_column, or else e_row. */
NO_FRAME uint8_t key_nonce(uint8_t row, uint8_t column) {
    return column < MLKEM_K ? column : MLKEM_K + row;
}

NO_FRAME void unpack(poly *f, const uint8_t packed[MLKEM_POLY_BYTES], mlkem_factor c) {
    mlkem_decode_pairs(f->at, packed, MLKEM_N / 2);
    mlkem_scale(f, c);
}

NO_FRAME void derive_key_seeds(uint8_t rho[MLKEM_SEED_BYTES], uint8_t sigma[MLKEM_SEED_BYTES],
                               const uint8_t d[MLKEM_SEED_BYTES]) {
    const uint8_t rank = MLKEM_K;
    mlkem_derive_seeds(rho, sigma, d, &rank, 1);
    DECLARE_PUBLIC_BUFFER(rho, MLKEM_SEED_BYTES);
}

int mlkem_stream_keygen(microkem_write *pk, void *context, uint8_t key[MLKEM_STREAM_KEY_BYTES],
                        const uint8_t coins[2 * MLKEM_SEED_BYTES]) {
    uint8_t *sigma = key + KEY_HASH; /* until the hash is known */
    uint8_t rho[MLKEM_SEED_BYTES];
    mlkem_noise noise;
    workspace w;
    fips202 hash;
    const sink out = {pk, context, &hash};

    memmove(key, coins, KEY_HASH);
    derive_key_seeds(rho, sigma, key);
    fips202_start(&hash, SHA3_256_RATE);
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        memset(w.packed, 0, sizeof w.packed);
        for (uint8_t j = 0; j <= MLKEM_K; j++) {
            mlkem_sample_packed(&noise, sigma, key_nonce(i, j));
            add_term(&w, &noise, NULL, rho, i, j);
        }
        unpack(&w.whole, w.packed, MLKEM_FOR_PRODUCT);
        mlkem_encode_key(w.packed, &w.whole);
        if (!send(&out, w.packed, sizeof w.packed)) {
            return fail(key, MLKEM_STREAM_KEY_BYTES, MLKEM_CALLBACK_FAILED);
        }
    }
    if (!send(&out, rho, sizeof rho)) {
        return fail(key, MLKEM_STREAM_KEY_BYTES, MLKEM_CALLBACK_FAILED);
    }
    fips202_finish(&hash, SHA3_SUFFIX, MLKEM_SEED_BYTES);
    memcpy(key + KEY_HASH, hash.state, MLKEM_SEED_BYTES);
    return 0;
}

/* ---- Encryption ---- */

/* The whole = polynomial i of u = Aᵀ y + e1. `y` is room for one polynomial of that vector. */
NO_FRAME void make_u(workspace *w, mlkem_noise *y, const uint8_t rho[MLKEM_SEED_BYTES],
                     const uint8_t r[MLKEM_SEED_BYTES], uint8_t i) {
    memset(w->packed, 0, sizeof w->packed);
    for (uint8_t j = 0; j < MLKEM_K; j++) {
        mlkem_sample_packed(y, r, j);
        add_term(w, y, NULL, rho, j, i);
    }
    unpack(&w->whole, w->packed, MLKEM_FOR_PRODUCT_AND_INVERSE);
    mlkem_inverse_ntt(&w->whole);
    mlkem_add_error(&w->whole, r, MLKEM_K + i);
}

NO_FRAME bool send_u(const sink *to, workspace *w, mlkem_noise *y,
                     const uint8_t rho[MLKEM_SEED_BYTES], const uint8_t r[MLKEM_SEED_BYTES]) {
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        make_u(w, y, rho, r, i);
        mlkem_encode_u(w->whole.bytes, &w->whole);
        if (!send(to, w->whole.bytes, MLKEM_U_BYTES)) {
            return false;
        }
    }
    return true;
}

/* Sends v = tᵀ y + e2 + message, where the packed sum times c is t̂ᵀ ŷ / 128. */
NO_FRAME bool send_v(const sink *to, workspace *w, mlkem_factor c,
                     const uint8_t r[MLKEM_SEED_BYTES], const uint8_t message[MLKEM_SEED_BYTES]) {
    unpack(&w->whole, w->packed, c);
    mlkem_inverse_ntt(&w->whole);
    mlkem_add_error(&w->whole, r, 2 * MLKEM_K);
    mlkem_add_message(&w->whole, message);
    mlkem_encode_v(w->whole.bytes, &w->whole);
    return send(to, w->whole.bytes, MLKEM_V_BYTES);
}

/* Reads the whole public key once, for its hash, its matrix seed and its modulus check. */
static OWN_FRAME int examine_key(uint8_t hash[MLKEM_SEED_BYTES], uint8_t rho[MLKEM_SEED_BYTES],
                                 microkem_read *pk, void *context) {
    mlkem_piece t;
    fips202 s;
    fips202_start(&s, SHA3_256_RATE);
    for (uint16_t offset = 0; offset < MLKEM_VECTOR_BYTES; offset += MLKEM_PIECE_BYTES) {
        if (pk(context, offset, t.bytes, MLKEM_PIECE_BYTES) != 0) {
            return MLKEM_CALLBACK_FAILED;
        }
        fips202_absorb(&s, t.bytes, MLKEM_PIECE_BYTES);
        mlkem_decode_pairs(t.at, t.bytes, PAIRS_IN_PIECE);
        for (uint8_t n = 0; n < MLKEM_PIECE_N; n++) {
            if (t.at[n] >= MLKEM_Q) {
                return MLKEM_BAD_KEY;
            }
        }
    }
    if (pk(context, MLKEM_EK_RHO, rho, MLKEM_SEED_BYTES) != 0) {
        return MLKEM_CALLBACK_FAILED;
    }
    fips202_absorb(&s, rho, MLKEM_SEED_BYTES);
    fips202_finish(&s, SHA3_SUFFIX, MLKEM_SEED_BYTES);
    memcpy(hash, s.state, MLKEM_SEED_BYTES);
    return 0;
}

/* The packed sum = t̂ᵀ ŷ / 2^16, with t̂ read from the public key. */
NO_FRAME bool multiply_read_key(workspace *w, mlkem_noise *y, microkem_read *pk, void *context,
                                const uint8_t r[MLKEM_SEED_BYTES]) {
    uint16_t offset = 0;
    memset(w->packed, 0, sizeof w->packed);
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        mlkem_sample_packed(y, r, i);
        for (uint8_t p = 0; p < MLKEM_PIECES; p++, offset += MLKEM_PIECE_BYTES) {
            if (pk(context, offset, w->a.bytes, MLKEM_PIECE_BYTES) != 0) {
                return false;
            }
            mlkem_decode_pairs(w->a.at, w->a.bytes, PAIRS_IN_PIECE);
            mlkem_transform_piece(&w->b, y, p);
            mlkem_multiply_piece(&w->a, &w->b, p);
            mlkem_add_piece(piece_of(w->packed, p), &w->a);
        }
    }
    return true;
}

int mlkem_stream_encaps(microkem_write *ct, microkem_read *pk, void *context,
                        uint8_t ss[MLKEM_SEED_BYTES], const uint8_t coins[MLKEM_SEED_BYTES]) {
    uint8_t rho[MLKEM_SEED_BYTES];
    uint8_t r[MLKEM_SEED_BYTES]; /* H(pk) at first */
    workspace w;
    mlkem_noise y;
    const sink out = {ct, context, NULL};

    const int status = examine_key(r, rho, pk, context);
    if (status != 0) {
        return fail(ss, MLKEM_SEED_BYTES, status);
    }
    PROBE_BUFFER("message-sent", "message", coins, MLKEM_SEED_BYTES);
    mlkem_derive_seeds(ss, r, coins, r, sizeof r);
    const bool sent = send_u(&out, &w, &y, rho, r) && multiply_read_key(&w, &y, pk, context, r) &&
                      send_v(&out, &w, MLKEM_FOR_PRODUCT_AND_INVERSE, r, coins);
    return sent ? 0 : fail(ss, MLKEM_SEED_BYTES, MLKEM_CALLBACK_FAILED);
}

/* ---- Decapsulation ---- */

/* The capsule on its way in. It is hashed as it passes, since it is never seen again. */
typedef struct {
    microkem_read *read;
    void *context;
    uint16_t offset;
    fips202 hash;
} source;

NO_FRAME bool receive(source *from, uint8_t *bytes, uint16_t count) {
    for (uint8_t *at = bytes; at != bytes + count; at += PORTION_BYTES) {
        if (from->read(from->context, from->offset, at, PORTION_BYTES) != 0) {
            return false;
        }
        from->offset += PORTION_BYTES;
    }
    fips202_absorb(&from->hash, bytes, count);
    return true;
}

/* sum += ŝ ∘ û / 2^16, for the next polynomial u of the capsule. */
static OWN_FRAME bool add_capsule_term(uint8_t sum[MLKEM_POLY_BYTES], const mlkem_noise *s,
                                       source *capsule) {
    workspace u;
    uint8_t *compressed = u.whole.bytes + sizeof u.whole - MLKEM_U_BYTES;
    if (!receive(capsule, compressed, MLKEM_U_BYTES)) {
        return false;
    }
    mlkem_decode_u(&u.whole, compressed);
    mlkem_ntt(&u.whole);
    mlkem_encode_key(u.packed, &u.whole);
    for (uint8_t p = 0; p < MLKEM_PIECES; p++) {
        mlkem_decode_pairs(u.a.at, piece_of(u.packed, p), PAIRS_IN_PIECE);
        mlkem_transform_piece(&u.b, s, p);
        mlkem_multiply_piece(&u.a, &u.b, p);
        mlkem_add_piece(piece_of(sum, p), &u.a);
    }
    return true;
}

/* message = the rounding of v - sᵀ u. Uses up the sum, whose room takes v. */
static OWN_FRAME bool recover_message(uint8_t message[MLKEM_SEED_BYTES],
                                      uint8_t sum[MLKEM_POLY_BYTES], source *capsule) {
    poly w;
    unpack(&w, sum, MLKEM_FOR_PRODUCT_AND_INVERSE);
    mlkem_inverse_ntt(&w);
    if (!receive(capsule, sum, MLKEM_V_BYTES)) {
        return false;
    }
    mlkem_subtract_from_v(&w, sum);
    mlkem_encode_message(message, &w);
    return true;
}

/* Algorithm 15. */
static OWN_FRAME bool decrypt(uint8_t message[MLKEM_SEED_BYTES], source *capsule,
                              const uint8_t d[MLKEM_SEED_BYTES]) {
    uint8_t *sigma = message; /* until the message is known */
    uint8_t sum[MLKEM_POLY_BYTES];
    mlkem_noise s;

    derive_key_seeds(sum, sigma, d); /* ρ is not needed yet */
    memset(sum, 0, sizeof sum);
    for (uint8_t j = 0; j < MLKEM_K; j++) {
        mlkem_sample_packed(&s, sigma, j);
        if (!add_capsule_term(sum, &s, capsule)) {
            return false;
        }
    }
    return recover_message(message, sum, capsule);
}

NO_FRAME void start_rejection_hash(fips202 *hash, const uint8_t key[MLKEM_STREAM_KEY_BYTES]) {
    fips202_start(hash, SHAKE256_RATE);
    fips202_absorb(hash, key + KEY_Z, MLKEM_SEED_BYTES);
}

/* Absorbs what mlkem_encode_u would give, but leaves 2^du u in place of u. If r is the remainder of
 * that by q which is nearest to zero, then the rounded quotient is -r / q modulo 2^du. */
static OWN_FRAME void absorb_u(fips202 *hash, poly *u) {
    mlkem_scale(u, MLKEM_FACTOR(1 << MLKEM_DU));
    for (const int16_t *at = u->at; at != u->at + MLKEM_N;) {
        uint8_t eight[MLKEM_DU], *out = eight, held = 0;
        uint32_t bits = 0;
        while (out != eight + sizeof eight) {
            const uint16_t beyond_half = -((uint16_t)(MLKEM_Q / 2 - *at) >> 15);
            const uint16_t r = (uint16_t)*at++ - (beyond_half & MLKEM_Q);
            bits |= (uint32_t)(r * MINUS_INVERSE_OF_Q & ((1 << MLKEM_DU) - 1)) << held;
            for (held += MLKEM_DU; held >= 8; held -= 8, bits >>= 8) {
                *out++ = (uint8_t)bits;
            }
        }
        fips202_absorb(hash, eight, sizeof eight);
    }
}

/* In: the whole is what absorb_u left of u's last polynomial. Without its error, that is Aᵀ y for
 * the last column of A. Out: the packed sum is ŝ times its NTT / 2^32, for the last s. These are k
 * of the terms of t̂ᵀ ŷ, for which that column need not be drawn again. */
NO_FRAME void start_v_from_u(workspace *w, mlkem_noise *s, const uint8_t sigma[MLKEM_SEED_BYTES],
                             const uint8_t r[MLKEM_SEED_BYTES]) {
    mlkem_scale(&w->whole,
                MLKEM_FACTOR(MLKEM_Q - (INVERSE_OF_2_TO_16 << (16 - MLKEM_DU)) % MLKEM_Q));
    mlkem_add_error(&w->whole, r, 2 * MLKEM_K - 1); /* e1 - u */
    mlkem_scale(&w->whole, MLKEM_FACTOR(MLKEM_Q - INVERSE_OF_2_TO_16));
    mlkem_ntt(&w->whole);
    mlkem_encode_key(w->packed, &w->whole);
    mlkem_sample_packed(s, sigma, MLKEM_K - 1);
    for (uint8_t p = 0; p < MLKEM_PIECES; p++) {
        uint8_t *piece = piece_of(w->packed, p);
        mlkem_decode_pairs(w->a.at, piece, PAIRS_IN_PIECE);
        memset(piece, 0, MLKEM_PIECE_BYTES);
        mlkem_transform_piece(&w->b, s, p);
        mlkem_multiply_piece(&w->a, &w->b, p);
        mlkem_add_piece(piece, &w->a);
    }
}

/* In: ss is the message, and `hash` has absorbed z ‖ c. Encrypts the message again as c′, and
 * accepts c only if all 32 bytes of J(z ‖ c′) equal those of J(z ‖ c). */
static OWN_FRAME void confirm(uint8_t ss[MLKEM_SEED_BYTES], fips202 *hash,
                              const uint8_t key[MLKEM_STREAM_KEY_BYTES]) {
    uint8_t message[MLKEM_SEED_BYTES];
    uint8_t rho[MLKEM_SEED_BYTES];
    uint8_t sigma[MLKEM_SEED_BYTES];
    workspace w;
    mlkem_noise y;
    /* K and r have no room of their own, so they are derived again whenever they are needed. */
    union {
        mlkem_noise secret;
        struct {
            uint8_t k[MLKEM_SEED_BYTES], r[MLKEM_SEED_BYTES];
        };
    } spare;
    const sink out = {NULL, NULL, hash};

    memcpy(message, ss, sizeof message);
    fips202_finish(hash, SHAKE_SUFFIX, MLKEM_SEED_BYTES);
    memcpy(ss, hash->state, MLKEM_SEED_BYTES); /* the secret of a rejection */

    start_rejection_hash(hash, key);
    derive_key_seeds(rho, sigma, key);
    mlkem_derive_seeds(spare.k, spare.r, message, key + KEY_HASH, MLKEM_SEED_BYTES);
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        make_u(&w, &y, rho, spare.r, i);
        absorb_u(hash, &w.whole);
    }

    /* There is no room for t̂ either, so each of its terms is multiplied by ŷ as it is made. */
    start_v_from_u(&w, &y, sigma, spare.r);
    for (uint8_t i = 0; i < MLKEM_K; i++) {
        mlkem_sample_packed(&y, spare.r, i);
        for (uint8_t j = 0; j <= MLKEM_K; j++) {
            if (j == MLKEM_K - 1) {
                continue;
            }
            mlkem_sample_packed(&spare.secret, sigma, key_nonce(i, j));
            add_term(&w, &spare.secret, &y, rho, i, j);
        }
        mlkem_derive_seeds(spare.k, spare.r, message, key + KEY_HASH, MLKEM_SEED_BYTES);
    }
    send_v(&out, &w, FOR_TWO_PRODUCTS_AND_INVERSE, spare.r, message);
    fips202_finish(hash, SHAKE_SUFFIX, MLKEM_SEED_BYTES);

    const uint8_t accepted = ct_mask_if_zero(ct_difference(hash->state, ss, MLKEM_SEED_BYTES));
    PROBE_SCALAR("verdict", "rejected", (uint8_t)~accepted);
    ct_copy_if(accepted, ss, spare.k, MLKEM_SEED_BYTES);
}

int mlkem_stream_decaps(microkem_read *ct, void *context, uint8_t ss[MLKEM_SEED_BYTES],
                        const uint8_t key[MLKEM_STREAM_KEY_BYTES]) {
    source capsule;
    capsule.read = ct;
    capsule.context = context;
    capsule.offset = 0;
    start_rejection_hash(&capsule.hash, key);
    if (!decrypt(ss, &capsule, key)) {
        return fail(ss, MLKEM_SEED_BYTES, MLKEM_CALLBACK_FAILED);
    }
    PROBE_BUFFER("message-received", "message", ss, MLKEM_SEED_BYTES);
    confirm(ss, &capsule.hash, key);
    return 0;
}
