; A round of fast.s: eight slices, in place.
;
; A slice is stored in the 25 places that it was loaded from. That displaces each
; lane's bytes by its s. But the lanes pair off with opposite s, so partners trade
; places in an even round, and the odd round after it puts everything back.

.include "keccak/probes.inc"
.include "keccak/slice.inc"
.include "keccak/state.inc"

.set EVEN, 0
.set ODD, 1
.set ROUND, 28                          ; 0 ... 23; on the stack during a round

; Two lanes whose rho offsets (Section 3.2.2) add up to a multiple of 8.
.macro PARTNERS a, a_offset, b, b_offset
    .set .Lpartner_\a, \b
    .set .Lpartner_\b, \a
    .set .Loffset_\a, \a_offset
    .set .Loffset_\b, \b_offset
    .set .Lpartner_offset_\a, \b_offset
    .set .Lpartner_offset_\b, \a_offset
.endm

    ;        lane, offset   lane, offset
    PARTNERS  0,  0,         0,  0
    PARTNERS 19,  8,        19,  8
    PARTNERS 23, 56,        23, 56
    PARTNERS  1,  1,         8, 55
    PARTNERS 13, 25,        14, 39
    PARTNERS 15, 41,        17, 15
    PARTNERS 11, 10,         2, 62
    PARTNERS 20, 18,         7,  6
    PARTNERS 21,  2,        24, 14
    PARTNERS  4, 27,        16, 45
    PARTNERS 10,  3,        18, 21
    PARTNERS 12, 43,        22, 61
    PARTNERS  3, 28,         3, 28
    PARTNERS  5, 36,         5, 36
    PARTNERS  6, 44,         6, 44
    PARTNERS  9, 20,         9, 20

; What slice j of a round does at the home of `lane`: it reads a byte of lane
; .Lread, whose rho offset is .Lrho, from state[.Lplace], and then writes byte j
; of lane .Lwritten there.
.macro FIND_PLACE lane, round, j
    .if \round == EVEN
    .set .Lplace, LANE_BYTES * \lane + (64 + \j - .Loffset_\lane) % 8
    .set .Lread, \lane
    .set .Lrho, .Loffset_\lane
    .set .Lwritten, .Lpartner_\lane
    .else
    .set .Lplace, LANE_BYTES * \lane + \j
    .set .Lread, .Lpartner_\lane
    .set .Lrho, .Lpartner_offset_\lane
    .set .Lwritten, \lane
    .endif
.endm

; Rho and pi for one byte, which ends up complemented or not as chi wants it.
.macro GATHER lane, round, j
    FIND_PLACE \lane, \round, \j
    LOCATE_AFTER_PI .Lread
    LOAD_UP .Lregister, .Lplace
    ROTATE_BYTE .Lregister, ((.Lrho + 7 - \j) / 8)
    .if ((FLIPPED_IN_MEMORY >> .Lread) ^ .Lring) & 1
    com  .Lregister
    .endif
.endm

.macro SCATTER lane, round, j
    FIND_PLACE \lane, \round, \j
    LOCATE_LANE .Lwritten, AFTER_CHI
    STORE_DOWN .Lregister, .Lplace
.endm

; Where a round finds a lane. Before an odd one it is at its partner's home, displaced.
.macro PROBE_LANE_IN_MEMORY lane, round
    .if \round == EVEN
    PROBE_MEMORY lanes, 30, (LANE_BYTES * \lane - .Lz), LANE_BYTES
    .else
    .set .Lhome, LANE_BYTES * .Lpartner_\lane - .Lz
    .set .Ldisplaced, .Loffset_\lane % 8
    PROBE_MEMORY lanes, 30, (.Lhome + .Ldisplaced), (LANE_BYTES - .Ldisplaced)
    PROBE_MEMORY lanes, 30, .Lhome, .Ldisplaced
    .endif
.endm

.macro PROBE_INTERLEAVED_STATE round
    EACH_LANE_UP PROBE_LANE_IN_MEMORY, \round
    PROBE_FLIPPED FLIPPED_IN_MEMORY
.endm

.macro PROBE_FIXED_REGISTER lane, pairs
    LOCATE_LANE \lane, \pairs
    PROBE_REGISTERS a, .Lregister, 1
.endm

; Every slice uses the same registers, so only the first names them.
.macro PROBE_FIXED_SLICE did, j, pairs, flips
    KECCAK_DID_SLICE (\did), \j
    PROBE_FLIPPED \flips
    .if \j == 0
    EACH_LANE_UP PROBE_FIXED_REGISTER, \pairs
    .endif
.endm

; Only these slices have bits of the round constants.
.set IOTA_SLICES, (1 << 0) | (1 << 1) | (1 << 3) | (1 << 7)
.set CONSTANT, 12                       ; r12-r15; chi spares r12-r14

