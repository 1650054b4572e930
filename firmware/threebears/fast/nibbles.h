#ifndef BEARS_FAST_NIBBLES_H
#define BEARS_FAST_NIBBLES_H

#include "threebears/melas.h"

/* What rounding.h does, for an encoded element and all the nibbles at once, so that every shift is
 * by a constant. Timing: independent of c, the word and the nibbles. */

void nibbles_hide(uint8_t nibbles[BEARS_NIBBLE_BYTES], const uint8_t c[BEARS_ELEMENT_BYTES],
                  const uint8_t word[MELAS_WORD_BYTES]);

void nibbles_recover(uint8_t word[MELAS_WORD_BYTES], const uint8_t c[BEARS_ELEMENT_BYTES],
                     const uint8_t nibbles[BEARS_NIBBLE_BYTES]);

#endif
