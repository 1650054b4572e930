; The tree of multipliers under bears_mac: how a node is called, and what it keeps in its frame.
;
; Every node computes z = a * b for unsigned a and b, and is called the same way.
; In:  X = a, Z = b, `product` = z; for a leaf, count = the length in words.
; Keeps zero. Clobbers every other register and SREG, and above the leaves the operands.
;
; bears_mac is level 0. The file that includes this one describes the rest of its tree:
;     DEPTH               the level of the leaves, or 0 if bears_mac uses no Karatsuba either
;     .Lleaf              a label at the routine that multiplies at the bottom
;     .Lnode_49 ...       a label at the node for each length in words, if there are any
;     LEAF_KNOWS_LENGTH   is defined if the leaf needs no count
;     IS_HS               is defined by hs.s. It only chooses between two equally good orders
;                         of the same instructions, since an image's code never changes.

.set product, tmp + 2           ; r23:r22

; A node's frame, as offsets from Y. A leaf that has a frame starts it with the first three.
.set node_a, 1
.set node_b, node_a + 2
.set node_z, node_b + 2
.set node_a_difference, node_z + 2
.set node_b_difference, node_a_difference + 2
.set node_a_sign, node_b_difference + 2
.set node_b_sign, node_a_sign + 1
.set NODE_FRAME_BYTES, node_b_sign

; Opens a node's frame and keeps its three pointers there. 21 cycles.
.macro ENTER_NODE frame_bytes
    OPEN_FRAME \frame_bytes
    .ifdef IS_HS
    SAVE_POINTER node_a, ptr_x
    SAVE_POINTER node_b, ptr_z
    SAVE_POINTER node_z, product
    .else
    SAVE_POINTER node_z, product
    SAVE_POINTER node_a, ptr_x
    SAVE_POINTER node_b, ptr_z
    .endif
.endm

; Calls the node at `level` for operands of `words` words, and finds the caller's frame again.
.macro MULTIPLY level, words
    .if \level < DEPTH
    .irp length, 49, 25, 24, 13, 12
    .if \words == \length
    call .Lnode_\length
    .endif
    .endr
    .else
    .ifndef LEAF_KNOWS_LENGTH
    ldi  count, \words
    .endif
    call .Lleaf
    .endif
    FIND_FRAME
.endm

; mask = all ones if the two signs in the frame are equal, else 0. Equal signs make
; (aL - aH)(bL - bH) positive, so that its size must be subtracted. 6 cycles.
.macro MASK_IF_SAME_SIGN a_sign, b_sign
    .ifdef IS_HS
    ldd  mask, Y + \a_sign
    ldd  r0, Y + \b_sign
    .else
    ldd  r0, Y + \a_sign
    ldd  mask, Y + \b_sign
    .endif
    eor  mask, r0
    dec  mask
.endm

; The part of a `node` probe that all levels share, at a node's first instruction.
.macro PROBE_NODE level
    PROBE node
    PROBE_CONSTANT level, \level
    PROBE_REGISTERS a, ptr_x, 2
    PROBE_REGISTERS b, ptr_z, 2
    PROBE_REGISTERS z, product, 2
.endm

; The same for a probe that comes once the node's frame is open.
.macro PROBE_IN_NODE name, level
    PROBE \name
    PROBE_CONSTANT level, \level
    PROBE_MEMORY z, ptr_y, node_z, 2
.endm
