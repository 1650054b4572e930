#ifndef MLKEM_KEM_H
#define MLKEM_KEM_H

/* ML-KEM. FIPS 203, Algorithms 16 to 18, with the input checks of Section 7.
 * Needs:  no two buffers overlap.
 * Timing: depends on the matrix seed, and on whether an encapsulation key is refused. */

#include "ml-kem/params.h"
#include <stdint.h>

/* pk has 800, 1,184 or 1,568 bytes, and sk 1,632, 2,400 or 3,168.
 * The 64 coins are d ‖ z. Returns 0. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);

/* ct has 768, 1,088 or 1,568 bytes; ss and the coins, which are the message m, have 32.
 * Returns 0, or -1 with ct and ss all zeros if pk fails the modulus check. */
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

/* Returns 0, also when it rejects the capsule; or -1 with ss all zeros if sk fails the hash
 * check. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* On the chip, entry.s wraps these three and wipes the stack after them. MicroKem renames them. */
#if !defined __AVR__ && !defined mlkem_keygen
#define mlkem_keygen crypto_kem_keypair_derand
#define mlkem_encaps crypto_kem_enc_derand
#define mlkem_decaps crypto_kem_dec
#endif

#endif
