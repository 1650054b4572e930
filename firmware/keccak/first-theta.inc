; In fast.s and faster.s a round ends with the next one's theta, so the first
; theta stands alone. Needs round.inc.

.macro LOAD_IN_ORDER lane, j
    LOCATE_LANE \lane, AFTER_CHI
    .set .Lplace, LANE_BYTES * \lane + \j
    LOAD_UP .Lregister, .Lplace
.endm

; Round 0's theta, which also complements the lanes that a round expects so.
; In and out: the interleaved state at Z. Clobbers r0-r29.
ROUTINE keccak_first_theta
    KECCAK_DID DID_INTERLEAVE
    .set .Lz, 0
    EACH_LANE_UP LOAD_IN_ORDER, 7
    COLUMN_PARITIES
    WRAP_PARITIES
    SEEK 0
    ldi  r16, LANE_BYTES
.Lnext_slice:
    push r16
    EACH_LANE_UP LOAD_IN_ORDER, 0
    SLICE_THETA 0
    EACH_LANE_UP COMPLEMENT_IF_IN, FLIPPED_IN_MEMORY
    EACH_LANE_DOWN SCATTER, ODD, 0
    mov  PARITY + 5, PARITY             ; undoes SLICE_THETA's turn
    .irp x, 0, 1, 2, 3, 4
    mov  PARITY + \x, PARITY + \x + 1
    .endr
    SEEK 1
    pop  r16
    dec  r16
    breq 1f
    rjmp .Lnext_slice
1:  sbiw r30, LANE_BYTES
    ret
END_ROUTINE keccak_first_theta
