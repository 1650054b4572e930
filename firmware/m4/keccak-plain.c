/* keccak.S needs a state that lies on a word boundary, which keccak.h does not promise. */
#include "common/wide-words.h"
#include "keccak/fast.h"

void keccak_f1600(uint8_t state[KECCAK_STATE_BYTES]) {
    WORD_ALIGNED uint8_t copy[KECCAK_STATE_BYTES];
    memcpy(copy, state, sizeof copy);
    keccak_f1600_lanes(copy, KECCAK_LANES, KECCAK_LANES);
    memcpy(state, copy, sizeof copy);
}
