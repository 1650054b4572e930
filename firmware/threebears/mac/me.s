; The memory-efficient (ME) multiply-accumulate. AVR paper, Section 3.3, Algorithm 1.
; "Line n" is a line of that algorithm. mac.h has the contract.
;
; With lambda = 2^1560 and lambda^2 = lambda + 1 (mod N), Eq. (4) writes the result as
;
;     (rL + aH bL - 2 aL (bL - bH))  +  (rH + (aL + aH) bH) lambda  +  aL (bL - bH) lambda^2
;
; Z0, Z1 and Z2 hold one column of those three coefficients. No product is ever
; stored: column i of each is summed, folded with its wrapped column i + 49, which
; belongs to the next power of lambda, and added straight into words i and i + 49 of r.
;
; Each tripleMAC runs as three RPS loops, one after another, since the registers
; hold only one accumulator. So all of line 8's terms are added before line 9's first.
;
; Probes
;   mac           On entry: the pointers r, a, b.
;   line          Before the code of line `line`: 1 (for 1-3); then 4, 8-10, 12, 16-18, 20-26
;                 for each column (the last has no 16-18); then 27-32, 33-35 for each
;                 word, 37-39, 40-42 for each word, and 44. The lines that count j and
;                 k are part of each RPS loop. All but line 1 give i, Z0, Z1, Z2, each
;                 where it lives then. i and Z2 start as 0; a finished loop leaves i one
;                 past its last value.
;   column        After line 21: i, Z0, Z1, Z2.
;   word-product  In each pass of an RPS loop, before its product is added:
;                   line              8, 9, 10, 16, 17 or 18
;                   aWord, bWord      the factors, without 2^beta. aWord has 33 bits in
;                                     lines 9 and 17; bWord is signed in 10 and 18
;                   a, b, aCursor,    pointers: j = ((aCursor - a) / 4 - 1) mod 49
;                   bCursor                     k = ((bCursor - b) / 4) mod 49
;                   i, Z0, Z1, Z2     with every earlier pass added in full
; Z0 and Z2 are signed, Z1 is not. No probe sees a correction pending.

.include "common/abi.inc"
.include "common/probe.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/accumulator.inc"

; The frame, as offsets from Y.
.set at_Z0, 1                   ; signed, below 2^79 in size
.set at_Z1, at_Z0 + 10          ; unsigned, below 2^80
.set at_Z2, at_Z1 + 10          ; signed, below 2^79 in size
.set at_r, at_Z2 + 10
.set at_a, at_r + 2
.set at_b, at_a + 2
.set at_i, at_b + 2
.set FRAME_BYTES, at_i

; ---- Probes ----

; One accumulator, in the frame that `frame` points to. If it is the one `held`,
; `bytes` of its bytes, from byte `first` up, are in registers instead.
.macro PROBE_ACCUMULATOR name, signed, frame, held, first, bytes
    .ifc \name, \held
    .if \first
    PROBE_MEMORY \name, \frame, at_\name, \first
    .endif
    PROBE_REGISTERS \name, acc, \bytes, \signed
    .else
    PROBE_MEMORY \name, \frame, at_\name, 10, \signed
    .endif
.endm

.macro PROBE_VARIABLES frame, held=none, first=0, bytes=10
    PROBE_MEMORY i, \frame, at_i, 1
    PROBE_ACCUMULATOR Z0, 1, \frame, \held, \first, \bytes
    PROBE_ACCUMULATOR Z1, 0, \frame, \held, \first, \bytes
    PROBE_ACCUMULATOR Z2, 1, \frame, \held, \first, \bytes
.endm

; Line `number` starts here, with the accumulator `held` in registers.
.macro ME_LINE number, held=none
    PROBE line
    PROBE_CONSTANT line, \number
    .if \number > 1
    PROBE_VARIABLES ptr_y, \held
    .endif
.endm

