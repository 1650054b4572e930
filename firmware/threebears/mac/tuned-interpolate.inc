; Toom-Cook's last step, for tuned.inc: from the nine products to the whole product.
; Every routine takes Y = the frame, and clobbers every register but zero.

.set WIDE_BLOCK, 16

; Runs a stream from the start of the frame again, after one of `bytes` bytes.
.macro REWIND bytes
    ADVANCE ptr_y, (-(\bytes))
.endm

; The frame's `to` = 2^odd_bits (u - v) + 2^even_bits (u + v - c) x, where c is at `c_at`.
; u - v has only the odd coefficients. u + v has the even ones, and c takes c0 out.
.macro JOIN_PAIR name, to, odd_bits, even_bits, c_at
ROUTINE \name
    BEGIN_STREAM (PRODUCT_BYTES / WIDE_BLOCK), WIDE_BLOCK
    TAKE at_u
    MINUS at_v
    SHIFT_LEFT \odd_bits
    PUT \to
    END_STREAM
    SIGN_OF spare, (value + WIDE_BLOCK - 1)
    ldi  blocks_left, PIECE_BYTES / 13
1:  EACH_BYTE 0, 13, st Z+, spare
    dec  blocks_left
    brne 1b

    REWIND PRODUCT_BYTES
    BEGIN_STREAM (PRODUCT_BYTES / WIDE_BLOCK), WIDE_BLOCK
    TAKE at_u
    PLUS at_v
    MINUS \c_at
    SHIFT_LEFT \even_bits
    PLUS (\to + PIECE_BYTES)
    PUT (\to + PIECE_BYTES)
    END_STREAM
    ret
END_ROUTINE \name
.endm

JOIN_PAIR toom_join_1, at_f1, 0, 0, at_2c0
JOIN_PAIR toom_join_2, at_f4, 1, 0, at_2c0
JOIN_PAIR toom_join_4, at_f16, 2, 0, at_2c0
JOIN_PAIR toom_join_half, at_g, 1, 2, (at_2c0 - 1)

; The solution replaces the values. Each d is made 256 times too large, so that reading it
; from one byte up divides by the powers of 2, which a stream cannot do.
.set at_w, at_f4                ; 8 w, where w = 4 f(1) - f(4) = 3 d0 - 12 d2 - 60 d3
.set at_256d0, at_g
.set at_256d1, at_f1
.set at_256d2, at_f4
.set at_256d3, at_f16

.macro BEGIN_CUBIC
    BEGIN_STREAM (CUBIC_BYTES / WIDE_BLOCK), WIDE_BLOCK
.endm

.macro END_CUBIC
    END_STREAM
    REWIND CUBIC_BYTES
.endm

ROUTINE toom_solve
    BEGIN_CUBIC                 ; 2835 d3 = 21 w - g + f(16)
    TAKE at_f1
    SHIFT_LEFT 4
    MINUS at_f4
    PUT at_w
    TIMES 21
    MINUS at_g
    SHIFT_LEFT 1
    SHIFT_LEFT 1
    PLUS at_f16
    OVER 45
    OVER 63
    SHIFT_LEFT 1
    SHIFT_LEFT 1
    SHIFT_LEFT 1
    PUT at_256d3
    END_CUBIC

    BEGIN_CUBIC                 ; 45 (d0 + d3) = g - w - 16 f(1)
    TAKE at_f1
    TIMES 64
    PLUS at_w
    SUBTRACT_FROM at_g
    OVER 45
    TIMES 32
    MINUS at_256d3
    PUT at_256d0
    END_CUBIC

    BEGIN_CUBIC                 ; 12 d2 = 3 (d0 - 20 d3) - w
    TAKE (at_256d3 + 1)
    TIMES 20
    SUBTRACT_FROM (at_256d0 + 1)
    TIMES 24
    MINUS at_w
    OVER 3
    SHIFT_LEFT 3
    PUT at_256d2
    END_CUBIC

    BEGIN_CUBIC                 ; d1 = f(1) - d0 - d2 - d3
    TAKE at_f1
    TIMES 128
    MINUS at_256d0
    MINUS at_256d2
    MINUS at_256d3
    PUT at_256d1
    END_CUBIC
    ret
END_ROUTINE toom_solve

; d2 is made from numbers that were read one byte up, which leaves 236 good bytes in each d.
; That is enough with the sign, as |d| < 2^9 x^3.
.set D_BYTES, 236
.set OVERLAP_BYTES, D_BYTES - 2 * PIECE_BYTES

.macro ADD_OVERLAPPING_BYTE
    ld   spare, Z
    ld   r0, X+
    adc  r0, spare
    st   Z+, r0
.endm

.macro ADD_SIGN_TO_BYTE
    ld   r0, X+
    adc  r0, spare
    st   Z+, r0
.endm

; Extends the sum at Z, of which 80 signed bytes are there so far, by the d at X.
; Out: Z is where the next d belongs.
ROUTINE toom_append
    clc
    ldi  blocks_left, OVERLAP_BYTES / 10
1:  EACH_BYTE 0, 10, ADD_OVERLAPPING_BYTE
    dec  blocks_left
    brne 1b
    SAVE_CARRY r0
    SIGN_OF spare, spare
    RESTORE_CARRY r0
    ldi  blocks_left, 2 * PIECE_BYTES / 13
1:  EACH_BYTE 0, 13, ADD_SIGN_TO_BYTE
    dec  blocks_left
    brne 1b
    ADVANCE ptr_z, (-OVERLAP_BYTES)
    ret
END_ROUTINE toom_append

.macro HALVE_BYTE
    ld   r0, -X
    ror  r0
    st   -Z, r0
.endm

; The frame's product = c0 + d0 x + d1 x^3 + d2 x^5 + d3 x^7.
ROUTINE toom_assemble
    POINT ptr_x, ptr_y, (at_2c0 + PRODUCT_BYTES)
    POINT ptr_z, ptr_y, (at_product + PRODUCT_BYTES)
    clc
    ldi  blocks_left, PRODUCT_BYTES / 16
1:  EACH_BYTE 0, 16, HALVE_BYTE
    dec  blocks_left
    brne 1b
    ADVANCE ptr_z, PIECE_BYTES
    .irp d, at_256d0, at_256d1, at_256d2, at_256d3
    POINT ptr_x, ptr_y, (\d + 1)
    call toom_append
    .endr
    ret
END_ROUTINE toom_assemble
