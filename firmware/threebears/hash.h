#ifndef BEARS_HASH_H
#define BEARS_HASH_H

#include "keccak/sponge.h"

/* H_p is cSHAKE256, customised with "ThreeBears", over the scheme's parameters, the purpose p
 * and then the data. */
enum { PURPOSE_UNIFORM, PURPOSE_KEYGEN, PURPOSE_ENCAPS, PURPOSE_REJECT };

/* Leaves `s` ready to squeeze H_purpose(first || second). */
void bears_hash_start(sponge *s, uint8_t purpose, const uint8_t *first, size_t first_bytes,
                      const uint8_t *second, size_t second_bytes);

/* out = H_purpose(first || second). `out` may overlap the inputs. */
void bears_hash(uint8_t *out, size_t out_bytes, uint8_t purpose, const uint8_t *first,
                size_t first_bytes, const uint8_t *second, size_t second_bytes);

#endif
