; The high-speed (HS) multiply-accumulate. AVR paper, Section 3.4, Algorithm 2.
; "Line n" is a line of that algorithm. mac.h has the contract.
;
; With lambda = 2^1560 and lambda^2 = lambda + 1 (mod N), a * b needs three products
; of halves, l = aL bL, h = aH bH and m = -(aL - aH)(bL - bH). Split each at lambda,
; and Eq. (5) gives the result as
;
;     (rL + mL + hL + hH + lH)  +  (rH + mH + hH + lL + hL + hH + lH) lambda
;
; Each of the three is the root of two more levels of Karatsuba (karatsuba.inc), so
; there are 3 + 9 + 27 nodes (tree.inc). Their operands have these lengths in words:
;
;     level 1                       49
;     level 2        24             25             25           low, middle, high
;     level 3    12  12  12     12  13  13     12  13  13       RPS
;
; That is 4,188 word products, against 7,203 in me.s. The price is the stack for
; two operands T and one whole product Z.
;
; Probes. In all but `mac` and `line`, a, b and z point to a node's unsigned operands
; of `words` words and to its product of twice as many.
;   mac           On entry: the pointers r, a, b.
;   line          Before the code of line `line`: 1, 2 (for 2-3), 4 (for 4-5), 6-20.
;                 Gives the pointer r, and the values of those of TL, TH, ZL, ZH, sa
;                 and sb that are still to be used. ZH is signed, as line 6 may negate.
;   node          On entry to a node: level, a, b, z, words. Read the operands now:
;                 levels 1 and 2 overwrite them. Line 6 multiplies before it negates.
;   difference    Levels 1 and 2, with |L - H| formed for both operands: level, the
;                 pointers aDifference and bDifference, their length `words`, and
;                 aSign and bSign, each 1 if L < H and else 0.
;   recombine     Levels 1 and 2, with all three products made: level, z, words, the
;                 signs, and the pointer `middle` to the product of the differences.
;                 With low = floor(words / 2), z holds the low product in 2 * low
;                 words and then the high product, which is as long as `middle`.
;   product       On leaving a node, when z = a * b: level, z, words.
;   word-product  In each pass of a leaf's RPS loop, before its product is added:
;                 column, the factors aWord and bWord, the accumulator acc, and the
;                 pointers a, b, aCursor and bCursor, from which
;                 j = (aCursor - a) / 4 - 1 and k = (bCursor - b) / 4.
;   leaf-column   With a leaf's column summed and not yet stored: column, acc, z,
;                 words. acc mod 2^32 is word `column` of z. There are 2 * words - 1.

.include "common/abi.inc"
.include "common/probe.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/words.inc"
.include "threebears/mac/tree.inc"

.set DEPTH, 3
.set IS_HS, 1

; ---- Algorithm 2 ----

; The frame of bears_mac, as offsets from Y. T and Z have the few spare words that
; karatsuba.inc asks for.
.set at_r, 1
.set at_a, at_r + 2
.set at_b, at_a + 2
.set at_sa, at_b + 2
.set at_sb, at_sa + 1
.set at_TL, at_sb + 1
.set at_TH, at_TL + 4 * 52
.set at_ZL, at_TH + 4 * 50      ; 195 bytes: a product has no gap at lambda
.set at_ZH, at_ZL + TOP_BYTE    ; 196 bytes, since a product is below 4 lambda^2
.set FRAME_BYTES, at_ZL + 4 * 100 - 1

; Line `number` starts here, and the variables `live` hold values still to be used.
.macro HS_LINE number, live:vararg
    PROBE line
    PROBE_CONSTANT line, \number
    PROBE_MEMORY r, ptr_y, at_r, 2
    .irp name, \live
    .ifc \name, ZL
    PROBE_MEMORY ZL, ptr_y, at_ZL, TOP_BYTE
    .endif
    .ifc \name, ZH
    PROBE_MEMORY ZH, ptr_y, at_ZH, ALIGNED_HALF_BYTES, 1
    .endif
    .ifc \name, TL
    PROBE_MEMORY TL, ptr_y, at_TL, ALIGNED_HALF_BYTES
    .endif
    .ifc \name, TH
    PROBE_MEMORY TH, ptr_y, at_TH, ALIGNED_HALF_BYTES
    .endif
    .ifc \name, sa
    PROBE_MEMORY sa, ptr_y, at_sa, 1
    .endif
    .ifc \name, sb
    PROBE_MEMORY sb, ptr_y, at_sb, 1
    .endif
    .endr
