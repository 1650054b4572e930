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

; The probes of karatsuba.inc describe the tree of hs.s to the walkthrough, so they are left out.
.set NO_PROBES, 1

.include "common/abi.inc"
.include "common/probe.inc"
.include "threebears/mac/rps.inc"
.include "threebears/mac/words.inc"
.include "threebears/mac/columns.inc"

.if DEPTH < 0 || DEPTH > 4
.error "DEPTH must be 0 to 4"   ; deeper, a low half is odd and has no room to be split
.endif

.include "threebears/mac/halves.inc"

; ---- The nodes ----

.macro NODE level, words
    .if \level < DEPTH
ROUTINE karatsuba_node_\words
.Lnode_\words:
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
    DROP_LOW_WORD
.endm

; z = a * b for operands of `count` words, which are kept.
ROUTINE rps_leaf
.Lleaf:
    SCAN_COLUMNS 4, SUM_WORD_COLUMN, EMIT_WORD
    ret
END_ROUTINE rps_leaf
