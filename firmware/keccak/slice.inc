; What fast.s does to one slice: byte j of all 25 interleaved lanes, which is
; eight of the standard's slices side by side. It fills the register file:
;
;   r0-r11    six pairs: two bytes of each row, and a spare pair that chi moves
;             from r1:r0 to r11:r10 as it goes through the rows
;   r10-r14   the five column parities that one slice hands to the next;
;             r11:r10 wait on the stack until chi has finished
;   r15-r29   the other three bytes of each row
;   Z         points into the state
;
; Lanes go by number: A[x, y] is lane x + 5y. Macros that find something out
; while assembling leave it in a symbol that starts with .L.

.include "common/pointers.inc"

.set ZERO, 0                            ; until chi starts
.set SPARE, 1                           ; likewise
.set PARITY, 10
.set BEFORE_CHI, 2                      ; where row 0's pair is
.set AFTER_CHI, 0


; ---- Reaching 200 bytes with one pointer ------------------------------------

; .Lz is how far Z is into the state. ldd and std reach 63 bytes past it, and
; Z+ or -Z one more, which lets three positions of Z cover a slice.

; Z = state + offset. At most 2 cycles.
.macro SEEK offset
    .set .Lstep, (\offset) - .Lz
    ADVANCE ptr_z, .Lstep
    .set .Lz, .Lz + .Lstep
.endm

.macro REACH_UP offset
    .if (\offset < .Lz) || (\offset > .Lz + 63)
    SEEK \offset
    .endif
.endm

; register = state[offset], for rising offsets.
.macro LOAD_UP register, offset
    REACH_UP \offset
    .if \offset == .Lz
    ld   \register, Z+
    .set .Lz, .Lz + 1
    .else
    ldd  \register, Z + \offset - .Lz
    .endif
.endm

; state[offset] = register, for falling offsets.
.macro STORE_DOWN register, offset
    .if \offset == .Lz - 1
    st   -Z, \register
    .set .Lz, .Lz - 1
    .else
    .if (\offset < .Lz) && (\offset < 64)
    SEEK 0
    .elseif (\offset < .Lz) || (\offset > .Lz + 63)
    SEEK (\offset - 63)
    .endif
    std  Z + \offset - .Lz, \register
    .endif
.endm

; state[offset] ^= register, for rising offsets. Clobbers SPARE.
.macro XOR_UP register, offset
    REACH_UP \offset
    ldd  SPARE, Z + \offset - .Lz
    eor  SPARE, \register
    .if \offset == .Lz
    st   Z+, SPARE
    .set .Lz, .Lz + 1
    .else
    std  Z + \offset - .Lz, SPARE
    .endif
.endm


; ---- Which register holds which lane ----------------------------------------

; Chi treats a row as a ring a0 ... a4, which may start in any column. Nibble y
; is the column of row y's a0. Of the 5^5 choices, this needs the fewest
; complements between rounds: four.
.set RING_STARTS, 0x01243

; .Lring = the place of A[x, y] in its ring, and .Lregister = its register.
; `pairs` is BEFORE_CHI or AFTER_CHI.
.macro LOCATE x, y, pairs
    .set .Lring, (5 + (\x) - ((RING_STARTS >> (4 * (\y))) & 15)) % 5
    .if .Lring == 4
    .set .Lregister, 15 + (\y)
    .elseif .Lring % 2
    .set .Lregister, 20 + 2 * (\y) + .Lring / 2
    .else
    .set .Lregister, \pairs + 2 * (\y) + .Lring / 2
    .endif
.endm

.macro LOCATE_LANE lane, pairs
    LOCATE (\lane % 5), (\lane / 5), \pairs
.endm

; The same for the place to which pi takes the lane: A[x, y] to A[y, 2x + 3y].
.macro LOCATE_AFTER_PI lane
    LOCATE (\lane / 5), ((2 * (\lane % 5) + 3 * (\lane / 5)) % 5), BEFORE_CHI
.endm

; Runs `action lane, arguments` for every lane.
.macro EACH_LANE_UP action, arguments:vararg
    .irp lane, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
    \action \lane, \arguments
    .endr
.endm

.macro EACH_LANE_DOWN action, arguments:vararg
    .irp lane, 24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0
    \action \lane, \arguments
    .endr
.endm


; ---- Rho --------------------------------------------------------------------

; register <<<= bits. For 3 or 7 bits it clobbers `spare`, and otherwise it needs `zero`.
; For 0 ... 7 bits: 0, 2, 4, 4, 1, 3, 5 and 3 cycles.
.macro ROTATE_BYTE register, bits, zero=ZERO, spare=SPARE
    .set .Lleft, (\bits) % 8
    .if (.Lleft >= 3) && (.Lleft <= 6)
    swap \register
    .set .Lleft, (.Lleft + 4) % 8
    .endif
    .if .Lleft == 7
    mov  \spare, \register
    lsr  \spare                         ; carry = the bit that wraps round
    ror  \register
    .else
    .rept .Lleft
    lsl  \register
    adc  \register, \zero
    .endr
    .endif
.endm


; ---- Chi --------------------------------------------------------------------

