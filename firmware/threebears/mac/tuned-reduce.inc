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
; The result may be several times N, so q N is subtracted on the way. That adds q to both halves
; and takes it from the top, and no second pass has to fold a carry in.
;
; To find q first, note that five numbers reach the top of the high half: rH, d0 in P0, d2 and
; d3 in P2, and d3 in P3. Count in units of lambda / 256, and let t be the sum of their top
; bytes. Their lower bytes add from 0 to 5, and all else is below 2^-280 in size. With
; q = floor((t - 1) / 256), which is from -1 to 4, t - 256 q is from 1 to 256. So the high half
; ends from about 1 to 261, and the result between 0.003 and 1.03 lambda^2: in [0, 2N).
;
; The carries. A block of r gains at most six slices, of which at most two are subtracted, so
; its carry out is from -3 to 7 and fits a signed byte. A chunk has at most three tails. That of
; c0 is below 4761, and that of a d at most 280 in size (tuned-interpolate.inc), so with a carry
; they fit two signed bytes.

.set REDUCE_CHUNK, 39
.set REDUCE_BLOCK, 13
.set incoming, 18               ; r19:r18  what carries into a block, signed
.set outgoing, 20               ; and out of it
.set quotient, 21
.set high_addend, 22

; Y is as far past the frame as `chunk` is into its half. If the term at `at`, which spans
; `pieces` from x^`power` up, has a slice or its tail in this chunk of P`quarter`, assembles
; the macro for that with `found` = its offset from Y.
.macro FIND_IN_TERM at, power, pieces, quarter, on_slice, on_tail, opcode
    .set into_term, \quarter * HALF_BYTES + chunk * REDUCE_CHUNK - \power * PIECE_BYTES
    .set found, \at + into_term - chunk * REDUCE_CHUNK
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
    POINT ptr_z, ptr_y, (found + chunk * REDUCE_CHUNK + REDUCE_CHUNK - 1)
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
    ldi  blocks_left, REDUCE_CHUNK / REDUCE_BLOCK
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
    RECALL ptr_x, at_r
    POINT ptr_z, ptr_x, (2 * HALF_BYTES)
    ld   spare, Z+              ; the top byte of rH
    ld   incoming, Z            ; c
    subi spare, 1               ; q errs low, as a tail may be negative
    SAVE_CARRY quotient
    .set chunk, 4
    FIND_IN_HALF 2, adc, ADD_TOP_BYTE, IGNORE
    POINT ptr_z, ptr_y, (at_d3 + 3 * PIECE_BYTES)
    ; 0 <= d3 <= (2 x - 1)^2 x + 2 (2 x - 1)(x - 1) < 4 x^3, so its tail p4 is from 0 to 3.
    ld   high_addend, Z
    add  incoming, quotient
    add  incoming, high_addend  ; c + q + p4, from -1 to 8
    add  high_addend, incoming  ; c + q + 2 p4, from -1 to 11

    REDUCE_HALF 1, sbc
    REWIND HALF_BYTES
    adiw ptr_x, 1               ; the aligned form's gap
    add  incoming, high_addend
    REDUCE_HALF 2, adc
    sub  incoming, quotient
    st   X, incoming
    ret
END_ROUTINE toom_reduce
