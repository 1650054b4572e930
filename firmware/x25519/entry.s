; X25519's public entry points: do the work, then wipe what it left behind.

.include "common/wipe.inc"

WIPING_ENTRY crypto_kem_keypair_derand, x25519_keygen
WIPING_ENTRY crypto_kem_enc_derand, x25519_encaps
WIPING_ENTRY crypto_kem_dec, x25519_decaps
WIPING_ENTRY x25519, x25519_multiply

.include "common/wipe-stack.inc"