.macro PROBE_COLUMN
    PROBE column
    PROBE_VARIABLES ptr_y
.endm

; An RPS loop may need Y for an operand, so this finds the frame through SP.
.macro PROBE_WORD_PRODUCT line, held
    PROBE word-product
    PROBE_CONSTANT line, \line
    .if \line == 8 || \line == 16
    PROBE_REGISTERS aWord, p, 4
    PROBE_REGISTERS bWord, q, 4
    .elseif \line == 9 || \line == 17
    PROBE_REGISTERS aWord, p, 4
    PROBE_REGISTERS aWord, extra, 1
    PROBE_REGISTERS bWord, q, 4
    .else
    PROBE_REGISTERS aWord, q, 4
    PROBE_REGISTERS bWord, p, 4
    PROBE_REGISTERS bWord, extra, 1, 1
    .endif
    PROBE_MEMORY a, PROBE_SP, at_a, 2
    PROBE_MEMORY b, PROBE_SP, at_b, 2
    PROBE_REGISTERS aCursor, ptr_x, 2
    PROBE_REGISTERS bCursor, ptr_z, 2
    PROBE_VARIABLES PROBE_SP, \held, (\line / 16), 9
.endm

; ---- Walking the operands ----

; tmp = 4 * `words`, the same length in bytes. 3 cycles.
.macro WORDS_TO_BYTES words
    mov  tmp, \words
    lsl  tmp
    lsl  tmp
.endm

; Lines 5-7. Prepares to scan column i: j rises from 0 while k falls from i.
; Out: X at word j of a's half, Z just above word k of b's, count = i + 1.
; Clobbers tmp and SREG. At most 20 cycles.
.macro START_COLUMN a_half, b_half
    ldd  count, Y + at_i
    inc  count
    WORDS_TO_BYTES count
    RECALL ptr_x, at_a, \a_half
    RECALL ptr_z, at_b, \b_half
    ADVANCE_BY ptr_z, tmp
.endm

; Lines 13-15. The same for column i + l: j rises from i + 1 while k falls from l - 1.
; Out: X and Z as above, count = l - 1 - i. At most 21 cycles.
.macro START_WRAPPED_COLUMN a_half, b_half
    ldd  r0, Y + at_i
    ldi  count, HALF_WORDS - 1
    sub  count, r0
    WORDS_TO_BYTES r0
    RECALL ptr_x, at_a, (\a_half + 4)
    ADVANCE_BY ptr_x, tmp
    RECALL ptr_z, at_b, (\b_half + ALIGNED_HALF_BYTES)
.endm

; Y follows `pair` through the high half, which is too far away for LDD to reach.
; The frame is lost until FIND_FRAME. 3 cycles.
.macro FOLLOW_IN_HIGH_HALF pair
    movw ptr_y, \pair
    ADVANCE ptr_y, H
.endm

; Z = the address of word i of r's `half`. Clobbers tmp and SREG. At most 12 cycles.
.macro POINT_AT_RESULT half
    ldd  tmp, Y + at_i
    lsl  tmp
    lsl  tmp
    RECALL ptr_z, at_r, \half
    ADVANCE_BY ptr_z, tmp
.endm

; i += 1, and back to `start` unless i = end. Clobbers tmp and SREG. At most 9 cycles.
.macro NEXT_I start, end
    ldd  tmp, Y + at_i
    inc  tmp
    std  Y + at_i, tmp
    cpi  tmp, \end
    breq .Ldone\@
    rjmp \start
.Ldone\@:
.endm

; ---- Factors of 33 bits ----
;
; A sum or difference of two words is p + 2^32 * extra. WORD_PRODUCT multiplies by
; p alone; extra * q is then added or subtracted one word up, through a mask.

