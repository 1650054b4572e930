#include "keccak/sponge.h"

#include "common/probe.h"

void sponge_absorb(sponge *s, const uint8_t *data, size_t bytes) {
    uint8_t position = s->position;
    while (bytes--) {
        s->state[position++] ^= *data++;
        PROBE_SCALAR("byte-absorbed", "position", position);
        if (position == SPONGE_RATE_BYTES) {
            keccak_f1600(s->state);
            position = 0;
        }
    }
    s->position = position;
}

void sponge_finish(sponge *s, uint8_t suffix) {
    s->state[s->position] ^= suffix;
    s->state[SPONGE_RATE_BYTES - 1] ^= 0x80;
    s->position = SPONGE_RATE_BYTES; /* the first squeeze permutes */
}

void sponge_squeeze(sponge *s, uint8_t *out, size_t bytes) {
    uint8_t position = s->position;
    while (bytes--) {
        if (position == SPONGE_RATE_BYTES) {
            keccak_f1600(s->state);
            position = 0;
        }
        *out++ = s->state[position++];
        PROBE_SCALAR("byte-squeezed", "position", position);
    }
    s->position = position;
}
