#ifndef KECCAK_FAST_H
#define KECCAK_FAST_H

#include "keccak/keccak.h"

#define KECCAK_LANES 25
#define KECCAK_LAST_BYTES 40
#define KECCAK_LANES_OF(bytes) (((bytes) + 7) / 8)

/* Keccak-f[1600] for a sponge that leaves alone the lanes which it neither writes nor reads.
 *
 * fast.s and faster.s keep lanes in a private form. Converting one takes 124 cycles each way. Only
 * the first `plain_in` lanes arrive in the standard form, and only the first `plain_out` leave in
 * it. The rest stay private. A lane of zeros is the same in both forms.
 *
 *     every block of SHAKE256, from a zero state    keccak_f1600_lanes(state, 17, 17)
 *     its last, if only 64 bytes will be read       keccak_f1600_lanes(state, 17, 8)
 *     the first after a precomputed standard state  keccak_f1600_lanes(state, 25, 17)
 *
 * Needs:  counts in [0, 25]; lanes from `plain_in` on are zero, or as the last call left them with
 *         `plain_out` equal to this `plain_in`; a WORD_ALIGNED state.
 * Timing: depends on the counts alone. */
#if (defined __AVR__ || defined __ARM_ARCH_7EM__) && !defined MICROKEM_PORTABLE
void keccak_f1600_lanes(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in, uint8_t plain_out);

/* A sponge's last permutation, if at most KECCAK_LAST_BYTES of it will be read: it skips four
 * fifths of the last round. The rest of the state is left unfinished, and still secret. */
void keccak_f1600_last(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in);
#else
/* The host's private form is the standard one. */
static inline void keccak_f1600_lanes(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in,
                                      uint8_t plain_out) {
    (void)plain_in;
    (void)plain_out;
    keccak_f1600(state);
}

static inline void keccak_f1600_last(uint8_t state[KECCAK_STATE_BYTES], uint8_t plain_in) {
    keccak_f1600_lanes(state, plain_in, KECCAK_LANES_OF(KECCAK_LAST_BYTES));
}
#endif

#endif
