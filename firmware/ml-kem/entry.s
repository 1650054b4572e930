; ML-KEM's public entry points: do the work, then wipe what it left behind.

.include "common/wipe.inc"

WIPING_ENTRY crypto_kem_keypair_derand, mlkem_keygen
WIPING_ENTRY crypto_kem_enc_derand, mlkem_encaps
WIPING_ENTRY crypto_kem_dec, mlkem_decaps

.include "common/wipe-stack.inc"
