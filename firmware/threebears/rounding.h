#ifndef BEARS_ROUNDING_H
#define BEARS_ROUNDING_H

#include "threebears/element.h"
#include "threebears/melas.h"

/* Both sides compute nearly the same element C. Each bit of the code word travels as half a turn
 * added to the top four bits of one of C's digits, and survives the small difference.
 * Needs: c reduced. Timing: independent of c, the word and the nibbles. */

/* Byte `index` of the capsule's nibbles. */
uint8_t rounding_hide(const element *c, const uint8_t word[MELAS_WORD_BYTES], uint8_t index);

void rounding_recover(uint8_t word[MELAS_WORD_BYTES], const element *c,
                      const uint8_t nibbles[BEARS_NIBBLE_BYTES]);

#endif
