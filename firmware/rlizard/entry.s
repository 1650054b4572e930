; RLizard's public entry points: each does its work, then wipes what that left behind.

.include "common/wipe.inc"

WIPING_ENTRY crypto_kem_keypair_derand, rlizard_keygen
WIPING_ENTRY crypto_kem_enc_derand, rlizard_encaps
WIPING_ENTRY crypto_kem_dec, rlizard_decaps

.include "common/wipe-stack.inc"
