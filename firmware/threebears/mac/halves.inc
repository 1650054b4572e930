; A MAC made of whole products of halves, with DEPTH levels of Karatsuba. karatsuba.s and
; product-scanning.s share it, so that they differ in the product alone. mac.h has the contract.
;
; With lambda = 2^1560, lambda^2 = lambda + 1 (mod N), l = aL bL and h = aH bH,
;
;     a * b / lambda = aL bH + aH bL + l (lambda - 1) + h lambda                depth 0
;                    = -(aL - aH)(bL - bH) + l lambda + h (lambda + 1)          depth 1 and up
;
; The file that includes this one supplies the routines that multiply, as tree.inc describes.

.include "threebears/mac/tree.inc"

; The operands S and T and the product P, in words. Halving an odd length rounds up, so each
; level of karatsuba.inc needs a little more room than the numbers take.
.if DEPTH == 0
.set S_WORDS, 0                 ; the caller's halves are multiplied where they are
.set T_WORDS, 0
.set P_WORDS, 2 * HALF_WORDS
.elseif DEPTH == 1
.set S_WORDS, HALF_WORDS
.set T_WORDS, HALF_WORDS
.set P_WORDS, 2 * HALF_WORDS
.else
.set S_WORDS, 48 + (1 << (DEPTH - 1))
.set T_WORDS, 50 + 2 * (DEPTH / 4)
.set P_WORDS, 48 + S_WORDS
.endif

; The frame of bears_mac, as offsets from Y.
.set mac_r, 1
.set mac_a, mac_r + 2
.set mac_b, mac_a + 2
.set mac_a_sign, mac_b + 2
.set mac_b_sign, mac_a_sign + 1
.set mac_S, mac_b_sign + 1
.set mac_T, mac_S + 4 * S_WORDS
.set mac_PL, mac_T + 4 * T_WORDS
.set mac_PH, mac_PL + TOP_BYTE  ; a product has no gap at lambda
.set MAC_FRAME_BYTES, mac_PL + 4 * P_WORDS - 1

; P = [X] * [Z].
.macro MULTIPLY_INTO_P
    POINT product, ptr_y, mac_PL
    MULTIPLY 1, HALF_WORDS
.endm

.macro MULTIPLY_S_BY_T
    POINT ptr_x, ptr_y, mac_S
    POINT ptr_z, ptr_y, mac_T
    MULTIPLY_INTO_P
.endm

; P = a half of a times a half of b, from copies if the product would overwrite them.
.macro PRODUCT_OF a_half, b_half
    RECALL ptr_x, mac_a, \a_half
    .if DEPTH < 2
    RECALL ptr_z, mac_b, \b_half
    MULTIPLY_INTO_P
    .else
    POINT ptr_z, ptr_y, mac_S
    CALL_ON_WORDS copy_words, HALF_WORDS
    RECALL ptr_x, mac_b, \b_half
    POINT ptr_z, ptr_y, mac_T
    CALL_ON_WORDS copy_words, HALF_WORDS
    MULTIPLY_S_BY_T
    .endif
.endm

; `buffer` = |L - H| of the element whose pointer is in `slot`, and `sign_slot` = its sign.
.macro DIFFERENCE_OF buffer, sign_slot, slot
    RECALL ptr_x, \slot
    POINT ptr_z, ptr_y, \buffer
    CALL_ON_WORDS absolute_difference, (2 * HALF_WORDS)
    std  Y + \sign_slot, sign
.endm

; One half of r += each of the `parts`, PL or PH. What passes lambda gathers in its top byte.
.macro ADD_TO half, parts:vararg
    .irp part, \parts
    RECALL ptr_z, mac_r, \half
    POINT ptr_x, ptr_y, mac_\part
    .ifc \part, PL
    call add_195_bytes
    .else
    CALL_ON_WORDS add_words, HALF_WORDS
    .endif
    .endr
.endm