.endm

; pair = the address of one of Algorithm 2's halves: AL, AH, BL, BH, RL and RH in the
; caller's buffers, or TL, TH, ZL and ZH in the frame. At most 6 cycles.
.macro POINT_AT pair, half
    .ifdef at_\half
    POINT \pair, ptr_y, at_\half
    .else
    RECALL \pair, slot_of_\half, offset_of_\half
    .endif
.endm

; Tells POINT_AT where to find the two halves of a caller's buffer.
.macro NAME_HALVES name, slot
    .set slot_of_\name\()L, \slot
    .set slot_of_\name\()H, \slot
    .set offset_of_\name\()L, L
    .set offset_of_\name\()H, H
.endm
NAME_HALVES A, at_a
NAME_HALVES B, at_b
NAME_HALVES R, at_r

; The next four macros are the steps of Algorithm 2. They clobber what their callees do.

; to = from. About 950 cycles.
.macro COPY_HALF to, from
    POINT_AT ptr_z, \to
    POINT_AT ptr_x, \from
    CALL_ON_WORDS copy_words, HALF_WORDS
.endm

; to += from (mod 2^1568). What passes lambda gathers in the top byte of `to`.
; About 1,540 cycles.
.macro ADD_HALF to, from
    POINT_AT ptr_z, \to
    POINT_AT ptr_x, \from
    .ifc \from, ZL
    call add_195_bytes
    .else
    CALL_ON_WORDS add_words, HALF_WORDS
    .endif
.endm

; to = |L - H| of the element that starts at `from`; the frame's `slot` = its sign.
; About 2,900 cycles.
.macro SUBTRACT_HALVES to, from, slot
    POINT_AT ptr_z, \to
    POINT_AT ptr_x, \from
    CALL_ON_WORDS absolute_difference, (2 * HALF_WORDS)
    std  Y + \slot, sign
.endm

; (ZH, ZL) = TL * TH, which overwrites TL and TH. About 187,000 cycles.
.macro MULTIPLY_TL_BY_TH
    POINT_AT ptr_x, TL
    POINT_AT ptr_z, TH
    POINT_AT product, ZL
    MULTIPLY 1, HALF_WORDS
.endm

