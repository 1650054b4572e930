#include "rlizard/hash.h"

#include "common/flash.h"
#include "rlizard/sha512.h"
#include "rlizard/words.h"

#include <string.h>

#define SPONGE_SUFFIX_SHAKE 0x1f

typedef struct {
    uint8_t filled;
    uint8_t state[SHA512_STATE_BYTES];
    uint8_t block[SHA512_BLOCK_BYTES];
} sha512;

static void sha512_absorb(sha512 *h, const uint8_t *data, uint16_t bytes) {
    for (; h->filled == 0 && bytes >= SHA512_BLOCK_BYTES; bytes -= SHA512_BLOCK_BYTES) {
        sha512_compress(h->state, data);
        data += SHA512_BLOCK_BYTES;
    }
    while (bytes--) {
        h->block[h->filled++] = *data++;
        if (h->filled == SHA512_BLOCK_BYTES) {
            sha512_compress(h->state, h->block);
            h->filled = 0;
        }
    }
}

void hash_g(uint8_t out[HASH_BYTES], const uint8_t *head, uint16_t head_bytes, const uint8_t *tail,
            uint16_t tail_bytes) {
    sha512 h;
    h.filled = 0;
    copy_from_flash(h.state, sha512_initial_state, sizeof h.state);
    sha512_absorb(&h, head, head_bytes);
    sha512_absorb(&h, tail, tail_bytes);

    memset(h.block + h.filled, 0, SHA512_BLOCK_BYTES - h.filled);
    h.block[h.filled] = 0x80;
    store_big_endian(h.block + SHA512_BLOCK_BYTES - 2, 8 * (head_bytes + tail_bytes));
    sha512_compress(h.state, h.block);
    memcpy(out, h.state, HASH_BYTES); /* the state's words are little-endian already */
}

/* Keccak's state after TupleHash256's first block, 01 88 01 48 "TupleHash" 01 00 (SP 800-185). */
static const uint8_t tuple_hash_state[KECCAK_STATE_BYTES] IN_FLASH = {
    WORD(0x43ddf4897fe253b4), WORD(0xcf151fa97e470211), WORD(0x05b726419083acc8),
    WORD(0xb55f6641dad14d1a), WORD(0x2363b48f5fb54122), WORD(0xeca6c2ad86748894),
    WORD(0xaaf07a0a585a6d49), WORD(0x1c2e67353e40b576), WORD(0xac7b69e6d778a7bc),
    WORD(0x2ce6e79a77259dcd), WORD(0x561f48a864faad41), WORD(0x0caa2a325aea1981),
    WORD(0x99bb60425775ebf6), WORD(0xc2f5d4ac67e2a367), WORD(0x9ac4fdb95430b428),
    WORD(0xa2e64dcd5b2c5906), WORD(0x9a9c72dc30c60944), WORD(0xa9e6d5d21f056571),
    WORD(0xe951de69994fe7c5), WORD(0xd8e108da8e481650), WORD(0xd96757c033521896),
    WORD(0x0e7671a7e3e7d015), WORD(0x22a8ee5f2d01027a), WORD(0x9c4c747e0ad28e57),
    WORD(0xb466b0a82631015b),
};

void expand_block(uint8_t block[DELTA_BYTES]) {
    uint8_t state[KECCAK_STATE_BYTES];
    copy_from_flash(state, tuple_hash_state, sizeof state);
    uint8_t *at = state;
    *at++ ^= 0x02; /* left_encode(1024), the element's bits: 02 04 00 */
    *at++ ^= 0x04;
    at++;
    for (uint8_t i = 0; i < DELTA_BYTES; i++) {
        *at++ ^= block[i];
    }
    at[0] ^= 0x04; /* right_encode(1024), the output's bits: 04 00 02 */
    at[2] ^= 0x02;
    at[3] ^= SPONGE_SUFFIX_CSHAKE;
    at[4] ^= 0x80;
    keccak_f1600(state);
    memcpy(block, state, DELTA_BYTES);
}

void open_random_stream(sponge *stream, uint8_t domain, const uint8_t coins[COINS_BYTES]) {
    memset(stream, 0, sizeof *stream);
    sponge_absorb(stream, &domain, 1);
    sponge_absorb(stream, coins, COINS_BYTES);
    sponge_finish(stream, SPONGE_SUFFIX_SHAKE);
}
