; What field_multiply and field_square share: a 512-bit product, and its reduction.

.include "common/abi.inc"
.include "multiply/chains.inc"

.set FIELD_BYTES, 32
.set at_out, 1
.set at_product, at_out + 2
.set FRAME_BYTES, at_product + 2 * FIELD_BYTES - 1

; The body of a C function (out, a, b) that reduces what `multiplier` makes of a and b.
.macro REDUCED_PRODUCT multiplier
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    SAVE_POINTER at_out, 24
    POINT ptr_z, ptr_y, at_product
    movw ptr_y, 22
    movw ptr_x, 20
    clr  zero
    call \multiplier

    FIND_FRAME
    RECALL 24, at_out
    POINT 22, ptr_y, at_product
    POINT 20, ptr_y, (at_product + FIELD_BYTES)
    ldi  r18, 38                ; 2^256 = 38 (mod p)
    call field_add_multiple
    ADVANCE ptr_y, FRAME_BYTES
    SET_SP ptr_y
    POP_CALL_SAVED
    ret
.endm
