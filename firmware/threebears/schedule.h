#ifndef BEARS_SCHEDULE_H
#define BEARS_SCHEDULE_H

#include "threebears/sample.h"
#include <stdbool.h>

/* The memory schedule. Most entries of a secret vector are used several times, and the build says
 * what happens in between:
 *   BEARS_STORE_NOISE=1  keep them (HS): 392 bytes of RAM for each entry
 *   BEARS_STORE_NOISE=0  sample them again (ME): three Keccak permutations for each use */
#ifndef BEARS_STORE_NOISE
#error "Define BEARS_STORE_NOISE as 0 or 1"
#endif

/* How many elements of room `reused` such vectors need. Those not stored all share one. */
#define SECRET_SLOTS(reused) (BEARS_STORE_NOISE && (reused) > 0 ? BEARS_DIMENSION * (reused) : 1)

/* Noise elements 0 to d − 1 of a source. */
typedef struct {
    noise_source source;
    element *slots;
    bool stored;
} secret_vector;

/* `reused` says whether any entry is needed twice. The seed must outlive the vector. */
static inline void secret_vector_init(secret_vector *v, noise_source source, element *slots,
                                      bool reused) {
    v->source = source;
    v->slots = slots;
    v->stored = BEARS_STORE_NOISE && reused;
    for (uint8_t j = 0; v->stored && j < BEARS_DIMENSION; j++) {
        sample_noise(&slots[j], &v->source, j);
    }
}

/* Entry j. Unless it is stored, it lasts only until the next entry of any vector is asked for. */
static inline const element *secret_vector_entry(const secret_vector *v, uint8_t j) {
    if (BEARS_STORE_NOISE && v->stored) {
        return &v->slots[j];
    }
    sample_noise(v->slots, &v->source, j);
    return v->slots;
}

/* The room for a second vector. */
static inline element *slots_after(const secret_vector *v) {
    return v->stored ? v->slots + BEARS_DIMENSION : v->slots;
}

#endif
