; What faster.s does to a slice while it is in registers. Of r0-r29, the slice
; takes 25, and four hold parities of the slice before. The fifth parity waits
; on the stack, which leaves the one spare register that each step needs.

.include "keccak/registers.inc"


; ---- Probes -----------------------------------------------------------------

; A byte is in the register that the table names, unless it has been stored early.
.macro PROBE_MOVING_BYTE lane, round, j
    .if \round == EVEN
    .set .Lhome, .Lpartner_\lane
    .set .Lplace, LANE_BYTES * .Lhome + (\j + .Loffset_\lane) % 8
    .else
    .set .Lhome, \lane
    .set .Lplace, LANE_BYTES * .Lhome + \j
    .endif
    .if (.Lstored >> .Lhome) & 1
    PROBE_MEMORY a, 30, (.Lplace - .Lz), 1
    .else
    IN_ROW FIND, .Lbyte, \lane, (\lane / 5)
    PROBE_REGISTERS a, .Lbyte, 1
    .endif
.endm

.macro PROBE_MOVING_SLICE did, round, j, flips
    KECCAK_DID_SLICE (\did), \j
    PROBE_FLIPPED \flips
    .if .Lstored
    EACH_LANE_UP PROBE_MOVING_BYTE, \round, \j
    .else
    .irp y, 0, 1, 2, 3, 4               ; the same, for far less of the assembler's time
    .irp shift, 0, 5, 10, 15, 20
    PROBE_REGISTERS a, ((.Lnow_\y >> \shift) & 31), 1
    .endr
    .endr
    .endif
.endm


; ---- Rho --------------------------------------------------------------------

; Rotates the byte loaded from this home, and complements it if chi wants that.
; `rightwards` is 1 to do so only if ROTATE_BYTE shifts it right, and 0 only if not.
.macro RHO_BYTE home, round, j, rightwards
    FIND_PLACE \home, \round, \j
    .set .Lbits, (.Lrho + 7 - \j) / 8
    .if (.Lbits % 4) / 3 == \rightwards
    LOCATE_AFTER_PI .Lread
    ROTATE_BYTE .Lloaded_\home, .Lbits, .Lspare, .Lspare
    .if ((FLIPPED_IN_MEMORY >> .Lread) ^ .Lring) & 1
    com  .Lloaded_\home
    .endif
    .endif
.endm

; The spare register is scratch for shifts to the right, and then zero for the others.
.macro RHO round, j
    TAKE_REGISTER .Lspare
    EACH_LANE_UP RHO_BYTE, \round, \j, 1
    clr  .Lspare
    EACH_LANE_UP RHO_BYTE, \round, \j, 0
    RELEASE .Lspare
.endm


; ---- Chi --------------------------------------------------------------------

; CHI_ROW of slice.inc with one copy instead of three. 11 cycles.
; In:  a0, ~a1, a2, ~a3, a4. Out: b0, b1, b2, ~b3, ~b4.
; An AND or OR destroys an operand. In this order, each destroys the byte that the
; line before has just added in, and only one product still wants that byte. There
; b[i + 1] stands for a[i + 1], since they differ only where a[i + 2] is 0.
.macro CHI_IN_PLACE y
    .set .Lstart, (RING_STARTS >> (4 * \y)) & 15
    .irp i, 0, 1, 2, 3, 4
    FIND .La\i, (.Lstart + \i), \y
    .endr
    TAKE_REGISTER .Lcopy
    mov  .Lcopy, .La1
    or   .Lcopy, .La0
    eor  .Lcopy, .La4                   ; ~b4 = a4 ^ (~a1 | a0)
    and  .La4, .La3
    eor  .La4, .La2                     ; b2 = a2 ^ (a4 & ~a3)
    and  .La2, .La1
    eor  .La2, .La0                     ; b0 = a0 ^ (a2 & ~a1)
    and  .La0, .Lcopy
    eor  .La0, .La3                     ; ~b3 = ~a3 ^ (a0 & ~b4)
    or   .La3, .La4
    eor  .La1, .La3                     ; b1 = ~a1 ^ (~a3 | b2)
    RELEASE .La3
    NOTE .La2, (.Lstart + 0), \y
    NOTE .La4, (.Lstart + 2), \y
    NOTE .La0, (.Lstart + 3), \y
    NOTE .Lcopy, (.Lstart + 4), \y
.endm

