; int microkem_wipe_from(int status, uintptr_t start)
; Zeroes the registers that a callee need not keep, and the stack from `start` up to SP.
; A start of 0 is unknown, and wipes no stack. Gives the status. Takes 6 cycles a byte.

.include "common/abi.inc"

.global microkem_wipe_from
ROUTINE microkem_wipe_from
    ; Registers first, or an interrupt could push them onto stack already wiped.
    .irp n, 0, 18, 19, 20, 21, 26, 27
    clr  \n
    .endr
    clt
    in   r30, SPL
    in   r31, SPH
    adiw r30, 1                         ; SP points at a free byte, which is wiped too
    cp   r22, r1                        ; this sets the half-carry flag to a known value too
    cpc  r23, r1
    brne 2f
    ret
1:  st   -Z, r1                         ; SP stays, so an interrupt has all its usual room
2:  cp   r22, r30
    cpc  r23, r31
    brlo 1b
    ret
END_ROUTINE microkem_wipe_from
