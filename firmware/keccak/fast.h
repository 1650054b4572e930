#ifndef KECCAK_FAST_H
#define KECCAK_FAST_H

#include "keccak/keccak.h"

#define KECCAK_LANES 25
#define KECCAK_LANES_OF(bytes) (((bytes) + 7) / 8)

/* Keccak-f[1600] for a sponge that leaves alone the lanes which it neither writes nor reads.
 *
 * fast.s works on lanes in a private form, and converting one takes 124 cycles each way. Here only
 * the first `plain_in` lanes arrive in the standard form, and only the first `plain_out` leave in
 * it. The rest stay private. A lane of zeros is the same in both forms.
 *
 *     every block of SHAKE256, from a zero state    keccak_f1600_lanes(state, 17, 17)
 *     its last, if only 32 bytes will be read       keccak_f1600_lanes(state, 17, 4)
 *     the first after a precomputed standard state  keccak_f1600_lanes(state, 25, 17)
 *
 * Needs:  counts in [0, 25]; lanes from `plain_in` on are zero, or as the last call left them with
 *         `plain_out` equal to this `plain_in`.
 * Timing: depends on the counts alone. */
#ifdef __AVR__
void keccak_f1600_lanes(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in, uint8_t plain_out);
#else
/* The host's private form is the standard one. */
static inline void keccak_f1600_lanes(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in,
                                      uint8_t plain_out) {
    (void)plain_in;
    (void)plain_out;
    keccak_f1600(state);
}
#endif

#endif
