/* RLizard's entry points on the host, where nothing is wiped, and memory for their arguments. */
#include "rlizard/kem.h"

/* Encapsulation needs the most, as the host gives it a pk buffer too: 6,240 bytes. */
uint8_t host_arguments[8192];

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return rlizard_keygen(pk, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return rlizard_encaps(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return rlizard_decaps(ss, ct, sk);
}