; extra:p = A_j + A_(j+l), from X and Y going up; extra is 0 or 1.
; Clobbers tmp and SREG. 22 cycles.
.macro LOAD_SUM
    LOAD_WORD_UP p, X
    LOAD_WORD_UP tmp, Y
    clr  extra
    add  p, tmp
    adc  p + 1, tmp + 1
    adc  p + 2, tmp + 2
    adc  p + 3, tmp + 3
    adc  extra, zero
.endm

; extra:p = B_k - B_(k+l), from Z and Y going down; extra is 0 or -1.
; Clobbers tmp and SREG. 21 cycles.
.macro LOAD_DIFFERENCE
    LOAD_WORD_DOWN p, Z
    LOAD_WORD_DOWN tmp, Y
    sub  p, tmp
    sbc  p + 1, tmp + 1
    sbc  p + 2, tmp + 2
    sbc  p + 3, tmp + 3
    sbc  extra, extra
.endm

; q = 0 unless extra is all ones. 4 cycles.
.macro MASK_Q
    .irp n, 0, 1, 2, 3
    and  q + \n, extra
    .endr
.endm

; acc += 2^32 * q if LOAD_SUM carried. Clobbers q, extra and SREG. 10 cycles.
.macro CORRECT_FOR_CARRY
    neg  extra
    MASK_Q
    ADD_HIGH_WORD q
.endm

; acc -= 2^32 * q if LOAD_DIFFERENCE borrowed. Clobbers q and SREG. 9 cycles.
.macro CORRECT_FOR_BORROW
    MASK_Q
    sub  acc + 4, q
    sbc  acc + 5, q + 1
    sbc  acc + 6, q + 2
    sbc  acc + 7, q + 3
    sbc  acc + 8, zero
.endm

; r = r + a * b / lambda (mod N). Algorithm 1.
; In:  r25:r24 = r, r23:r22 = a, r21:r20 = b, all aligned and in [0, 2N).
; Out: r, aligned and in [0, 2N). Follows the C calling convention.
; Always 911,190 cycles and 59 bytes of stack on the ATmega1284. A pass of the
; three RPS loops takes 105, 129 and 127 cycles, and each is made 49^2 times.
.global bears_mac
ROUTINE bears_mac
    PROBE_MAC
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    SAVE_POINTER at_r, 24
    SAVE_POINTER at_a, 22
    SAVE_POINTER at_b, 20
    clr  zero

    ME_LINE 1
    CLEAR at_Z0
    CLEAR at_Z1
    CLEAR at_Z2
    std  Y + at_i, zero

.Lcolumn:                       ; for i = 0 ... l - 1
    ME_LINE 4
    CLEAR at_Z2

    ; The first tripleMAC: column i of each product, where j + k = i.

    ME_LINE 8                   ; Z0 += A_(j+l) * B_k
    FETCH at_Z0, 9
    START_COLUMN H, L
.Lline8:
    LOAD_WORD_UP p, X
    LOAD_WORD_DOWN q, Z
    PROBE_WORD_PRODUCT 8, Z0
    WORD_PRODUCT
    REPEAT_FROM .Lline8
    EXTEND_SIGN
    PUT_BACK at_Z0

    ME_LINE 9                   ; Z1 += (A_j + A_(j+l)) * B_(k+l)
    FETCH at_Z1, 9
    START_COLUMN L, H
    FOLLOW_IN_HIGH_HALF ptr_x
.Lline9:
    LOAD_SUM
    LOAD_WORD_DOWN q, Z
    PROBE_WORD_PRODUCT 9, Z1
    WORD_PRODUCT
    CORRECT_FOR_CARRY
    REPEAT_FROM .Lline9
    FIND_FRAME
    PUT_BACK at_Z1, 9           ; byte 9 is still 0

    ME_LINE 10                  ; Z2 += A_j * (B_k - B_(k+l))
    FETCH at_Z2, 9
    START_COLUMN L, L
    FOLLOW_IN_HIGH_HALF ptr_z
