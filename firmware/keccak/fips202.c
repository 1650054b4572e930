#include "keccak/fips202.h"

#include "keccak/fast.h"
#include <string.h>

void fips202_start(fips202 *s, uint8_t rate) {
    s->rate = rate;
    s->position = 0;
    memset(s->state, 0, sizeof s->state);
}

void fips202_squeeze(fips202 *s, uint8_t bytes) {
    keccak_f1600_lanes(s->state, s->rate / 8, KECCAK_LANES_OF(bytes));
}

void fips202_absorb(fips202 *s, const uint8_t *data, size_t bytes) {
    while (bytes > 0) {
        const uint8_t room = s->rate - s->position;
        uint8_t count = bytes < room ? (uint8_t)bytes : room;
        uint8_t *to = s->state + s->position;
        s->position += count;
        bytes -= count;
        for (; HAS_WIDE_WORDS && count > 8; count -= 8, to += 8, data += 8) {
            store_word(to, load_word(to) ^ load_word(data));
            store_word(to + 4, load_word(to + 4) ^ load_word(data + 4));
        }
        do {
            *to++ ^= *data++;
        } while (--count);
        if (s->position == s->rate) {
            keccak_f1600_lanes(s->state, s->rate / 8, s->rate / 8);
            s->position = 0;
        }
    }
}

void fips202_finish(fips202 *s, uint8_t suffix, uint8_t bytes) {
    s->state[s->position] ^= suffix;
    s->state[s->rate - 1] ^= 0x80;
    fips202_squeeze(s, bytes);
}

void fips202_read(fips202 *s, uint8_t *out, size_t bytes) {
    for (; bytes > 0; bytes--) {
        if (s->position == s->rate) {
            fips202_squeeze(s, s->rate);
            s->position = 0;
        }
        *out++ = s->state[s->position++];
    }
}
