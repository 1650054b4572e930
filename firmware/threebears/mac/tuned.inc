; bears_mac by Toom-Cook multiplication, from nine calls of multiply_80.
;
; With x = 2^624, an operand is a polynomial in x with five coefficients, its pieces.
; The product c0 + c1 x + ... + c8 x^8 follows from its values at nine points:
; 0, +-1, +-2, +-4 and +-1/2. Two levels of Karatsuba would need nine products too, but
; of 98 bytes in place of 80.
;
; Each pair of points +-p separates the odd coefficients from the even ones, and the two
; sets then obey the same equations. So they are joined, as d_i = c_(2i+1) + c_(2i+2) x,
; and one cubic f(y) = d0 + d1 y + d2 y^2 + d3 y^3 is solved from y = p^2.
;
; Probes: `toom` has the arguments. Each of `toom-split`, `toom-evaluated`, `toom-joined` and
; `toom-solved` follows a step, and has what that made. leaf.inc has those of the multipliers.

.include "common/probe.inc"
.include "multiply/stream.inc"
.include "threebears/params.inc"

.set PIECE_BYTES, 78
.set VALUE_BYTES, 80            ; an operand at a point, below 2^11 x (tuned-evaluate.inc)
.set PRODUCT_BYTES, 2 * VALUE_BYTES
.set CUBIC_BYTES, 240           ; a value of f, signed (tuned-interpolate.inc)

; The frame, as offsets from Y.
.set at_r, 1
.set at_a_pieces, at_r + 2
.set at_b_pieces, at_a_pieces + 5 * VALUE_BYTES
.set at_a_plus, at_b_pieces + 5 * VALUE_BYTES   ; the operands at +p and at -p
.set at_b_plus, at_a_plus + VALUE_BYTES
.set at_a_minus, at_b_plus + VALUE_BYTES
.set at_b_minus, at_a_minus + VALUE_BYTES
.set at_u, at_b_minus + VALUE_BYTES             ; their product at +p
.set at_v, at_a_plus                            ; and at -p
.set at_c0, at_u + PRODUCT_BYTES
; 2 c0 < 2 (69 x)^2 < 2^14 x^2 fits 158 bytes. So c0 and 2 c0 each end in a zero byte, and what
; follows each, read from one byte down, is times 256.
.set at_2c0, at_c0 + PRODUCT_BYTES
.set at_f1, at_2c0 + PRODUCT_BYTES              ; 2 f(1)
.set at_f4, at_f1 + CUBIC_BYTES                 ; 8 f(4)
.set at_f16, at_f4 + CUBIC_BYTES                ; 32 f(16)
.set at_g, at_f16 + CUBIC_BYTES                 ; 8 g, where g = 64 f(1/4)
.set FRAME_BYTES, at_g + CUBIC_BYTES - 1

.include "threebears/mac/tuned-evaluate.inc"
.include "threebears/mac/tuned-interpolate.inc"
.include "threebears/mac/tuned-reduce.inc"

; The frame's `to` = its `a` times its `b`.
.macro MULTIPLY_VALUES to, a, b
    FIND_FRAME
    POINT ptr_z, ptr_y, \to
    POINT ptr_x, ptr_y, \b
    ADVANCE ptr_y, \a
    call multiply_80
.endm

.macro EVALUATE_OPERAND routine, operand
    FIND_FRAME
    POINT ptr_x, ptr_y, at_\operand\()_plus
    POINT ptr_z, ptr_y, at_\operand\()_minus
    ADVANCE ptr_y, at_\operand\()_pieces
    call \routine
.endm

; Runs `routine`, of tuned-evaluate.inc, on both operands.
.macro EVALUATE routine
    EVALUATE_OPERAND \routine, a
    EVALUATE_OPERAND \routine, b
    PROBE toom-evaluated
    PROBE_MEMORY values, PROBE_SP, at_a_plus, (4 * VALUE_BYTES)
.endm

; u and v = the product at the two points of `routine`.
.macro MULTIPLY_AT routine
    EVALUATE \routine
    MULTIPLY_VALUES at_u, at_a_plus, at_b_plus
    MULTIPLY_VALUES at_v, at_a_minus, at_b_minus
.endm

; Calls `routine` with Y = the frame.
.macro IN_FRAME routine
    FIND_FRAME
    call \routine
.endm

.macro PROBE_JOINED at, bytes=(PIECE_BYTES + PRODUCT_BYTES)
    PROBE toom-joined
    PROBE_MEMORY joined, PROBE_SP, \at, \bytes, 1
.endm

; r = r + a * b / lambda (mod N).
; In:  r25:r24 = r, r23:r22 = a, r21:r20 = b, all aligned and in [0, 2N).
; Out: r, aligned and in [0, 2N). Follows the C calling convention.
.global bears_mac
ROUTINE bears_mac
    PROBE toom
    PROBE_MEMORY r, 24, 0, (ELEMENT_BYTES + 2)
    PROBE_MEMORY a, 22, 0, (ELEMENT_BYTES + 2)
    PROBE_MEMORY b, 20, 0, (ELEMENT_BYTES + 2)
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    SAVE_POINTER at_r, 24
    clr  zero
    movw ptr_x, 22
    POINT ptr_z, ptr_y, at_a_pieces
    call toom_split
    movw ptr_x, 20
    call toom_split
    PROBE toom-split
    PROBE_CONSTANT block, PIECE_BLOCK
    PROBE_MEMORY a_pieces, ptr_y, at_a_pieces, (5 * VALUE_BYTES)
    PROBE_MEMORY b_pieces, ptr_y, at_b_pieces, (5 * VALUE_BYTES)

    EVALUATE toom_evaluate_0
    MULTIPLY_VALUES at_c0, at_a_plus, at_b_plus
    IN_FRAME toom_double_c0
    PROBE_JOINED at_2c0, PRODUCT_BYTES

    MULTIPLY_AT toom_evaluate_1
    IN_FRAME toom_join_1
    PROBE_JOINED at_f1
    MULTIPLY_AT toom_evaluate_2
    IN_FRAME toom_join_2
    PROBE_JOINED at_f4
    MULTIPLY_AT toom_evaluate_4
    IN_FRAME toom_join_4
    PROBE_JOINED at_f16
    MULTIPLY_AT toom_evaluate_half
    IN_FRAME toom_join_half
    PROBE_JOINED at_g

    IN_FRAME toom_solve
    PROBE toom-solved
    PROBE_MEMORY c0, PROBE_SP, at_c0, PRODUCT_BYTES
    .irp d, d0, d1, d2, d3
    PROBE_MEMORY \d, PROBE_SP, at_\d, (3 * PIECE_BYTES + 2), 1
    .endr
    IN_FRAME toom_reduce

    CLOSE_FRAME FRAME_BYTES
    POP_CALL_SAVED
    clr  r1
    ret
END_ROUTINE bears_mac
