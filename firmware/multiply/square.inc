; Squaring, which needs each product of two different bytes only once.
; A squarer computes z = a^2, and is called like a multiplier (leaf.inc) without b.

.include "multiply/node.inc"

.set number, 2                  ; r17:r2   all of a
.set columns, 18                ; r21:r18  two bytes being summed, and the two above them
.set doubling_carry, 22
.set diagonal_carry, 23
.set zeros, zero - 1            ; r25:r24

; Adds up the a_i a_j with i < j and i + j = `column`. 5 cycles each.
; There are at most 8, and a carry below 2^12, so three bytes hold the sum: it is below 2^20.
.macro SUM_CROSS_PRODUCTS bytes, column
    .set row, 0
    .rept \bytes
    .if row < (\column - row) && (\column - row) < \bytes
    mul  number + row, number + \column - row
    add  columns + \column % 4, r0
    adc  columns + (\column + 1) % 4, r1
    adc  columns + (\column + 2) % 4, zero
    .endif
    .set row, row + 1
    .endr
.endm

; Bytes 2 * byte and the next of z: twice their cross products, plus a_byte^2.
.macro SQUARE_TWO_COLUMNS bytes
    SUM_CROSS_PRODUCTS \bytes, (2 * byte)
    SUM_CROSS_PRODUCTS \bytes, (2 * byte + 1)
    .set pair, columns + (2 * byte) % 4
    RESTORE_CARRY doubling_carry
    rol  pair
    rol  pair + 1
    SAVE_CARRY doubling_carry
    mul  number + byte, number + byte
    RESTORE_CARRY diagonal_carry
    adc  r0, pair
    adc  r1, pair + 1
    SAVE_CARRY diagonal_carry
    st   Z+, r0
    st   Z+, r1
    movw pair, zeros
.endm

; Defines square_BYTES, for at most 16 bytes. Leaves Y and Z past the end of a and z.
.macro LEAF_SQUARER bytes
ROUTINE square_\bytes
    LOAD number, \bytes, Y+
    clr  zeros
    movw columns, zeros
    movw columns + 2, zeros
    movw doubling_carry, zeros
    EACH_BYTE 0, \bytes, SQUARE_TWO_COLUMNS \bytes
    ret
END_ROUTINE square_\bytes
.endm

; Defines square_BYTES from the leaf square_HALF. m = (aL - aH)^2 is never negative, so no
; sign is kept. X holds z, as the leaf leaves it alone. Takes BYTES + 4 bytes of stack.
.macro KARATSUBA_SQUARER bytes, half
ROUTINE square_\bytes
    movw ptr_x, ptr_z
    call square_\half
    call square_\half

    POINT ptr_z, ptr_y, (-\bytes)
    OPEN_FRAME \bytes
    push ptr_x
    push ptr_x + 1
    movw ptr_x, ptr_z
    POINT ptr_z, ptr_y, 1
    ABSOLUTE_DIFFERENCE \half, \half
    sbiw ptr_z, \half
    movw ptr_y, ptr_z
    call square_\half           ; in place, as a leaf reads all of a first

    pop  ptr_x + 1
    pop  ptr_x
    sbiw ptr_y, \half
    RECOMBINE \half, \half
    sbiw ptr_y, 1
    SET_SP ptr_y
    ret
END_ROUTINE square_\bytes
.endm
