/* Two ways to compare a secret tag with a guess. Both give 1 if they are equal, and otherwise 0.
 * The first leaks on purpose, as an example for the constant-time check:
 *
 *   threebears leaks FILE --function leaky_compare --arg secret:16 --arg public:16
 */
#include "common/constant_time.h"

#define TAG_BYTES 16

/* Keeps each a function of its own, which the check can call by name. */
#define EXAMPLE __attribute__((used, noinline, noclone))

/* Stops at the first difference, so its time tells how many leading bytes of the guess are right.
 * An attacker then finds the tag byte by byte, in at most 16 * 256 tries. */
EXAMPLE uint8_t leaky_compare(const uint8_t *tag, const uint8_t *guess) {
    for (uint8_t i = 0; i < TAG_BYTES; i++) {
        if (tag[i] != guess[i]) {
            return 0;
        }
    }
    return 1;
}

/* Reads every byte whatever it finds, and turns the difference into the answer by arithmetic. */
EXAMPLE uint8_t constant_time_compare(const uint8_t *tag, const uint8_t *guess) {
    return ct_mask_if_zero(ct_difference(tag, guess, TAG_BYTES)) & 1;
}

static uint8_t stored_tag[TAG_BYTES];
static uint8_t received_tag[TAG_BYTES];

int main(void) {
    return leaky_compare(stored_tag, received_tag) !=
           constant_time_compare(stored_tag, received_tag);
}