.Lline10:
    LOAD_WORD_UP q, X
    LOAD_DIFFERENCE
    PROBE_WORD_PRODUCT 10, Z2
    WORD_PRODUCT
    CORRECT_FOR_BORROW
    REPEAT_FROM .Lline10
    FIND_FRAME
    EXTEND_SIGN
    PUT_BACK at_Z2

    ME_LINE 12                  ; Z0 -= 2 * Z2, the -2 aL (bL - bH) of Eq. (4)
    FETCH at_Z0
    SUBTRACT_ACCUMULATOR at_Z2
    SUBTRACT_ACCUMULATOR at_Z2
    PUT_BACK at_Z0

    ; The second tripleMAC: the wrapped column, where j + k = i + l. Since l words
    ; are 2^8 * lambda, each product moves one accumulator on and one byte up.
    ; The last column has nothing that wraps.
    ldd  tmp, Y + at_i
    cpi  tmp, HALF_WORDS - 1
    brne .Lwrapped
    rjmp .Lfold
.Lwrapped:

    ME_LINE 16                  ; Z1 += 2^8 * A_(j+l) * B_k
    FETCH (at_Z1 + 1), 9
    START_WRAPPED_COLUMN H, L
.Lline16:
    LOAD_WORD_UP p, X
    LOAD_WORD_DOWN q, Z
    PROBE_WORD_PRODUCT 16, Z1
    WORD_PRODUCT
    REPEAT_FROM .Lline16
    PUT_BACK (at_Z1 + 1), 9

    ME_LINE 17                  ; Z2 += 2^8 * (A_j + A_(j+l)) * B_(k+l)
    FETCH (at_Z2 + 1), 9
    START_WRAPPED_COLUMN L, H
    FOLLOW_IN_HIGH_HALF ptr_x
.Lline17:
    LOAD_SUM
    LOAD_WORD_DOWN q, Z
    PROBE_WORD_PRODUCT 17, Z2
    WORD_PRODUCT
    CORRECT_FOR_CARRY
    REPEAT_FROM .Lline17
    FIND_FRAME
    PUT_BACK (at_Z2 + 1), 9

    ; aL (bL - bH) appears twice in Eq. (4), so its wrapped column has the weight
    ; lambda^3 - 2 lambda. That is 1 (mod N): it goes to Z0, and there is no Z3.
    ME_LINE 18                  ; Z0 += 2^8 * A_j * (B_k - B_(k+l))
    FETCH (at_Z0 + 1), 9
    START_WRAPPED_COLUMN L, L
    FOLLOW_IN_HIGH_HALF ptr_z
.Lline18:
    LOAD_WORD_UP q, X
    LOAD_DIFFERENCE
    PROBE_WORD_PRODUCT 18, Z0
    WORD_PRODUCT
    CORRECT_FOR_BORROW
    REPEAT_FROM .Lline18
    FIND_FRAME
    PUT_BACK (at_Z0 + 1), 9

    ; lambda^2 = lambda + 1, so Z2 joins both of the others.
.Lfold:
    ME_LINE 20                  ; Z0 += Z2 + R_i
    FETCH at_Z0
    ADD_ACCUMULATOR at_Z2
    POINT_AT_RESULT L
    ADD_FROM_MEMORY 4
    PUT_BACK at_Z0

    ME_LINE 21                  ; Z1 += Z2 + R_(i+l)
    FETCH at_Z1
    ADD_ACCUMULATOR at_Z2
    POINT_AT_RESULT H
    ADD_FROM_MEMORY 4
    PUT_BACK at_Z1
    PROBE_COLUMN

    ; Each accumulator's low word is final. The rest carries into the next column.
    ME_LINE 22                  ; R_i = Z0 mod 2^32
    FETCH at_Z0
    POINT_AT_RESULT L
    STORE_LOW_WORD
    ME_LINE 23, Z0
    DROP_WORD_SIGNED
    PUT_BACK at_Z0

    ME_LINE 24                  ; R_(i+l) = Z1 mod 2^32
    FETCH at_Z1
    POINT_AT_RESULT H
    STORE_LOW_WORD
    ME_LINE 25, Z1
    DROP_WORD_UNSIGNED
    PUT_BACK at_Z1

    ME_LINE 26
    NEXT_I .Lcolumn, HALF_WORDS

    call me_final_reduction

    ME_LINE 44
    CLOSE_FRAME FRAME_BYTES
    POP_CALL_SAVED
    clr  r1
    ret
