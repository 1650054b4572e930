/* Chooses the parameters, runs whole exchanges, and keeps what each side saw of them. */
#include "threebears/kem.h"
#include "threebears/rounding.h"
#include <string.h>

#define MAX_DIMENSION 4
#define MAX_VARIANCE 512
/* The sampler's second tail has only six random bits, so a finer step would bias it. */
#define VARIANCE_STEP 4
/* The firmware keeps one bit more than this in a byte, and counts the rounded bytes in another. */
#define MAX_ROUNDING_BITS 7
#define MAX_VECTOR_BYTES (MAX_DIMENSION * BEARS_ELEMENT_BYTES)

lab_parameters lab = {2, 128, MELAS_CHECK_BITS, 0, SCHEME_ROUNDING_BITS};

/* Gives 0, or −1 and changes nothing if a value is out of range. */
int lab_configure(int dimension, int variance, int fec, int cca, int rounding_bits) {
    if (dimension < 1 || dimension > MAX_DIMENSION || variance < VARIANCE_STEP ||
        variance > MAX_VARIANCE || variance % VARIANCE_STEP != 0 || rounding_bits < 1 ||
        rounding_bits > MAX_ROUNDING_BITS) {
        return -1;
    }
    lab =
        (lab_parameters){dimension, variance, fec ? MELAS_CHECK_BITS : 0, cca != 0, rounding_bits};
    return 0;
}

__typeof__(bears_keygen) cca_keygen, cpa_keygen;
__typeof__(bears_encaps) cca_encaps, cpa_encaps;
__typeof__(bears_decaps) cca_decaps, cpa_decaps;

int bears_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return (lab.cca ? cca_keygen : cpa_keygen)(pk, sk, coins);
}

int bears_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return (lab.cca ? cca_encaps : cpa_encaps)(ct, ss, pk, coins);
}

int bears_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return (lab.cca ? cca_decaps : cpa_decaps)(ss, ct, sk);
}

void optional_encode(uint8_t word[MELAS_WORD_BYTES]) {
    if (lab.check_bits > 0) {
        melas_encode(word);
    }
}

void optional_correct(uint8_t word[MELAS_WORD_BYTES]) {
    if (lab.check_bits > 0) {
        melas_correct(word);
    }
}

/* One side's C, and its code word before any correction. */
typedef struct {
    element c;
    uint8_t word[MELAS_WORD_BYTES];
} side;

static side hider, reader;

uint8_t watched_hide(const element *c, const uint8_t word[MELAS_WORD_BYTES], uint8_t index) {
    if (index == 0) {
        hider.c = *c;
        memcpy(hider.word, word, MELAS_WORD_BYTES);
    }
    return rounding_hide(c, word, index);
}

void watched_recover(uint8_t word[MELAS_WORD_BYTES], const element *c, const uint8_t *nibbles) {
    rounding_recover(word, c, nibbles);
    reader.c = *c;
    memcpy(reader.word, word, MELAS_WORD_BYTES);
}

static void split_digits(uint16_t digits[BEARS_DIGITS], const element *e) {
    uint8_t bytes[BEARS_ELEMENT_BYTES];
    element_encode(bytes, e);
    for (int i = 0, bit = 0; i < BEARS_DIGITS; i++, bit += BEARS_DIGIT_BITS) {
        digits[i] = (bytes[bit / 8] | bytes[bit / 8 + 1] << 8) >> bit % 8 & 1023;
    }
}

/* web/core/analysis/noise/lab-host.ts reads this. */
typedef struct {
    uint16_t bob_digits[BEARS_DIGITS];
    uint16_t alice_digits[BEARS_DIGITS];
    uint16_t wrong_bits;
    uint16_t secrets_match;
} lab_record;

/* `coins` holds key generation's and then encapsulation's. The record lasts until the next call. */
const lab_record *lab_exchange(const uint8_t *coins) {
    static lab_record record;
    uint8_t pk[BEARS_MATRIX_SEED_BYTES + MAX_VECTOR_BYTES];
    uint8_t ct[MAX_VECTOR_BYTES + MAX_ROUNDING_BITS * MELAS_WORD_BYTES];
    uint8_t sk[BEARS_PRIVATE_KEY_BYTES];
    uint8_t bob_secret[BEARS_SECRET_BYTES], alice_secret[BEARS_SECRET_BYTES];

    bears_keygen(pk, sk, coins);
    bears_encaps(ct, bob_secret, pk, coins + BEARS_PRIVATE_KEY_BYTES);
    const side bob = hider; /* under CCA, Alice is about to hide a word too */
    bears_decaps(alice_secret, ct, sk);

    split_digits(record.bob_digits, &bob.c);
    split_digits(record.alice_digits, &reader.c);
    record.wrong_bits = 0;
    for (int i = 0; i < BEARS_NIBBLES; i++) {
        record.wrong_bits += (bob.word[i / 8] ^ reader.word[i / 8]) >> i % 8 & 1;
    }
    record.secrets_match = memcmp(bob_secret, alice_secret, BEARS_SECRET_BYTES) == 0;
    return &record;
}
