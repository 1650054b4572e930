; The KEM's public entry points.

.include "common/wipe.inc"

WIPING_ENTRY crypto_kem_keypair_derand, bears_keygen
WIPING_ENTRY crypto_kem_enc_derand, bears_encaps
WIPING_ENTRY crypto_kem_dec, bears_decaps

.include "common/wipe-stack.inc"
