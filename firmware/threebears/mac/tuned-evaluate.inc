; Toom-Cook's first step, for tuned.inc: an operand's values at the nine points.

; The pieces are interleaved in blocks, so that LDD reaches a block of all five from Y.
.set PIECE_BLOCK, 8
.set ROW_BYTES, 5 * PIECE_BLOCK
.set PIECE_ROWS, VALUE_BYTES / PIECE_BLOCK

; An operand is below 2N < 2 x^5, so its pieces a0 ... a3 are below x, and a4 is below 2 x.
; Adding 68 x to a0 and taking 68 from a1 leaves the operand as it is, and makes its value at
; every point positive, so that no value needs a sign. Then 68 x <= a0 < 69 x, and:
;
;   - The odd pieces take away the most at -4, and there 4 a1 + 64 a3 < 68 x <= a0.
;   - The largest value is the one at 1/2, which is taken 16 times. It is below
;     (16 * 69 + 8 + 4 + 2 + 2) x = 1120 x < 2^11 x, and 80 bytes hold 2^16 x.
.set PIECE_BIAS, 68

.set split_bias, 22
.set split_byte, 23

; Byte `byte` of piece number `piece`, from the operand at X to the row at Z.
.macro SPLIT_BYTE piece
    .if \piece * PIECE_BYTES + byte == HALF_BYTES
    adiw ptr_x, 1               ; the aligned form's gap
    .endif
    .set source, split_byte
    .if byte < PIECE_BYTES || (\piece == 4 && byte == PIECE_BYTES)
    ld   split_byte, X+         ; the last piece also has the operand's carry
    .elseif \piece == 0 && byte == PIECE_BYTES
    .set source, split_bias
    .elseif \piece == 1
    clr  split_byte
    .else
    .set source, zero
    .endif
    .if \piece == 1             ; the borrow waits in r0 while Z moves
    LINK sbc, (byte == 0), split_byte, (zero + (split_bias - zero) * !byte)
    .endif
    std  Z + byte % PIECE_BLOCK, source
    .if byte == (VALUE_BYTES - 1) && \piece < 4
    ADVANCE ptr_z, (PIECE_BLOCK - (PIECE_ROWS - 1) * ROW_BYTES)
    .elseif byte == (VALUE_BYTES - 1)
    adiw ptr_z, PIECE_BLOCK
    .elseif byte % PIECE_BLOCK == (PIECE_BLOCK - 1) && \piece == 1
    SAVE_CARRY r0
    adiw ptr_z, ROW_BYTES
    RESTORE_CARRY r0
    .elseif byte % PIECE_BLOCK == (PIECE_BLOCK - 1)
    adiw ptr_z, ROW_BYTES
    .endif
.endm

; Cuts the aligned operand at X into pieces at Z, each widened to 80 bytes.
; Out: Z is past the end. Clobbers r0, r23:r22, X and SREG.
ROUTINE toom_split
    ldi  split_bias, PIECE_BIAS
    .irp piece, 0, 1, 2, 3, 4
    EACH_BYTE 0, VALUE_BYTES, SPLIT_BYTE \piece
    .endr
    ret
END_ROUTINE toom_split

; The routines below are streams.
; In:  Y = the pieces. Out: the value at +p is at X, and the value at -p is at Z.

.set even, value
.set odd, value + PIECE_BLOCK

; run = the polynomial with these pieces, highest first, at 2^bits. Horner's rule.
.macro HORNER run, bits, first, others:vararg
    LOAD \run, PIECE_BLOCK, Y, (\first * PIECE_BLOCK)
    .irp piece, \others
    SHIFT_LEFT \bits, \run
    CARRYING CHAIN adc, \run, PIECE_BLOCK, Y, (\piece * PIECE_BLOCK)
    .endr
.endm

.macro EVALUATE_PAIR name, bits, a4, a3, a2, a1, a0
ROUTINE \name
    BEGIN_STREAM PIECE_ROWS, PIECE_BLOCK
    HORNER even, (2 * \bits), \a4, \a2, \a0
    HORNER odd, (2 * \bits), \a3, \a1
    SHIFT_LEFT \bits, odd
    CARRYING CHAIN_RUNS adc, even, PIECE_BLOCK, odd
    STORE even, PIECE_BLOCK, X+
    SHIFT_LEFT 1, odd
    CARRYING CHAIN_RUNS sbc, even, PIECE_BLOCK, odd
    STORE even, PIECE_BLOCK, Z+
    END_STREAM ROW_BYTES
    ret
END_ROUTINE \name
.endm

EVALUATE_PAIR toom_evaluate_1, 0, 4, 3, 2, 1, 0
EVALUATE_PAIR toom_evaluate_2, 1, 4, 3, 2, 1, 0
EVALUATE_PAIR toom_evaluate_4, 2, 4, 3, 2, 1, 0
EVALUATE_PAIR toom_evaluate_half, 1, 0, 1, 2, 3, 4      ; 16 times the values at +-1/2

; The value at 0 is the first piece.
ROUTINE toom_evaluate_0
    BEGIN_STREAM PIECE_ROWS, PIECE_BLOCK
    LOAD value, PIECE_BLOCK, Y, 0
    STORE value, PIECE_BLOCK, X+
    END_STREAM ROW_BYTES
    ret
END_ROUTINE toom_evaluate_0
