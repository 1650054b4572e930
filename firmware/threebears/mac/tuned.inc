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

; r = r + a * b / lambda (mod N).
; In:  r25:r24 = r, r23:r22 = a, r21:r20 = b, all aligned and in [0, 2N).
; Out: r, aligned and in [0, 2N). Follows the C calling convention.
.global bears_mac
ROUTINE bears_mac
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    SAVE_POINTER at_r, 24
    clr  zero
    movw ptr_x, 22
    POINT ptr_z, ptr_y, at_a_pieces
    call toom_split
    movw ptr_x, 20
    call toom_split

    EVALUATE toom_evaluate_0
    MULTIPLY_VALUES at_c0, at_a_plus, at_b_plus
    IN_FRAME toom_double_c0

    MULTIPLY_AT toom_evaluate_1
    IN_FRAME toom_join_1
    MULTIPLY_AT toom_evaluate_2
    IN_FRAME toom_join_2
    MULTIPLY_AT toom_evaluate_4
    IN_FRAME toom_join_4
    MULTIPLY_AT toom_evaluate_half
    IN_FRAME toom_join_half

    IN_FRAME toom_solve
    IN_FRAME toom_reduce

    CLOSE_FRAME FRAME_BYTES
    POP_CALL_SAVED
    clr  r1
    ret
END_ROUTINE bears_mac
