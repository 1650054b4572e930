; Keccak-f[1600] for AVR: the design of fast.s, with fewer cycles in each step.
; Read that first. This has the same functions, keeps each byte in the same place
; (round.inc) and complements the same lanes (slice.inc). What differs is in:
;
;   registers.inc   lets a byte change registers, so that few are ever copied
;   steps.inc       chi in 55 cycles a slice instead of 65, theta in 51 instead of 59
;   sweep.inc       stores one slice and loads the next in a single pass
;
; Only the round counter and the counts of lanes steer branches. Costs are for a
; 16-bit program counter, and a routine's include its return and its return address.

.include "common/abi.inc"
.include "keccak/round.inc"
.include "keccak/steps.inc"
.include "keccak/sweep.inc"


; ---- The permutation --------------------------------------------------------

; In: r25:r24 = the state, r22 = how many lanes to interleave. Out: Z = the state.
.macro START_AND_RUN_ROUNDS
    movw r30, r24
    call keccak_transpose_lanes
    call keccak_first_theta
    call keccak_rounds
.endm

; void keccak_f1600(uint8_t state[200])
; In:  r25:r24 = the state, at any address.
; Out: the state, permuted. Clobbers r0, r18-r27, Z.
; Always 66,149 cycles, 28 bytes of stack.
.global keccak_f1600
ROUTINE keccak_f1600
    ldi  r22, LANES
    ldi  r20, LANES
    jmp  keccak_f1600_lanes
END_ROUTINE keccak_f1600

; void keccak_f1600_lanes(uint8_t state[200], uint8_t plain_in, uint8_t plain_out)
; The same, but 124 cycles less for each lane not converted on the way in or out.
.global keccak_f1600_lanes
ROUTINE keccak_f1600_lanes
    PUSH_CALL_SAVED
    push r20
    START_AND_RUN_ROUNDS
    call keccak_last_round
    pop  r22
    CONVERT_AND_RETURN
END_ROUTINE keccak_f1600_lanes

; void keccak_f1600_last(uint8_t state[200], uint8_t plain_in)
; Out: lanes 0 ... 4 of the permuted state; the others are left unfinished.
; 1,444 cycles less than keccak_f1600_lanes(state, plain_in, 5).
.global keccak_f1600_last
ROUTINE keccak_f1600_last
    PUSH_CALL_SAVED
    START_AND_RUN_ROUNDS
    call keccak_short_round
    ldi  r22, 5
    CONVERT_AND_RETURN
END_ROUTINE keccak_f1600_last


; ---- Rounds -----------------------------------------------------------------

; A round starts with the whole state in memory, so its first sweep only loads.
; Every register is free, but for the first few bytes of CONSTANT.
.macro OPEN_ROUND constant_bytes, round=ODD
    PROBE keccak-round
    PROBE_REGISTERS round, ROUND, 1
    PROBE_INTERLEAVED_STATE \round
    FETCH_CONSTANT
    .set .Lfree, ALL_FREE - (((1 << \constant_bytes) - 1) << CONSTANT)
    .set .Lstored, (1 << LANES) - 1
.endm

; Rho, pi, chi, iota and the next round's theta, in nine sweeps. About 2,445 cycles.
; In and out: ROUND, which goes up by one. Clobbers r0-r29.
.macro SWEPT_ROUND round
    OPEN_ROUND 1, \round
    inc  ROUND
    push ROUND
    .irp n, 3, 2, 1
    push CONSTANT + \n
    .endr

    SWEEP \round, 0, LOAD_HOME
    RHO_AND_CHI \round, 0
    XOR_IOTA CONSTANT
    HALF_THETA
    PROBE_MOVING_SLICE (DID_IOTA + DID_THETA), \round, 0, FLIPPED_BY_HALF_THETA

    .irp j, 1, 2, 3, 4, 5, 6, 7
    PUSH_PARITY
    SWEEP \round, \j, LOAD_HOME
    RHO_AND_CHI \round, \j
    START_THETA
    STORE_TWO_EARLY \round, \j
    FINISH_THETA ((IOTA_SLICES >> \j) & 1)
    .set .Ldid, DID_IOTA * ((IOTA_SLICES >> \j) & 1) + DID_THETA
    PROBE_MOVING_SLICE .Ldid, \round, \j, FLIPPED_IN_MEMORY
    .endr

    ROTATE_PARITIES
    SWEEP \round, 0, COMPLETE
    KECCAK_DID (DID_STORE + DID_THETA)
    pop  ROUND
.endm

; Rounds 0 ... 22. In and out: the state at Z. Out: ROUND = 23. Clobbers r0-r29.
ROUTINE keccak_rounds
    clr  ROUND
    .set .Lz, 0
    .set .Lway, UP
.Leven_round:
    SWEPT_ROUND EVEN
    cpi  ROUND, ROUNDS - 1
    brne .Lodd_round
    ADVANCE ptr_z, -.Lz                 ; not SEEK: the odd round starts where Z was
    ret
.Lodd_round:
    SWEPT_ROUND ODD
    SEEK 0
    jmp  .Leven_round
END_ROUTINE keccak_rounds

; Round 23, which no theta follows. In and out: the state at Z. Clobbers r0-r29.
; 1,937 cycles.
ROUTINE keccak_last_round
    .set .Lz, 0
    .set .Lway, UP
    OPEN_ROUND 4
    .set .Lconstant, CONSTANT
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    SWEEP ODD, \j, LOAD_HOME
    RHO_AND_CHI ODD, \j
    .if (IOTA_SLICES >> \j) & 1
    XOR_IOTA .Lconstant
    PROBE_MOVING_SLICE DID_IOTA, ODD, \j, FLIPPED_BY_CHI
    .set .Lconstant, .Lconstant + 1
    .endif
    EACH_LANE_UP UNDO_COMPLEMENT
    .endr
    SWEEP ODD, 0, NOTHING
    KECCAK_DID DID_STORE
    SEEK 0
    ret
END_ROUTINE keccak_last_round

.include "keccak/transpose.inc"
.include "keccak/short-round.inc"
.include "keccak/first-theta.inc"
.include "keccak/constants.inc"
