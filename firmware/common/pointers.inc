; Pointers, and the frames in which routines keep them.
;
; A register goes by its number, so that a macro can count from it. A `pair` is two
; registers, low byte first, and is named by the lower one. Only r16-r31 can take a
; constant, so a pair that is given one must lie there.

.ifndef ptr_x

.include "common/abi.inc"

.set ptr_x, 26                  ; X, Y and Z as pairs
.set ptr_y, 28
.set ptr_z, 30

; high:low += a constant. AVR can only subtract one, so this subtracts its negative.
; Clobbers SREG. 2 cycles.
.macro ADD_CONSTANT low, high, constant
    subi \low, lo8(-(\constant))
    sbci \high, hi8(-(\constant))
.endm

; pair += bytes, a constant of either sign. Clobbers SREG. 2 cycles, or none for 0.
.macro ADVANCE pair, bytes
    .if \bytes
    ADD_CONSTANT \pair, (\pair + 1), (\bytes)
    .endif
.endm

; pair = the pair `base` + bytes. Clobbers SREG. At most 3 cycles.
.macro POINT pair, base, bytes
    movw \pair, \base
    ADVANCE \pair, (\bytes)
.endm

; Y = SP, so that the frame is at Y+1 again after a call that used Y. 2 cycles.
.macro FIND_FRAME
    in   ptr_y, SPL
    in   ptr_y + 1, SPH
.endm

; Keeps a pair in the frame, at the offset `slot` from Y. 4 cycles.
.macro SAVE_POINTER slot, pair
    std  Y + \slot, \pair
    std  Y + \slot + 1, \pair + 1
.endm

; pair = the pointer kept in `slot`, plus a constant. Clobbers SREG. 4 or 6 cycles.
; Y itself goes through r1:r0, in one cycle more, and the frame is then lost.
.macro RECALL pair, slot, bytes=0
    .if \pair == ptr_y
    ldd  r0, Y + \slot
    ldd  r1, Y + \slot + 1
    movw ptr_y, r0
    .else
    ldd  \pair, Y + \slot
    ldd  \pair + 1, Y + \slot + 1
    .endif
    ADVANCE \pair, (\bytes)
.endm

.endif
