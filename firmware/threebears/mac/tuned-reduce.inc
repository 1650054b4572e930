; The reduction, for tuned.inc: r = r + product / lambda (mod N), in one pass.
;
; Cut the product into P0 ... P3 at the powers of lambda, with p4 <= 3 left on top, and
; let c be the carry byte of r. As lambda^2 = lambda + 1 and 1 / lambda = lambda - 1,
;
;     (rL + P1 + P3 - P0 + c + p4)  +  (rH + P0 + P2 + P3 + c + 2 p4) lambda
;
; is the result, but it can pass 4 lambda^2. The top bytes of the four long terms on the
; right give a q such that subtracting q N leaves it in [0, 1.02 lambda^2). That adds q to
; both halves and takes it from the top, so no second pass has to fold a carry in.

.set REDUCE_BLOCK, 15
.set incoming, 18               ; what carries into a block, signed
.set outgoing, 19               ; and out of it
.set quotient, 20
.set high_addend, 21

.macro ADD_QUARTER opcode, quarter
    POINT ptr_z, ptr_y, (at_product + \quarter * HALF_BYTES)
    CHAIN \opcode, value, REDUCE_BLOCK, Z+, fresh=1
    \opcode outgoing, zero
.endm

; The half of r at X += incoming + P3 + P`quarter` +- P0. X moves to its end.
.macro REDUCE_HALF quarter, p0_opcode
    ldi  blocks_left, HALF_BYTES / REDUCE_BLOCK
1:  movw ptr_z, ptr_x
    LOAD value, REDUCE_BLOCK, Z+
    SIGN_OF outgoing, incoming
    add  value, incoming
    EACH_BYTE 1, (REDUCE_BLOCK - 1), adc value + byte, outgoing
    adc  outgoing, zero
    ADD_QUARTER adc, 3
    ADD_QUARTER adc, \quarter
    ADD_QUARTER \p0_opcode, 0
    STORE value, REDUCE_BLOCK, X+
    mov  incoming, outgoing
    adiw ptr_y, REDUCE_BLOCK
    dec  blocks_left
    breq 2f
    rjmp 1b
2:
.endm

; In: Y = the frame. Clobbers every register but zero.
ROUTINE toom_reduce
    LOAD ptr_x, 2, Y, at_r
    POINT ptr_z, ptr_x, (2 * HALF_BYTES)
    ld   spare, Z+              ; the top byte of rH
    ld   incoming, Z            ; c
    clr  quotient
    .irp quarter, 0, 2, 3
    POINT ptr_z, ptr_y, (at_product + (\quarter + 1) * HALF_BYTES - 1)
    ld   r0, Z+
    add  spare, r0
    adc  quotient, zero
    .endr
    ld   high_addend, Z         ; p4
    add  incoming, quotient
    add  incoming, high_addend
    add  high_addend, incoming

    REDUCE_HALF 1, sbc
    REWIND HALF_BYTES
    adiw ptr_x, 1               ; the aligned form's gap
    add  incoming, high_addend
    REDUCE_HALF 2, adc
    sub  incoming, quotient
    st   X, incoming
    ret
END_ROUTINE toom_reduce
