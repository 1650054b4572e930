; The MAC by plain product scanning: a byte is a digit, and each byte product loads both its
; factors. It is karatsuba.s at depth 0 with another column sum, so the two measure what
; reverse product scanning (RPS) gains. mac.h has the contract.

.include "common/abi.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/words.inc"
.include "threebears/mac/columns.inc"

.set DEPTH, 0
.set LEAF_KNOWS_LENGTH, 1

.include "threebears/mac/halves.inc"

; acc += the next `products` byte products. 9 cycles each.
; A column has at most 196, so with its carry it stays below 2^24.
.macro BYTE_PRODUCTS products
    .rept \products
    ld   p, X+
    ld   q, -Z
    mul  p, q
    add  acc, r0
    adc  acc + 1, r1
    adc  acc + 2, zero
    .endr
.endm

; The loop has 16 byte products in a pass, as an RPS loop does. The bits of count mod 16
; choose the straight runs that come before it.
.macro SUM_BYTE_COLUMN
    .irp bit, 0, 1, 2, 3
    lsr  count
    brcc 1f
    BYTE_PRODUCTS (1 << \bit)
1:
    .endr
    tst  count
    brne 2f
    rjmp 3f
2:  BYTE_PRODUCTS 16
    REPEAT_FROM 2b
3:
.endm

.macro EMIT_BYTE
    st   Y+, acc
    mov  acc, acc + 1
    mov  acc + 1, acc + 2
    clr  acc + 2
.endm

; z = a * b for two halves, called as tree.inc says.
ROUTINE scanning_multiply
.Lleaf:
    ldi  count, ALIGNED_HALF_BYTES
    SCAN_COLUMNS 1, SUM_BYTE_COLUMN, EMIT_BYTE
    ret
END_ROUTINE scanning_multiply
