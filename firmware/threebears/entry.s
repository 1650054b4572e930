; The KEM's public entry points: do the work, then wipe what it left behind.
;
; C cannot wipe its own spilled registers, so the whole stack that the work used
; is overwritten. The linker supplies each depth as a symbol, for example
; --defsym=bears_keygen_stack_bytes=1500. The build measures it, and as the code
; is constant time one run gives it for all inputs. Any larger value is safe.

.include "common/abi.inc"

.macro WIPING_ENTRY name, work
.global \name
ROUTINE \name
    call \work                          ; the arguments pass straight through
    ldi  r26, lo8(\work\()_stack_bytes)
    ldi  r27, hi8(\work\()_stack_bytes)
    jmp  wipe_dead_stack
END_ROUTINE \name
.endm

WIPING_ENTRY crypto_kem_keypair_derand, bears_keygen
WIPING_ENTRY crypto_kem_enc_derand, bears_encaps
WIPING_ENTRY crypto_kem_dec, bears_decaps

; Zeroes X bytes of stack below SP, and the registers that a callee need not keep.
; In:  X > 0. Out: r25:r24 unchanged. Takes 6 cycles a byte.
ROUTINE wipe_dead_stack
    ; Registers first, or an interrupt could push them onto stack already wiped.
    .irp n, 0, 18, 19, 20, 21, 22, 23
    clr  \n
    .endr
    clt
    in   r30, SPL
    in   r31, SPH
1:  push r1
    sbiw r26, 1
    brne 1b
    sub  r0, r0                         ; sets the half-carry flag to a known value too
    SET_SP 30
    ret
END_ROUTINE wipe_dead_stack