; r = r + a * b / lambda (mod N). Algorithm 2.
; In:  r25:r24 = r, r23:r22 = a, r21:r20 = b, all aligned and in [0, 2N).
; Out: r, aligned and in [0, 2N). Follows the C calling convention.
; Always 590,518 cycles and 873 bytes of stack on the ATmega1284.
.global bears_mac
ROUTINE bears_mac
    PROBE_MAC
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    SAVE_POINTER at_r, 24
    SAVE_POINTER at_a, 22
    SAVE_POINTER at_b, 20

    HS_LINE 1                   ; T and Z are written before they are read: no clearing
    clr  zero

    ; m = -(aL - aH)(bL - bH). Subtracting leaves operands no longer than a half,
    ; where adding would leave a carry bit to multiply by.
    HS_LINE 2
    SUBTRACT_HALVES TL, AL, at_sa
    HS_LINE 4, TL, sa
    SUBTRACT_HALVES TH, BL, at_sb
    HS_LINE 6, TL, TH, sa, sb
    MULTIPLY_TL_BY_TH
    MASK_IF_SAME_SIGN at_sa, at_sb
    POINT_AT ptr_z, ZL
    CALL_ON_WORDS negate_words_if, (2 * HALF_WORDS)
    HS_LINE 7, ZL, ZH           ; RH may be negative from here until line 18
    ADD_HALF RL, ZL
    ADD_HALF RH, ZH

    ; h = aH bH, from copies, because a node overwrites its operands.
    HS_LINE 8
    COPY_HALF TL, AH
    COPY_HALF TH, BH
    HS_LINE 9, TL, TH
    MULTIPLY_TL_BY_TH
    HS_LINE 10, ZL, ZH
    ADD_HALF RH, ZH
    HS_LINE 11, ZL, ZH          ; hL + hH occurs in both halves of Eq. (5)
    COPY_HALF TL, ZH
    ADD_HALF TL, ZL
    HS_LINE 12, TL
    ADD_HALF RL, TL
    HS_LINE 13, TL
    ADD_HALF RH, TL

    ; l = aL bL
    HS_LINE 14
    COPY_HALF TL, AL
    COPY_HALF TH, BL
    HS_LINE 15, TL, TH
    MULTIPLY_TL_BY_TH
    HS_LINE 16, ZL, ZH
    ADD_HALF RH, ZL
    HS_LINE 17, ZH
    ADD_HALF RL, ZH
    HS_LINE 18, ZH
    ADD_HALF RH, ZH

    HS_LINE 19
    call hs_final_reduction

    HS_LINE 20
    CLOSE_FRAME FRAME_BYTES
    POP_CALL_SAVED
    clr  r1
    ret
END_ROUTINE bears_mac

; addend = the top byte of r's `half`, which becomes 0. Clobbers Z. 10 cycles.
.macro TAKE_TOP_BYTE half
    RECALL ptr_z, at_r, (offset_of_\half + TOP_BYTE)
    ld   addend, Z
    st   Z, zero
.endm

; r's `half` += addend. Clobbers addend, count, r0, Z and SREG. About 1,190 cycles.
.macro ADD_BYTE_TO_HALF half
    POINT_AT ptr_z, \half
    clc
    CALL_ON_WORDS add_carry_to_words, HALF_WORDS
.endm

; Brings r back to the aligned form. Algorithm 2, line 19.
; In:  Y = the frame of bears_mac; RL = L + c0 lambda and RH = H + c1 lambda, where
;      c0 and c1 are the top bytes.
; Out: r in [0, 2N). Clobbers extra, tmp, count, r0, Z and SREG. 2,406 cycles.
;
; Subtracting c1 * N leaves (L + c1) + (H + c0 + c1) lambda.
;
; That is not negative, because neither RL nor RH is. RL sums terms that are all at
; least 0. In RH only mH can be negative. But m + l + h = aL bH + aH bL >= 0, so if
; mH + lH + hH = -s < 0 then mL + lL + hL >= s lambda. As mL < lambda, that makes
; lL + hL >= s, and RH includes both.
; Nor is it too large. An operand's L is below lambda and its H below 2 lambda, so rH is
; below 2 lambda, mH and hH below 4 lambda, and the other terms below lambda. That makes
; c0 < 8 and c1 < 17, and the result is below (lambda + 26) lambda, far short of 2N.
ROUTINE hs_final_reduction
    TAKE_TOP_BYTE RH
    mov  extra, addend          ; c1
    ADD_BYTE_TO_HALF RL
    TAKE_TOP_BYTE RL            ; c0, with the carry out of L + c1
    add  addend, extra
    ADD_BYTE_TO_HALF RH
    ret
END_ROUTINE hs_final_reduction

; ---- Levels 1 and 2: one source, assembled for each length ----

; Level 1. 186,983 cycles with its children.
ROUTINE karatsuba_49_words
.Lnode_49:
    .set LEVEL, 1
    .set WORDS, 49
    .include "threebears/mac/karatsuba.inc"
END_ROUTINE karatsuba_49_words

; Level 2, the middle and high children. 60,707 cycles with its leaves.
ROUTINE karatsuba_25_words
.Lnode_25:
    .set LEVEL, 2
    .set WORDS, 25
    .include "threebears/mac/karatsuba.inc"
