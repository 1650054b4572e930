/* kem.c, with its calls of the code and of the rounding sent through lab.c. It chooses between CCA
 * and CPA in the preprocessor, so cca.c and cpa.c each include this under their own names. */
#define melas_encode optional_encode
#define melas_correct optional_correct
#define rounding_hide watched_hide
#define rounding_recover watched_recover

void optional_encode(uint8_t word[MELAS_WORD_BYTES]);
void optional_correct(uint8_t word[MELAS_WORD_BYTES]);

#include "threebears/kem.c"
