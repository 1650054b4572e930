/* The firmware's rounding packs two digits into a byte, which suits only four bits of each. For any
 * other number the lab packs them end to end, and still rounds and reads each with the firmware's
 * own top_bits and recover_bit. Bits left over in the last byte are zero. */
#define rounding_hide nibbles_hide
#define rounding_recover nibbles_recover
#include "threebears/rounding.c"
#undef rounding_hide
#undef rounding_recover

static uint8_t bit_at(const uint8_t *bytes, int bit) {
    return bytes[bit / 8] >> bit % 8 & 1;
}

/* The top bits of the digit that carries bit `i` of the code word, and one more. */
static uint8_t carrier_top(const element *c, int i) {
    return i % 2 ? from_top(c, i / 2) : from_bottom(c, i / 2);
}

uint8_t rounding_hide(const element *c, const uint8_t word[MELAS_WORD_BYTES], uint8_t index) {
    const int kept = BEARS_NIBBLE_BITS;
    if (kept == SCHEME_ROUNDING_BITS) {
        return nibbles_hide(c, word, index);
    }
    uint8_t byte = 0;
    for (int bit = 8 * index; bit < 8 * (index + 1) && bit < kept * BEARS_NIBBLES; bit++) {
        const int i = bit / kept;
        const uint8_t sent = carrier_top(c, i) >> 1 ^ bit_at(word, i) << (kept - 1);
        byte |= bit_at(&sent, bit % kept) << bit % 8;
    }
    return byte;
}

void rounding_recover(uint8_t word[MELAS_WORD_BYTES], const element *c, const uint8_t *rounded) {
    const int kept = BEARS_NIBBLE_BITS;
    if (kept == SCHEME_ROUNDING_BITS) {
        nibbles_recover(word, c, rounded);
        return;
    }
    memset(word, 0, MELAS_WORD_BYTES);
    for (int i = 0; i < BEARS_NIBBLES; i++) {
        uint8_t sent = 0;
        for (int bit = 0; bit < kept; bit++) {
            sent |= bit_at(rounded, kept * i + bit) << bit;
        }
        word[i / 8] |= recover_bit(sent, carrier_top(c, i)) << i % 8;
    }
}
