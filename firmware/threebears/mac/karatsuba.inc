; The body of a Karatsuba node: z = a * b, for operands of WORDS words at level LEVEL.
; AVR paper, Section 3.4. hs.s and karatsuba.s include it once for each length, and
; tree.inc says how a node is called.
;
; Split each operand as L + H * W, with W = 2^(32 * LOW_WORDS). Then, subtractively,
;
;     a * b = l + (l + h - (aL - aH)(bL - bH)) W + h W^2,   l = aL bL,  h = aH bH
;
; The node has no scratch memory of its own. Whatever it must keep goes where
; something else is not yet, or no longer, needed (da, db = |L - H|; m = da * db):
;
;                              a           b           z
;     on entry                 aL  aH      bL  bH      .   .   .   .
;     differences              aL  aH      bL  bH      .   .   da  db
;     low product              .   aH      .   bH      l   l   da  db
;     high halves moved        aH  bH      .   .       l   l   da  db
;     middle product           aH  bH      m   m       l   l   .   .
;     high product             .   .       m   m       l   l   h   h
;
; So a and b are lost. An odd length gives H the extra word, and then the buffers
; must be a little longer than the numbers in them. In hs.s they have these lengths:
;
;     WORDS     a     b     z
;        24    24    24    48
;        25    26    26    50
;        49    52    50   100

.set LOW_WORDS, WORDS / 2               ; in L
.set HIGH_WORDS, WORDS - LOW_WORDS      ; in H, and in a difference

; The words that a child needs for an operand: its length, rounded up so that each level
; between it and the leaves can halve it.
.set HALVINGS, 1 << (DEPTH - LEVEL - 1)
.set ROOM, (HIGH_WORDS + HALVINGS - 1) / HALVINGS * HALVINGS

    PROBE_NODE LEVEL
    PROBE_CONSTANT words, WORDS
    ENTER_NODE NODE_FRAME_BYTES

    ; da = |aL - aH| and db = |bL - bH|
    RECALL ptr_z, node_z, (4 * 2 * LOW_WORDS)
    SAVE_POINTER node_a_difference, ptr_z
    CALL_ON_WORDS absolute_difference, WORDS
    std  Y + node_a_sign, sign
    RECALL ptr_x, node_b
    RECALL ptr_z, node_a_difference, (4 * ROOM)
    SAVE_POINTER node_b_difference, ptr_z
    CALL_ON_WORDS absolute_difference, WORDS
    std  Y + node_b_sign, sign

    PROBE difference
    PROBE_CONSTANT level, LEVEL
    PROBE_MEMORY aDifference, ptr_y, node_a_difference, 2
    PROBE_MEMORY bDifference, ptr_y, node_b_difference, 2
    PROBE_CONSTANT words, HIGH_WORDS
    PROBE_MEMORY aSign, ptr_y, node_a_sign, 1
    PROBE_MEMORY bSign, ptr_y, node_b_sign, 1

    ; l = aL * bL
    RECALL ptr_x, node_a
    RECALL ptr_z, node_b
    RECALL product, node_z
    MULTIPLY (LEVEL + 1), LOW_WORDS

    ; Gather both high halves in a, which frees all of b.
    RECALL ptr_x, node_a, (4 * LOW_WORDS)
    RECALL ptr_z, node_a
    CALL_ON_WORDS copy_words, HIGH_WORDS
    RECALL ptr_x, node_b, (4 * LOW_WORDS)
    RECALL ptr_z, node_a, (4 * ROOM)
    CALL_ON_WORDS copy_words, HIGH_WORDS

    ; m = da * db
    RECALL ptr_x, node_a_difference
    RECALL ptr_z, node_b_difference
    RECALL product, node_b
    MULTIPLY (LEVEL + 1), HIGH_WORDS

    ; h = aH * bH
    RECALL ptr_x, node_a
    RECALL ptr_z, node_a, (4 * ROOM)
    RECALL product, node_z, (4 * 2 * LOW_WORDS)
    MULTIPLY (LEVEL + 1), HIGH_WORDS

    PROBE_IN_NODE recombine, LEVEL
    PROBE_CONSTANT words, WORDS
    PROBE_MEMORY middle, ptr_y, node_b, 2
    PROBE_MEMORY aSign, ptr_y, node_a_sign, 1
    PROBE_MEMORY bSign, ptr_y, node_b_sign, 1

    ; Turn m into the middle term, l + h -/+ m, with `extra` as one more byte on top.
    MASK_IF_SAME_SIGN node_a_sign, node_b_sign
    RECALL ptr_z, node_b
    CALL_ON_WORDS negate_words_if, (2 * HIGH_WORDS)
    sbc  extra, extra           ; -1 if that made it negative

    RECALL ptr_x, node_z
    RECALL ptr_z, node_b
    CALL_ON_WORDS add_words, (2 * LOW_WORDS)
.if HIGH_WORDS > LOW_WORDS
    clr  addend                 ; l is two words shorter; its carry is live
    CALL_ON_WORDS add_carry_to_words, 2
.endif
    adc  extra, zero

    RECALL ptr_z, node_b        ; X has come to h
    CALL_ON_WORDS add_words, (2 * HIGH_WORDS)
    adc  extra, zero            ; 0 or 1, as the term equals aL bH + aH bL

    ; z holds l + h W^2 already, so add the middle term times W. Nothing carries out
    ; of the top, since a * b fits.
    RECALL ptr_x, node_b
    RECALL ptr_z, node_z, (4 * LOW_WORDS)
    CALL_ON_WORDS add_words, (2 * HIGH_WORDS)
    mov  addend, extra          ; the carry is live, and has the same weight
    CALL_ON_WORDS add_carry_to_words, LOW_WORDS

    PROBE_IN_NODE product, LEVEL
    PROBE_CONSTANT words, WORDS
    CLOSE_FRAME NODE_FRAME_BYTES
    ret
