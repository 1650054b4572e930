/* What the host build adds to the firmware's C: the entry points, and memory for their arguments.
 * A WebAssembly instance's memory belongs to its caller, so nothing is wiped here. */
#include "threebears/kem.h"

/* Enough for any call's buffers: PapaBear's encapsulation needs the most, 3,345 bytes. */
static uint8_t arguments[4096];

uint8_t *host_arguments(void) {
    return arguments;
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return bears_keygen(pk, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return bears_encaps(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return bears_decaps(ss, ct, sk);
}
