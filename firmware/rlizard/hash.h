#ifndef RLIZARD_HASH_H
#define RLIZARD_HASH_H

#include "keccak/sponge.h"
#include "rlizard/params.h"

/* Timing depends on lengths alone. */

/* RLizard's G of head ‖ tail: SHA-512's first four words, each with its bytes reversed.
 * Needs:  under 8,192 bytes in all, and at most 111 in the last block, so that the padding fits.
 *         Both of RLizard's messages leave 32. */
void hash_g(uint8_t out[HASH_BYTES], const uint8_t *head, uint16_t head_bytes, const uint8_t *tail,
            uint16_t tail_bytes);

/* block = TupleHash256 of the one-element tuple (block), with no customisation string. */
void expand_block(uint8_t block[DELTA_BYTES]);

#define KEYGEN_DOMAIN 1
#define ENCAPS_DOMAIN 2

/* Starts SHAKE256(domain ‖ coins). It stands in for the submission's system random generator, so
 * that runs can be repeated, and is no part of RLizard. */
void open_random_stream(sponge *stream, uint8_t domain, const uint8_t coins[COINS_BYTES]);

#endif