END_ROUTINE bears_mac

; Brings r back to the aligned form. Algorithm 1, lines 27-43.
; In:  Y = the frame of bears_mac; Z0 and Z1 = the carries out of r's two halves.
; Out: r in [0, 2N). Clobbers acc, extra, tmp, r0, Z and SREG. 4,351 cycles.
;
; After line 30 the result is L + (H + Z0) lambda + Z1 lambda^2, with L and H in
; [0, lambda). Subtracting Z1 * N leaves (L + Z1) + (H + Z0 + Z1) lambda.
;
; That is not negative. Only lines 10 and 18 have negative terms, and those of lines
; 9 and 17 outweigh them. The high sum, H + Z1 lambda, has line 9 to set against
; line 10, so Z1 >= 0. In the total of both sums, L + H + (Z0 + Z1) lambda, line 10
; cancels and line 17 covers line 18. So Z0 + Z1 >= -1, with equality only if
; L + H >= lambda, which needs H >= 1.
; Nor is it too large. Z0 and Z1 are below 2^56 in size, so the result is below
; (lambda + 2^58) lambda, far short of 2N.
ROUTINE me_final_reduction
    ; A half ends at bit 1560, one byte before its last word does.
    ME_LINE 27                  ; Z0 = 2^8 * Z0 + L's top byte
    RECALL ptr_z, at_r, (L + TOP_BYTE)
    SHIFT_IN_BYTE at_Z0
    ME_LINE 28                  ; Z1 = 2^8 * Z1 + H's top byte
    RECALL ptr_z, at_r, (H + TOP_BYTE)
    SHIFT_IN_BYTE at_Z1
    ME_LINE 29
    RECALL ptr_z, at_r, (L + TOP_BYTE)
    st   Z, zero
    ME_LINE 30
    RECALL ptr_z, at_r, (H + TOP_BYTE)
    st   Z, zero

    ME_LINE 31                  ; Z0 += Z1
    FETCH at_Z0
    ADD_ACCUMULATOR at_Z1
    PUT_BACK at_Z0

    ME_LINE 32                  ; L += Z1, through every word whatever the carries
    std  Y + at_i, zero
    RECALL ptr_z, at_r, L
    FETCH at_Z1
.Llow_word:
    ME_LINE 33, Z1
    ADD_FROM_MEMORY 4
    ME_LINE 34, Z1
    STORE_LOW_WORD
    ME_LINE 35, Z1
    DROP_WORD_UNSIGNED
    NEXT_I .Llow_word, HALF_WORDS
    PUT_BACK at_Z1              ; 0: the only carry left is in L's top byte

    ; The paper prints 2^beta * Z0 here, but line 27 has scaled Z0 already.
    ME_LINE 37                  ; Z0 += L's top byte
    FETCH at_Z0
    sbiw ptr_z, 1
    ADD_FROM_MEMORY 1
    ME_LINE 38, Z0
    st   Z, zero

    ME_LINE 39, Z0              ; H += Z0; i is l already
    adiw ptr_z, 1
.Lhigh_word:
    ME_LINE 40, Z0
    ADD_FROM_MEMORY 4
    ME_LINE 41, Z0
    STORE_LOW_WORD
    ME_LINE 42, Z0
    DROP_WORD_SIGNED
    NEXT_I .Lhigh_word, (2 * HALF_WORDS)
    PUT_BACK at_Z0
    ret
END_ROUTINE me_final_reduction
