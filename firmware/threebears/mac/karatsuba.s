; The MAC with any depth of Karatsuba over reverse product scanning (RPS), to test the choice
; of three levels in the AVR paper, Section 3.4. mac.h has the contract.
; Assemble with --defsym DEPTH=0 ... 4.
;
;     DEPTH    leaves    their words    word products
;         0         4             49            9,604
;         1         3             49            7,203
;         2         9          24-25            5,478
;         3        27          12-13            4,188    as in hs.s
;         4        81            6-7            3,228
;
; halves.inc has the first level, and karatsuba.inc is the body of each one below it.

.include "common/abi.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/words.inc"
.include "threebears/mac/columns.inc"

.if DEPTH < 0 || DEPTH > 4
.error "DEPTH must be 0 to 4"   ; deeper, a low half is odd and has no room to be split
.endif

; Calls whatever multiplies operands of `words` words at `level`: a node or, at the
; bottom, a leaf. Both are called as halves.inc says.
.macro CALL_MULTIPLIER level, words
    .if \level >= DEPTH
    CALL_ON_WORDS rps_leaf, \words
    .else
    .irp length, 49, 25, 24, 13, 12
    .if \words == \length
    call karatsuba_node_\length
    .endif
    .endr
    .endif
.endm

.macro MULTIPLY_HALVES
    CALL_MULTIPLIER 1, HALF_WORDS
.endm

.include "threebears/mac/halves.inc"

; ---- What karatsuba.inc needs ----

; A node's frame, as offsets from Y.
.set node_a, 1
.set node_b, 3
.set node_z, 5
.set node_a_difference, 7
.set node_b_difference, 9
.set node_a_sign, 11
.set node_b_sign, 12
.set NODE_FRAME_BYTES, 12

; Opens the frame. It also replaces ROOM, which karatsuba.inc has just set for a tree of three
; levels: a child needs its length rounded up so that each level below can halve it.
.macro ENTER_NODE frame_bytes
    .set HALVINGS, 1 << (DEPTH - LEVEL - 1)
    .set ROOM, (HIGH + HALVINGS - 1) / HALVINGS * HALVINGS
    OPEN_FRAME \frame_bytes
    SAVE_POINTER node_z, product
    SAVE_POINTER node_a, ptr_x
    SAVE_POINTER node_b, ptr_z
.endm

.macro MULTIPLY words
    CALL_MULTIPLIER (LEVEL + 1), \words
    FIND_FRAME
.endm

; The probes describe the tree of hs.s to the walkthrough, so here they are left out.
.irp probe, PROBE, PROBE_CONSTANT, PROBE_MEMORY, PROBE_NODE, PROBE_IN_NODE
.macro \probe ignored:vararg
.endm
.endr

; ---- The nodes ----

.macro NODE level, words
    .if \level < DEPTH
ROUTINE karatsuba_node_\words
    .set LEVEL, \level
    .set WORDS, \words
    .include "threebears/mac/karatsuba.inc"
END_ROUTINE karatsuba_node_\words
    .endif
.endm

NODE 1, 49
NODE 2, 25
NODE 2, 24
NODE 3, 13
NODE 3, 12

; ---- The leaves ----

; 105 cycles a word product. A column has at most 49, so acc stays below 2^70.
.macro SUM_WORD_COLUMN
1:  LOAD_WORD_UP p, X
    LOAD_WORD_DOWN q, Z
    WORD_PRODUCT
    REPEAT_FROM 1b
.endm

.macro EMIT_WORD
    .irp n, 0, 1, 2, 3
    st   Y+, acc + \n
    .endr
    movw acc, acc + 4
    movw acc + 2, acc + 6
    mov  acc + 4, acc + 8
    .irp n, 5, 6, 7, 8
    clr  acc + \n
    .endr
.endm

; z = a * b for operands of `count` words, which are kept.
ROUTINE rps_leaf
    SCAN_COLUMNS 4, SUM_WORD_COLUMN, EMIT_WORD
    ret
END_ROUTINE rps_leaf
