#ifndef TINY_STREAM_H
#define TINY_STREAM_H

#include "threebears/hash.h"
#include "threebears/melas.h"
#include "threebears/tiny/row.h"
#include <stdbool.h>

/* The build sets this to 1 if encapsulation is to read the public key from EEPROM. */
#ifndef BEARS_KEY_IN_EEPROM
#define BEARS_KEY_IN_EEPROM 0
#endif

/* No operand is ever whole in RAM. One is noise, packed; the other is a stream, read a chunk at a
 * time from its low end. No function's timing depends on a secret. */

enum { FROM_SPONGE, FROM_NOISE, FROM_NEGATED_NOISE, FROM_RAM, FROM_EEPROM };

/* All that an operation keeps, apart from its sums. */
typedef struct {
    uint8_t source;
    union {
        const uint8_t *next; /* FROM_RAM */
        uint16_t address;    /* FROM_EEPROM */
    };
    row_operands row;
    union {
        sponge hash;
        uint8_t word[MELAS_WORD_BYTES]; /* between hashes */
    };
    uint8_t matrix_seed[BEARS_MATRIX_SEED_BYTES];
} workspace;

/* Leaves w->hash ready to absorb the data of H_purpose, in any number of parts. */
void stream_begin_hash(workspace *w, uint8_t purpose);

/* The stream is M[row][column]. */
void stream_matrix_entry(workspace *w, uint8_t row, uint8_t column);

/* The stream is noise element `index` of a private key, or of a capsule's coins. */
void stream_key_noise(workspace *w, const uint8_t *sk, uint8_t index);
void stream_capsule_noise(workspace *w, const uint8_t *coins, uint8_t index);

static inline bool stream_is_noise(const workspace *w) {
    return w->source == FROM_NOISE || w->source == FROM_NEGATED_NOISE;
}

/* Needs: a stream of noise, not yet read. */
static inline void stream_negate(workspace *w) {
    w->source = FROM_NEGATED_NOISE;
}

static inline void stream_bytes(workspace *w, const uint8_t bytes[BEARS_ELEMENT_BYTES]) {
    w->source = FROM_RAM;
    w->next = bytes;
}

static inline void stream_eeprom(workspace *w, uint16_t address) {
    w->source = FROM_EEPROM;
    w->address = address;
}

/* w->row.chunk = the stream's next 80 bits. Noise comes as eight signed digits, one to a byte, from
 * CHUNK_DIGITS_AT on. */
void stream_read(workspace *w);

/* w->row.packed = the whole stream. Needs: a stream of noise, not yet read. */
void stream_pack(workspace *w);

#endif