; b[i] = a[i] ^ (~a[i + 1] & a[i + 2]) round the ring of row y. Section 3.2.4.
; In:  a0, ~a1, a2, ~a3, a4. Out: b0, b1, b2, ~b3, ~b4. 13 cycles.
; With one operand of each product complemented, AND gives the product or OR its
; complement. Five operands cannot alternate, but b[i + 1] may stand for a[i + 1]:
; they differ only where a[i + 2] is 0. So b4 closes the ring, without a NOT.
.macro CHI_ROW y
    .set .Lb0, AFTER_CHI + 2 * \y
    .set .Lb2, .Lb0 + 1
    .set .La0, BEFORE_CHI + 2 * \y
    .set .La2, .La0 + 1
    .set .La1, 20 + 2 * \y
    .set .La3, .La1 + 1
    .set .La4, 15 + \y
    movw .Lb0, .La1
    and  .Lb0, .La2
    eor  .Lb0, .La0                     ; b0 = a0 ^ (~a1 & a2)
    and  .Lb2, .La4
    eor  .Lb2, .La2                     ; b2 = a2 ^ (~a3 & a4), and a2 is spare
    mov  .La2, .La0
    or   .La2, .La1
    eor  .La4, .La2                     ; ~b4 = a4 ^ (a0 | ~a1)
    mov  .La2, .Lb2
    or   .La2, .La3
    eor  .La1, .La2                     ; b1 = ~a1 ^ (b2 | ~a3)
    and  .La0, .La4
    eor  .La3, .La0                     ; ~b3 = ~a3 ^ (~b4 & a0)
.endm

; Sets of lanes, with a bit for each: those that chi leaves complemented, and
; those that are complemented in memory. Theta comes between the two, and flips
; the columns beside one that has an odd number of complemented lanes.
.set FLIPPED_BY_CHI, 0
.set FLIPPED_IN_MEMORY, 0
.set COLUMN_0, 0x108421

.macro NOTE_IF_FLIPPED lane, unused
    LOCATE_LANE \lane, AFTER_CHI
    .if .Lring >= 3
    .set .Lbeside, (COLUMN_0 << ((\lane + 1) % 5)) | (COLUMN_0 << ((\lane + 4) % 5))
    .set FLIPPED_BY_CHI, FLIPPED_BY_CHI | (1 << \lane)
    .set FLIPPED_IN_MEMORY, FLIPPED_IN_MEMORY ^ (1 << \lane) ^ .Lbeside
    .endif
.endm
    EACH_LANE_UP NOTE_IF_FLIPPED

; Three more, for the probes: as a slice is loaded and as chi wants it, both by the
; lanes after pi, and after the half of theta that slice 0 gets.
.set FLIPPED_AS_LOADED, 0
.set FLIPPED_FOR_CHI, 0
.set FLIPPED_BY_HALF_THETA, FLIPPED_BY_CHI

.macro NOTE_FLIPS_ON_THE_WAY lane, unused
    LOCATE_AFTER_PI \lane
    .set .Lmoved, \lane / 5 + 5 * ((2 * (\lane % 5) + 3 * (\lane / 5)) % 5)
    .set FLIPPED_AS_LOADED, FLIPPED_AS_LOADED | (((FLIPPED_IN_MEMORY >> \lane) & 1) << .Lmoved)
    .set FLIPPED_FOR_CHI, FLIPPED_FOR_CHI | ((.Lring & 1) << .Lmoved)
    .if (FLIPPED_BY_CHI >> \lane) & 1
    .set FLIPPED_BY_HALF_THETA, FLIPPED_BY_HALF_THETA ^ (COLUMN_0 << ((\lane + 1) % 5))
    .endif
.endm
    EACH_LANE_UP NOTE_FLIPS_ON_THE_WAY

.macro COMPLEMENT_IF_IN lane, set
    .if (\set >> \lane) & 1
    LOCATE_LANE \lane, AFTER_CHI
    com  .Lregister
    .endif
.endm


; ---- Theta ------------------------------------------------------------------

; A[x, y] ^= C[x - 1] ^ (C[x + 1] <<< 1), where C[x] is the parity of column x.
; Section 3.2.1. Byte j of C <<< 1 is byte j - 1 of C, from the slice before.

; register ^= A[x, y] for each y listed. A cycle each.
.macro XOR_FROM_COLUMN register, x, rows:vararg
    .irp y, \rows
    LOCATE \x, \y, AFTER_CHI
    eor  \register, .Lregister
    .endr
.endm

; Every byte of column x ^= register. 5 cycles.
.macro XOR_INTO_COLUMN x, register
    .irp y, 0, 1, 2, 3, 4
    LOCATE \x, \y, AFTER_CHI
    eor  .Lregister, \register
    .endr
.endm

; PARITY + x = C[x] of this slice. 25 cycles.
.macro COLUMN_PARITIES
    .irp x, 0, 1, 2, 3, 4
    LOCATE \x, 0, AFTER_CHI
    mov  PARITY + \x, .Lregister
    XOR_FROM_COLUMN (PARITY + \x), \x, 1, 2, 3, 4
    .endr
.endm

; In:  PARITY + (x + turn) % 5 = C[x] of the slice before.
; Out: PARITY + (x + turn + 1) % 5 = C[x] of this one. 59 cycles.
; No register is spare. But a column that has gained D five times has the parity
; C ^ D, so the register that held D can become C.
.macro SLICE_THETA turn
    .irp x, 0, 1, 2, 3, 4
    .set .Leffect, PARITY + (\x + \turn + 1) % 5
    .if \x == 0
    XOR_FROM_COLUMN .Leffect, 4, 0, 1, 2, 3, 4
    .else
    eor  .Leffect, PARITY + (\x + \turn) % 5
    .endif
    XOR_INTO_COLUMN \x, .Leffect
    XOR_FROM_COLUMN .Leffect, \x, 0, 1, 2, 3, 4
    .endr
.endm
