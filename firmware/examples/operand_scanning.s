; The MAC by operand scanning, as long multiplication is taught: one row for each byte of b,
; added into the product in memory. It shares all else with threebears/mac/product-scanning.s
; and with karatsuba.s at depth 0, so the three differ only in the order of their byte products.
; Call bears_mac, whose contract is in threebears/mac/mac.h.

.include "common/abi.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/words.inc"

.set DEPTH, 0
.set LEAF_KNOWS_LENGTH, 1

.include "threebears/mac/halves.inc"

.set row_carry, acc
.set rows_left, tmp
.set PRODUCTS_IN_PASS, 14       ; divides a row's 196, and is near the other kernels' 16

; One byte product of the row of q: two loads and a store. 13 cycles.
; The carry fits a byte, as 255 * 255 + 255 + 255 < 2^16.
.macro ADD_ROW_PRODUCT
    ld   p, X+
    mul  p, q
    ld   p, Y                   ; what the rows above left here
    add  r0, p
    adc  r1, zero
    add  r0, row_carry
    adc  r1, zero
    st   Y+, r0
    mov  row_carry, r1
.endm

; z = a * b for two halves, called as tree.inc says.
ROUTINE multiply_by_rows
.Lleaf:
    movw ptr_y, product
    ldi  count, ALIGNED_HALF_BYTES
1:  st   Y+, zero               ; the first row has nothing above it
    dec  count
    brne 1b

    movw ptr_y, product
    ldi  rows_left, ALIGNED_HALF_BYTES
.Lrow:
    ld   q, Z+
    clr  row_carry
    ldi  count, ALIGNED_HALF_BYTES / PRODUCTS_IN_PASS
.Lpass:
    .rept PRODUCTS_IN_PASS
    ADD_ROW_PRODUCT
    .endr
    REPEAT_FROM .Lpass
    st   Y+, row_carry
    ADVANCE ptr_x, -ALIGNED_HALF_BYTES ; back to the start of a
    ADVANCE ptr_y, -ALIGNED_HALF_BYTES ; and to one byte above where this row began
    dec  rows_left
    breq .Lfinished
    rjmp .Lrow
.Lfinished:
    ret
END_ROUTINE multiply_by_rows

; From reset: one MAC, on three operands that are all zero.
.lcomm operands, 3 * 2 * ALIGNED_HALF_BYTES
.global __do_clear_bss
.global main
ROUTINE main
    .irp pair, 24, 22, 20
    ldi  \pair, lo8(operands + (24 - \pair) * ALIGNED_HALF_BYTES)
    ldi  \pair + 1, hi8(operands + (24 - \pair) * ALIGNED_HALF_BYTES)
    .endr
    jmp  bears_mac
END_ROUTINE main