END_ROUTINE karatsuba_25_words

; Level 2, the low child. 54,852 cycles with its leaves.
ROUTINE karatsuba_24_words
.Lnode_24:
    .set LEVEL, 2
    .set WORDS, 24
    .include "threebears/mac/karatsuba.inc"
END_ROUTINE karatsuba_24_words

; ---- Level 3: the leaves ----

.set column, extra
.set leaf_words, node_z + 2     ; in the frame, after the three pointers
.set LEAF_FRAME_BYTES, leaf_words

; pair = the address of word `index` of the number whose pointer is in `slot`.
; Clobbers `index` and SREG. 8 cycles.
.macro POINT_AT_WORD pair, slot, index
    lsl  \index
    lsl  \index
    RECALL \pair, \slot
    ADVANCE_BY \pair, \index
.endm

; Prepares to scan a column: k falls from min(column, words - 1) while j rises to it.
; Out: X at A_j, Z just above B_k, count = k - j + 1.
; Clobbers tmp and SREG. 27 cycles.
.macro START_LEAF_COLUMN
    ldd  count, Y + leaf_words
    dec  count
    cp   column, count
    brsh .Lclipped\@
    mov  count, column
.Lclipped\@:                    ; count = k
    mov  tmp, column
    sub  tmp, count             ; j
    inc  count
    mov  tmp + 1, count
    sub  count, tmp
    POINT_AT_WORD ptr_x, node_a, tmp
    POINT_AT_WORD ptr_z, node_b, (tmp + 1)
.endm

.macro PROBE_LEAF_PRODUCT
    PROBE word-product
    PROBE_REGISTERS column, column, 1
    PROBE_REGISTERS aWord, p, 4
    PROBE_REGISTERS bWord, q, 4
    PROBE_REGISTERS acc, acc, 9
    PROBE_MEMORY a, ptr_y, node_a, 2
    PROBE_MEMORY b, ptr_y, node_b, 2
    PROBE_REGISTERS aCursor, ptr_x, 2
    PROBE_REGISTERS bCursor, ptr_z, 2
.endm

.macro PROBE_LEAF_COLUMN
    PROBE leaf-column
    PROBE_REGISTERS column, column, 1
    PROBE_REGISTERS acc, acc, 9
    PROBE_MEMORY z, ptr_y, node_z, 2
    PROBE_MEMORY words, ptr_y, leaf_words, 1
.endm

; z = a * b by reverse product scanning. AVR paper, Section 3.4.
; Called as a node. z overlaps neither operand, and the operands are kept.
; A column has at most 13 products, so acc stays below 2^68.
; 16,507 cycles for 12 words and 19,248 for 13; a word product takes 105 of them.
ROUTINE rps_multiply
.Lleaf:
    PROBE_NODE 3
    PROBE_REGISTERS words, count, 1
    ENTER_NODE LEAF_FRAME_BYTES
    std  Y + leaf_words, count
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8
    clr  acc + \n
    .endr
    mov  column, zero

.Lcolumn:
    START_LEAF_COLUMN
.Lword_product:
    LOAD_WORD_UP p, X
    LOAD_WORD_DOWN q, Z
    PROBE_LEAF_PRODUCT
    WORD_PRODUCT
    REPEAT_FROM .Lword_product

    PROBE_LEAF_COLUMN
    mov  tmp, column
    POINT_AT_WORD ptr_z, node_z, tmp
    STORE_LOW_WORD
    DROP_LOW_WORD

    inc  column
    ldd  tmp, Y + leaf_words
    lsl  tmp
    dec  tmp                    ; there are 2 * words - 1 columns
    cpse column, tmp
    rjmp .Lcolumn
    STORE_LOW_WORD              ; the last carry is the top word

    PROBE_IN_NODE product, 3
    PROBE_MEMORY words, ptr_y, leaf_words, 1
    CLOSE_FRAME LEAF_FRAME_BYTES
    ret
END_ROUTINE rps_multiply