; Slice j, from just after one theta to just after the next.
; In:  for j = 0, CONSTANT. For the others, the parities of slice j - 1 as SLICE_THETA
;      wants them, and on the stack what is left of the round constant.
;      T is set in the last round.
.macro SLICE round, j
    .set .Lhas_iota, (IOTA_SLICES >> \j) & 1
    .if \j > 0
    .if .Lhas_iota
    pop  SPARE                          ; it must come off before the parities
    .endif
    push PARITY
    push PARITY + 1
    .if .Lhas_iota
    push SPARE
    .endif
    .endif

    clr  ZERO
    EACH_LANE_UP GATHER, \round, \j
    PROBE_FIXED_SLICE (DID_LOAD + DID_RHO + DID_PI), \j, BEFORE_CHI, FLIPPED_FOR_CHI
    .irp y, 0, 1, 2, 3, 4
    CHI_ROW \y
    .endr
    PROBE_FIXED_SLICE DID_CHI, \j, AFTER_CHI, FLIPPED_BY_CHI
    LOCATE 0, 0, AFTER_CHI
    .if \j == 0
    eor  .Lregister, CONSTANT
    PROBE_FIXED_SLICE DID_IOTA, \j, AFTER_CHI, FLIPPED_BY_CHI
    .else
    .if .Lhas_iota
    pop  PARITY
    eor  .Lregister, PARITY
    PROBE_FIXED_SLICE DID_IOTA, \j, AFTER_CHI, FLIPPED_BY_CHI
    .endif
    pop  PARITY + 1
    pop  PARITY
    .endif

    .if \round == ODD
    brtc 1f
    call keccak_undo_complements        ; no theta follows the last round
    rjmp 2f
    .endif
1:  .if \j > 0
    SLICE_THETA (\j - 1)
    PROBE_FIXED_SLICE DID_THETA, \j, AFTER_CHI, FLIPPED_IN_MEMORY
    .else
    COLUMN_PARITIES                     ; half of theta; the rest waits for slice 7
    .irp x, 0, 1, 2, 3, 4
    XOR_INTO_COLUMN \x, (PARITY + (\x + 4) % 5)
    .endr
    PROBE_FIXED_SLICE DID_THETA, \j, AFTER_CHI, FLIPPED_BY_HALF_THETA
    .endif
2:  EACH_LANE_DOWN SCATTER, \round, \j
    KECCAK_DID_SLICE DID_STORE, \j
.endm

; Byte 0 of each parity <<< 1, from its byte 7. Clobbers ZERO. 11 cycles.
.macro WRAP_PARITIES
    clr  ZERO
    .irp x, 0, 1, 2, 3, 4
    ROTATE_BYTE (PARITY + \x), 1
    .endr
.endm

; Byte 0 of A[x, y] ^= byte 0 of C[x + 1] <<< 1, after seven turns of SLICE_THETA.
.macro FINISH_SLICE_0 lane, round
    FIND_PLACE \lane, \round, 0
    XOR_UP (PARITY + (.Lwritten + 1 + 7) % 5), .Lplace
.endm

; CONSTANT = those four bytes of RC[ROUND]. Clobbers r26, r27. 20 cycles.
.macro FETCH_CONSTANT
    movw r26, r30
    mov  r30, ROUND
    lsl  r30
    lsl  r30
    clr  r31
    subi r30, lo8(-(keccak_interleaved_constants))
    sbci r31, hi8(-(keccak_interleaved_constants))
    .irp n, 0, 1, 2, 3
    lpm  CONSTANT + \n, Z+
    .endr
    movw r30, r26
.endm

.macro START_ROUND round=ODD
    PROBE keccak-round
    PROBE_REGISTERS round, ROUND, 1
    PROBE_REGISTERS state, 30, 2
    .set .Lz, 0
    PROBE_INTERLEAVED_STATE \round
    FETCH_CONSTANT
.endm

; Rho, pi, chi and iota, and then the next round's theta unless T is set.
; In and out: the state at Z, and ROUND, which goes up by one. Clobbers r0-r29.
.macro WHOLE_ROUND round
    START_ROUND \round
    inc  ROUND
    push ROUND
    .irp n, 3, 2, 1
    push CONSTANT + \n
    .endr
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    SLICE \round, \j
    .endr
    pop  ROUND
    .if \round == ODD
    SEEK 0
    brtc 1f
    ret
    .endif
1:  WRAP_PARITIES
    EACH_LANE_UP FINISH_SLICE_0, \round
    KECCAK_DID DID_THETA
    SEEK 0
    ret
.endm

; In: Z = the state, r22 = how many lanes to give the standard form.
.macro CONVERT_AND_RETURN
    KECCAK_DID 0
    call keccak_transpose_lanes
    clr  r1
    POP_CALL_SAVED
    ret
.endm
