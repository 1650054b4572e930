; The fast images' entry points. Their stack is deep, so the wiping is unrolled.

.include "common/wipe.inc"

WIPING_ENTRY crypto_kem_keypair_derand, bears_keygen
WIPING_ENTRY crypto_kem_enc_derand, bears_encaps
WIPING_ENTRY crypto_kem_dec, bears_decaps

.set TURN_BYTES, 32

; Zeroes X bytes of stack below SP, and the registers that a callee need not keep.
; Out: r25:r24 unchanged. Takes 2.1 cycles a byte.
ROUTINE wipe_dead_stack
    ; Registers first, or an interrupt could push them onto stack already wiped.
    .irp n, 0, 18, 19, 20, 21, 22, 23
    clr  \n
    .endr
    clt
    in   r30, SPL
    in   r31, SPH
    rjmp 2f
1:  .rept TURN_BYTES
    push r1
    .endr
2:  sbiw r26, TURN_BYTES
    brcc 1b
    adiw r26, TURN_BYTES
    breq 4f
3:  push r1
    dec  r26
    brne 3b
4:  sub  r0, r0                         ; sets the half-carry flag to a known value too
    SET_SP 30
    ret
END_ROUTINE wipe_dead_stack
