; The leaf multiplier: one level of Karatsuba over products that never leave the registers.
;
; Every multiplier in this directory computes z = a * b for unsigned numbers, and is
; called the same way.
; In:  Y = a, X = b, Z = z, zero = 0. z overlaps neither operand; the operands are kept.
; Keeps zero. Clobbers every other register and SREG.
;
; Probes: `multiply` has the arguments as a multiplier starts, and `multiplied` is its return.

.include "common/probe.inc"
.include "multiply/chains.inc"

.set bank_a, 2                  ; r11:r2   one factor, of up to 10 bytes
.set bank_b, 12                 ; r21:r12  the other
.set column_sum, 22             ; r24:r22  the three bytes that a column can reach

; symbol = the register in which byte `index` of a product is summed. The three of
; column_sum take turns. If the product's high half is `kept`, its bytes take over from
; bank_a's, each of which has been used for the last time by then.
.macro PLACE_OF symbol, index, bytes, kept
    .if \kept && (\index) >= (\bytes + 2)
    .set \symbol, bank_a + (\index) - \bytes - 2
    .else
    .set \symbol, column_sum + (\index) % 3
    .endif
.endm

; Sums column `column` of bank_a * bank_b into low, middle and top. 5 cycles a byte product.
;
; Three bytes are enough. If the carry into a column is below 2^12, then with ten products and
; one added byte the sum is below 2^12 + 10 * 255^2 + 255 < 2^20, and its carry below 2^12 again.
; The last column needs no `top`, as for factors below W, (W - 1)^2 + (W - 1) < W^2.
.macro SUM_COLUMN bytes
    .set last_column, column == (2 * \bytes - 2)
    .if !last_column
    clr  top
    .endif
    .set row, 0
    .rept \bytes
    .if column - row >= 0 && column - row < \bytes
    mul  bank_a + row, bank_b + column - row
    .if column == 0
    movw low, r0
    .else
    add  low, r0
    adc  middle, r1
    .if !last_column && column + row > 1    ; 255 * 255 + 2 * 255 still fits two bytes
    adc  top, zero
    .endif
    .endif
    .endif
    .set row, row + 1
    .endr
.endm

; Adds the byte at Z + offset to a column. 4 cycles. Nothing carries out of `middle`: column 0
; holds one product, at most 255^2, and any other holds only its carry so far, below 2^12.
.macro ADD_TO_COLUMN offset
    ldd  r0, Z + \offset
    add  low, r0
    adc  middle, zero
.endm

; The number at Z + to = bank_a * bank_b, by product scanning. Options:
;   plus   adds the `bytes` bytes at Z + plus;
;   flip   a register to xor every byte with. The high half then stays in registers.
.macro SCAN_PRODUCT bytes, to, plus, flip
    .ifb \flip
    .set kept, 0
    .else
    .set kept, 1
    .endif
    .set column, 0
    .rept 2 * \bytes
    PLACE_OF low, column, \bytes, kept
    PLACE_OF middle, (column + 1), \bytes, kept
    PLACE_OF top, (column + 2), \bytes, kept
    .if column == 0
    SUM_COLUMN \bytes
    .endif
    .ifnb \plus
    .if column < \bytes
    ADD_TO_COLUMN (\plus + column)
    .endif
    .endif
    .if column > 0 && column < (2 * \bytes - 1)
    SUM_COLUMN \bytes
    .endif
    .if kept
    eor  low, \flip
    .endif
    .if !kept || column < \bytes
    std  Z + \to + column, low
    .endif
    .set column, column + 1
    .endr
.endm

; One link of a chain into byte `byte` of the high half that SCAN_PRODUCT kept.
.macro ADD_TO_KEPT bytes, is_first, from
    PLACE_OF kept_byte, (\bytes + byte), \bytes, 1
    LINK adc, \is_first, kept_byte, \from
.endm

.macro STORE_KEPT bytes, to
    PLACE_OF kept_byte, (\bytes + byte), \bytes, 1
    std  Z + \to + byte, kept_byte
.endm

; X and Y are free once the differences are made.
.set leaf_flip, ptr_x           ; all ones if m is to be subtracted
.set leaf_sign, ptr_x + 1
.set leaf_carries, ptr_y        ; those that have the weight of z3

; Defines multiply_BYTES, for an even length of at most 20.
;
; With W = 2^(8 * half), l = aL bL, h = aH bH and m = (aH - aL)(bH - bL), and with
; t = h + l1, where l1 is the high half of l, "refined" Karatsuba is
;
;     a * b = l0 + (l0 + t0 - m0) W + (t0 + t1 - m1) W^2 + t1 W^3
;
; which adds l1 to h once where the plain formula does so twice.
;
; t <= (W - 1)^2 + (W - 1) < W^2, so it has no carry of its own. leaf_carries starts as the sign
; of -m, 0 or -1, and gains the carries of three chains, so it is from -1 to 3. What adding it to
; t1 carries out of the top is dropped, since 0 <= a * b < W^4.
.macro LEAF_MULTIPLIER bytes
ROUTINE multiply_\bytes
    PROBE multiply
    PROBE_MEMORY a, ptr_y, 0, \bytes
    PROBE_MEMORY b, ptr_x, 0, \bytes
    PROBE_REGISTERS z, ptr_z, 2
    .set half, \bytes / 2
    LOAD bank_a, half, Y, 0
    LOAD bank_b, half, X+
    SCAN_PRODUCT half, 0                        ; z0 = l0, z1 = l1
    LOAD bank_a, half, Y, half
    LOAD bank_b, half, X+
    SCAN_PRODUCT half, (2 * half), plus=half    ; z2 = t0, z3 = t1

    sbiw ptr_x, \bytes
    CHAIN sbc, bank_b, half, X+, fresh=1
    SAVE_CARRY leaf_flip
    NEGATE_IF leaf_flip, bank_b, half
    CHAIN sbc, bank_a, half, Y, 0, fresh=1
    SAVE_CARRY leaf_sign
    NEGATE_IF leaf_sign, bank_a, half
    eor  leaf_flip, leaf_sign
    com  leaf_flip
    SCAN_PRODUCT half, half, flip=leaf_flip     ; -m, short of a 1 if flipped

    LOAD bank_b, half, Z, (2 * half)
    mov  leaf_carries, leaf_flip                ; the sign of -m
    EACH_BYTE 0, half, ADD_TO_KEPT half, (byte == 0), (bank_b + byte)
    adc  leaf_carries, zero                     ; t0 - m1

    RESTORE_CARRY leaf_flip                     ; the missing 1
    CHAIN adc, bank_b, half, Z, half
    EACH_BYTE 0, half, ADD_TO_KEPT half, 0, zero
    adc  leaf_carries, zero
    CHAIN adc, bank_b, half, Z, 0, fresh=1
    STORE bank_b, half, Z, half                 ; z1 = t0 - m0 + l0; its carry is live

    LOAD bank_b, half, Z, (3 * half)
    EACH_BYTE 0, half, ADD_TO_KEPT half, 0, (bank_b + byte)
    adc  leaf_carries, zero
    EACH_BYTE 0, half, STORE_KEPT half, (2 * half)

    SIGN_OF leaf_sign, leaf_carries
    add  bank_b, leaf_carries
    EACH_BYTE 1, (half - 1), adc bank_b + byte, leaf_sign
    STORE bank_b, half, Z, (3 * half)
    PROBE multiplied
    ret
END_ROUTINE multiply_\bytes
.endm