.macro RHO_AND_CHI round, j
    PROBE_MOVING_SLICE (DID_STORE + DID_LOAD + DID_PI), \round, \j, FLIPPED_AS_LOADED
    RHO \round, \j
    PROBE_MOVING_SLICE DID_RHO, \round, \j, FLIPPED_FOR_CHI
    .irp y, 0, 1, 2, 3, 4
    CHI_IN_PLACE \y
    .endr
    PROBE_MOVING_SLICE DID_CHI, \round, \j, FLIPPED_BY_CHI
.endm

; Gives a byte that chi has just left its true value.
.macro UNDO_COMPLEMENT lane, unused
    .if (FLIPPED_BY_CHI >> \lane) & 1
    IN_ROW FIND, .Lbyte, \lane, (\lane / 5)
    com  .Lbyte
    .endif
.endm


; ---- Iota -------------------------------------------------------------------

; A[0, 0] ^= the register, which is then free.
.macro XOR_IOTA constant
    FIND .Lbyte, 0, 0
    eor  .Lbyte, \constant
    RELEASE \constant
.endm


; ---- Theta ------------------------------------------------------------------

; Column x gains D[x] = C[x - 1] ^ (C[x + 1] of the slice before), as in slice.inc.

; register ^= A[x, y] for each y listed. A cycle each.
.macro ADD_FROM_COLUMN register, x, rows:vararg
    .irp y, \rows
    FIND .Lbyte, \x, \y
    eor  \register, .Lbyte
    .endr
.endm

; A[x, y] ^= register for each y listed. A cycle each.
.macro XOR_INTO_ROWS register, x, rows:vararg
    .irp y, \rows
    FIND .Lbyte, \x, \y
    eor  .Lbyte, \register
    .endr
.endm

; C[x], in a register of its own. 5 cycles.
.macro COLUMN_PARITY x
    TAKE_REGISTER .Lparity
    FIND .Lbyte, \x, 0
    mov  .Lparity, .Lbyte
    ADD_FROM_COLUMN .Lparity, \x, 1, 2, 3, 4
    NOTE .Lparity, \x, C
.endm

; Adds D[x] to column x and finds C[x], with no copy. 10 cycles.
; The new A[x, 0] is made in D's register, so the old one survives. Adding the
; other four bytes to it gives C[x] even after they have gained D, which cancels.
.macro THETA_COLUMN x
    FIND .Leffect, (\x + 1), C, before
    ADD_FROM_COLUMN .Leffect, (\x + 4), C
    XOR_INTO_ROWS .Leffect, \x, 1, 2, 3, 4
    FIND .Lparity, \x, 0
    eor  .Leffect, .Lparity
    ADD_FROM_COLUMN .Lparity, \x, 1, 2, 3, 4
    NOTE .Leffect, \x, 0
    NOTE .Lparity, \x, C
.endm

; All of theta but column 1. It leaves no register free. 45 cycles.
.macro START_THETA
    COLUMN_PARITY 1
    .irp x, 2, 3, 4, 0
    THETA_COLUMN \x
    .endr
.endm

; Column 1, whose parity is known. 6 cycles, and 2 to pop C[2] of the slice before.
; A byte of the round constant lies under that, so iota comes late. It is made up
; for in C[0], which column 1 is the first to use. That takes 4 cycles more.
.macro FINISH_THETA has_iota
    TAKE_REGISTER .Leffect
    pop  .Leffect
    FIND .Lparity, 0, C
    .if \has_iota
    TAKE_REGISTER .Lconstant
    pop  .Lconstant
    eor  .Lparity, .Lconstant
    XOR_IOTA .Lconstant
    .endif
    eor  .Leffect, .Lparity
    XOR_INTO_ROWS .Leffect, 1, 0, 1, 2, 3, 4
    RELEASE .Leffect
.endm

.macro PUSH_PARITY
    FIND .Lparity, 2, C
    push .Lparity
    RELEASE .Lparity
.endm

; Slice 0 has no slice before it yet, and gains only C[x - 1]. 50 cycles.
.macro HALF_THETA
    .irp x, 0, 1, 2, 3, 4
    COLUMN_PARITY \x
    .endr
    .irp x, 0, 1, 2, 3, 4
    FIND .Lparity, (\x + 4), C
    XOR_INTO_ROWS .Lparity, \x, 0, 1, 2, 3, 4
    .endr
.endm

; Byte 0 of each parity <<< 1, from its byte 7. 11 cycles.
.macro ROTATE_PARITIES
    TAKE_REGISTER .Lspare
    clr  .Lspare
    .irp x, 0, 1, 2, 3, 4
    FIND .Lparity, \x, C
    ROTATE_BYTE .Lparity, 1, .Lspare
    .endr
    RELEASE .Lspare
.endm
