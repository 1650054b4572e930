; Toom-Cook's last step, for tuned.inc: from the nine products to c0 and d0 ... d3.
; Every routine takes Y = the frame, and clobbers every register but zero.
;
; The sizes. A coefficient c_k sums the products of pieces a_i b_j with i + j = k, and the five
; pieces are below 69 x, x, x, x and 2 x in size (tuned-evaluate.inc). That gives
;
;     k                   0     1     2     3     4     5     6     7     8
;     |c_k| / x^2 <    4761   138   139   140   279     6     5     4     4
;
; So every |d_i| < 279 x^3 + 140 x^2 < 2^9 x^3. As x^3 is 234 bytes, 236 hold a d and its sign.
; The steps on the way to it need not fit. Adding, multiplying and dividing exactly by an odd
; number all work from the low end, so the low bytes are right whatever is lost above them.

.set WIDE_BLOCK, 16

; Runs a stream from the start of the frame again, after one of `bytes` bytes.
.macro REWIND bytes
    ADVANCE ptr_y, (-(\bytes))
.endm

; Every join needs 2 c0.
ROUTINE toom_double_c0
    BEGIN_STREAM (PRODUCT_BYTES / WIDE_BLOCK), WIDE_BLOCK
    TAKE at_c0
    SHIFT_LEFT 1
    PUT at_2c0
    END_STREAM
    ret
END_ROUTINE toom_double_c0

; u and v are below (2^11 x)^2, so the odd part, at most 4 (u - v), is below 2^24 x^2 in size,
; and the top bit of its 160 bytes is its sign. It has 82 bytes above x, so it reaches into six
; blocks of the even part. That ends at byte 78 + 160, so a value of f has 238 good bytes.
.set OVERLAP_BLOCKS, 6

.macro TAKE_EVEN_PART bits, c_at
    TAKE at_u
    PLUS at_v
    MINUS \c_at
    SHIFT_LEFT \bits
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
    SIGN_OF ptr_x, (value + WIDE_BLOCK - 1)
    EACH_BYTE 0, (PIECE_BYTES + OVERLAP_BLOCKS * WIDE_BLOCK - PRODUCT_BYTES), st Z+, ptr_x

    REWIND PRODUCT_BYTES
    BEGIN_STREAM OVERLAP_BLOCKS, WIDE_BLOCK
    TAKE_EVEN_PART \even_bits, \c_at
    PLUS (\to + PIECE_BYTES)
    PUT (\to + PIECE_BYTES)
    END_STREAM

    RESUME_STREAM (PRODUCT_BYTES / WIDE_BLOCK - OVERLAP_BLOCKS)
    TAKE_EVEN_PART \even_bits, \c_at
    CARRYING EACH_BYTE 0, WIDE_BLOCK, adc value + byte, ptr_x
    PUT (\to + PIECE_BYTES)
    END_STREAM
    ret
END_ROUTINE \name
.endm

JOIN_PAIR toom_join_1, at_f1, 0, 0, at_2c0
JOIN_PAIR toom_join_2, at_f4, 1, 0, at_2c0
JOIN_PAIR toom_join_4, at_f16, 2, 0, at_2c0
JOIN_PAIR toom_join_half, at_g, 1, 2, (at_2c0 - 1)

; A stream cannot shift its result right. So most of the solution is made 256 times too
; large, and is then read from one byte up. That leaves 237 good bytes in each d, one more
; than it needs. The solution replaces what is no longer needed.
.set at_8w, at_f4                       ; w = 4 f(1) - f(4) = 3 d0 - 12 d2 - 60 d3
.set at_2016d3, at_a_pieces
.set at_64s, at_2016d3 + CUBIC_BYTES    ; s = d0 + d3
.set at_256s, at_64s + CUBIC_BYTES
.set at_d0, at_g + 1
.set at_d1, at_f1
.set at_d2, at_f4 + 1
.set at_d3, at_f16 + 1

.macro BEGIN_CUBIC
    BEGIN_STREAM (CUBIC_BYTES / WIDE_BLOCK), WIDE_BLOCK
.endm

.macro END_CUBIC
    END_STREAM
    REWIND CUBIC_BYTES
.endm

; d0 ... d3 from the four values of f.
ROUTINE toom_solve
    BEGIN_CUBIC                 ; 45 * 63 d3 = 21 w - g + f(16)
    TAKE at_f1
    SHIFT_LEFT 4
    MINUS at_f4
    PUT at_8w
    TIMES 21
    MINUS at_g
    SHIFT_LEFT 1                ; singly, as the four byte carries are taken
    SHIFT_LEFT 1
    PLUS at_f16
    OVER 45
    PUT at_2016d3
    OVER 63
    SHIFT_LEFT 1
    SHIFT_LEFT 1
    SHIFT_LEFT 1
    PUT (at_d3 - 1)
    END_CUBIC

    BEGIN_CUBIC                 ; 45 s = g - w - 16 f(1)
    TAKE at_g
    MINUS at_8w
    SHIFT_LEFT 2
    MINUS (at_f1 - 1)
    OVER 45
    SHIFT_LEFT 1
    PUT at_64s
    SHIFT_LEFT 2
    PUT at_256s
    MINUS (at_d3 - 1)
    PUT (at_d0 - 1)
    END_CUBIC

    BEGIN_CUBIC                 ; 4 d2 = s - (w + 63 d3) / 3
    TAKE at_8w
    SHIFT_LEFT 2
    PLUS at_2016d3
    TIMES 170                   ; 170 / -255 = -2 / 3
    OVER_MINUS_255
    PLUS at_64s
    PUT (at_d2 - 1)
    END_CUBIC

    BEGIN_CUBIC                 ; d1 = f(1) - s - d2
    TAKE_HALF at_f1
    MINUS (at_256s + 1)
    MINUS at_d2
    PUT at_d1
    END_CUBIC
    ret
END_ROUTINE toom_solve
