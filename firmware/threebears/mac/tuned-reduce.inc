; The reduction, for tuned.inc: r = r + product / lambda (mod N), in one pass.
;
; Cut the product into P0 ... P3 at the powers of lambda, with p4 left on top, and let c be
; the carry byte of r. As lambda^2 = lambda + 1 and 1 / lambda = lambda - 1, the result is
;
;     (rL + P1 + P3 - P0 + c + p4)  +  (rH + P0 + P2 + P3 + c + 2 p4) lambda
;
; The product c0 + d0 x + d1 x^3 + d2 x^5 + d3 x^7 is never put together. Both x and lambda
; are whole numbers of 39-byte chunks, so a chunk of it is the sum of a slice from one or two
; of those terms, and of the signed two-byte tail of a term that has just ended.
;
; The result can pass 5 lambda^2. The top bytes of what makes up its high half give a q such
; that subtracting q N leaves it between 0.003 and 1.03 lambda^2. That adds q to both halves
; and takes it from the top, so no second pass has to fold a carry in.

.set CHUNK_BYTES, 39
.set REDUCE_BLOCK, 13
.set incoming, 18               ; r19:r18  what carries into a block, signed
.set outgoing, 20               ; and out of it
.set quotient, 21
.set high_addend, 22

; Y is as far past the frame as `chunk` is into its half. If the term at `at`, which spans
; `pieces` from x^`power` up, has a slice or its tail in this chunk of P`quarter`, assembles
; the macro for that with `found` = its offset from Y.
.macro FIND_IN_TERM at, power, pieces, quarter, on_slice, on_tail, opcode
    .set into_term, \quarter * HALF_BYTES + chunk * CHUNK_BYTES - \power * PIECE_BYTES
    .set found, \at + into_term - chunk * CHUNK_BYTES
    .if into_term >= 0 && into_term < (\pieces * PIECE_BYTES)
    \on_slice \opcode
    .elseif into_term == (\pieces * PIECE_BYTES)
    \on_tail \opcode
    .endif
.endm

.macro FIND_IN_QUARTER search:vararg
    FIND_IN_TERM at_c0, 0, 2, \search
    FIND_IN_TERM at_d0, 1, 3, \search
    FIND_IN_TERM at_d1, 3, 3, \search
    FIND_IN_TERM at_d2, 5, 3, \search
    FIND_IN_TERM at_d3, 7, 3, \search
.endm

; Searches P`quarter` + P3 +- P0.
.macro FIND_IN_HALF quarter, p0_opcode, on_slice, on_tail
    FIND_IN_QUARTER \quarter, \on_slice, \on_tail, adc
    FIND_IN_QUARTER 3, \on_slice, \on_tail, adc
    FIND_IN_QUARTER 0, \on_slice, \on_tail, \p0_opcode
.endm

.macro IGNORE opcode
.endm

.macro ADD_SLICE opcode
    POINT ptr_z, ptr_y, found
    CHAIN \opcode, value, REDUCE_BLOCK, Z+, fresh=1
    \opcode outgoing, zero
.endm

.macro ADD_TAIL opcode
    POINT ptr_z, ptr_y, found
    CHAIN \opcode, incoming, 2, Z+, fresh=1
.endm

.macro ADD_TOP_BYTE opcode
    POINT ptr_z, ptr_y, (found + chunk * CHUNK_BYTES + CHUNK_BYTES - 1)
    ld   r0, Z
    add  spare, r0
    adc  quotient, zero
.endm

; The half of r at X += the byte `incoming` + P`quarter` + P3 +- P0. X moves to its end.
.macro REDUCE_HALF quarter, p0_opcode
    SIGN_OF (incoming + 1), incoming
    .irp index, 0, 1, 2, 3, 4
    .set chunk, \index
    FIND_IN_HALF \quarter, \p0_opcode, IGNORE, ADD_TAIL
    ldi  blocks_left, CHUNK_BYTES / REDUCE_BLOCK
1:  movw ptr_z, ptr_x
    LOAD value, REDUCE_BLOCK, Z+
    SIGN_OF outgoing, (incoming + 1)
    CHAIN_RUNS adc, value, 2, incoming, fresh=1
    EACH_BYTE 2, (REDUCE_BLOCK - 2), adc value + byte, outgoing
    adc  outgoing, zero
    FIND_IN_HALF \quarter, \p0_opcode, ADD_SLICE, IGNORE
    STORE value, REDUCE_BLOCK, X+
    mov  incoming, outgoing
    SIGN_OF (incoming + 1), incoming
    NEXT_BLOCK REDUCE_BLOCK
    .endr
.endm

; In: Y = the frame. Clobbers every register but zero.
ROUTINE toom_reduce
    LOAD ptr_x, 2, Y, at_r
    POINT ptr_z, ptr_x, (2 * HALF_BYTES)
    ld   spare, Z+              ; the top byte of rH
    ld   incoming, Z            ; c
    subi spare, 1               ; q errs low, as a tail may be negative
    SAVE_CARRY quotient
    .set chunk, 4
    FIND_IN_HALF 2, adc, ADD_TOP_BYTE, IGNORE
    POINT ptr_z, ptr_y, (at_d3 + 3 * PIECE_BYTES)
    ld   high_addend, Z         ; p4, the tail of d3, is at most 4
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