; r += a * b / lambda by four products. Split at lambda,
; l (lambda - 1) = lH - lL + lL lambda and h lambda = hH + (hL + hH) lambda.
.macro FOUR_PRODUCTS
    PRODUCT_OF L, H
    ADD_TO L, PL
    ADD_TO H, PH
    PRODUCT_OF H, L
    ADD_TO L, PL
    ADD_TO H, PH
    PRODUCT_OF H, H
    ADD_TO L, PH
    ADD_TO H, PL, PH
    PRODUCT_OF L, L
    ADD_TO L, PH
    ADD_TO H, PL
    call subtract_low_part
.endm

; The same by three. AVR paper, Eq. (5). hs.s shows why neither half ends below 0.
.macro THREE_PRODUCTS
    DIFFERENCE_OF mac_S, mac_a_sign, mac_a
    DIFFERENCE_OF mac_T, mac_b_sign, mac_b
    MULTIPLY_S_BY_T
    MASK_IF_SAME_SIGN mac_a_sign, mac_b_sign
    POINT ptr_z, ptr_y, mac_PL
    CALL_ON_WORDS negate_words_if, (2 * HALF_WORDS)
    ADD_TO L, PL
    ADD_TO H, PH
    PRODUCT_OF H, H
    ADD_TO L, PL, PH
    ADD_TO H, PL, PH, PH
    PRODUCT_OF L, L
    ADD_TO L, PH
    ADD_TO H, PL, PH
.endm

; Moves the top byte of one half of r to `register`. Clobbers Z.
.macro TAKE_OVERFLOW register, half
    RECALL ptr_z, mac_r, (\half + TOP_BYTE)
    ld   \register, Z
    st   Z, zero
.endm

; One half of r += addend.
.macro RIPPLE_THROUGH half
    RECALL ptr_z, mac_r, \half
    clc
    CALL_ON_WORDS add_carry_to_words, HALF_WORDS
.endm

; r = r + a * b / lambda (mod N).
; In:  r25:r24 = r, r23:r22 = a, r21:r20 = b, all aligned and in [0, 2N).
; Out: r, aligned and in [0, 2N). Follows the C calling convention.
.global bears_mac
ROUTINE bears_mac
    PUSH_CALL_SAVED
    OPEN_FRAME MAC_FRAME_BYTES
    SAVE_POINTER mac_r, 24
    SAVE_POINTER mac_a, 22
    SAVE_POINTER mac_b, 20
    clr  zero

    .if DEPTH == 0
    FOUR_PRODUCTS
    .else
    THREE_PRODUCTS
    .endif

    ; H's overflow c weighs lambda^2, so it comes back as c + c lambda. Each half has at
    ; most seven terms below 4 lambda, so both overflows are below 32, and r ends below
    ; (lambda + 65) lambda.
    TAKE_OVERFLOW extra, H
    mov  addend, extra
    RIPPLE_THROUGH L
    TAKE_OVERFLOW addend, L
    add  addend, extra
    RIPPLE_THROUGH H

    CLOSE_FRAME MAC_FRAME_BYTES
    POP_CALL_SAVED
    clr  r1
    ret
END_ROUTINE bears_mac

; The byte at Z -= byte + borrow, and Z moves up. 5 cycles.
.macro SUBTRACT_WITH_BORROW byte
    ld   r0, Z
    sbc  r0, \byte
    st   Z+, r0
.endm

; r -= PL. The borrow steps over L's top byte and runs on through H. It stops there: there
; is a borrow only if PL > 0, and H has just gained PL.
; In:  Y = the frame of bears_mac. Clobbers tmp, count, r0, X, Z and SREG.
ROUTINE subtract_low_part
    RECALL ptr_z, mac_r
    POINT ptr_x, ptr_y, mac_PL
    ldi  count, TOP_BYTE / 3
    clc
1:  .rept 3
    ld   tmp, X+
    SUBTRACT_WITH_BORROW tmp
    .endr
    dec  count
    brne 1b
    ld   r0, Z+                 ; unlike ADIW, this spares the borrow
    ldi  count, HALF_WORDS
2:  .rept 4
    SUBTRACT_WITH_BORROW zero
    .endr
    dec  count
    brne 2b
    ret
END_ROUTINE subtract_low_part
