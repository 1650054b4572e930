; Keccak-f[1600] for AVR, built for speed: in place, with one load and one store
; of each byte in a round. Section numbers are those of FIPS 202.
;
;   keccak_f1600(state)                              keccak.h
;   keccak_f1600_lanes(state, plain_in, plain_out)   fast.h: converts fewer lanes
;   keccak_f1600_last(state, plain_in)               fast.h: gives only 40 bytes
;
; Lanes are interleaved: byte j holds bits j, j + 8, ..., j + 56. Rotating a lane
; by 8q + s then takes byte j - s to byte j, and rotates that byte alone by q
; bits, or by q + 1 if j < s. So a slice, byte j of every lane, comes from just 25
; bytes of the round before. They fit in registers, where they go through rho,
; pi, chi, iota and the next round's theta. slice.inc has those steps, and
; round.inc says where in the state each slice lies.
;
; Only counters steer branches. Costs are for a 16-bit program counter, and a
; routine's include its return and its return address.

.include "common/abi.inc"
.include "keccak/round.inc"


; ---- The permutation --------------------------------------------------------

; In: r25:r24 = the state, r22 = how many lanes to interleave. Out: Z = the state.
.macro ALL_BUT_LAST_ROUND
    movw r30, r24
    call keccak_transpose_lanes
    call keccak_first_theta
    clr  ROUND
    clt
    rjmp 2f
1:  call keccak_odd_round
2:  call keccak_even_round
    cpi  ROUND, ROUNDS - 1
    brne 1b
.endm

; In: Z = the state, r22 = how many lanes to give the standard form.
.macro CONVERT_AND_RETURN
    call keccak_transpose_lanes
    clr  r1
    POP_CALL_SAVED
    ret
.endm

; void keccak_f1600(uint8_t state[200])
; In:  r25:r24 = the state, at any address.
; Out: the state, permuted. Clobbers r0, r18-r27, Z.
; Always 71,533 cycles, 29 bytes of stack.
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
    ALL_BUT_LAST_ROUND
    set
    call keccak_odd_round
    pop  r22
    CONVERT_AND_RETURN
END_ROUTINE keccak_f1600_lanes

; void keccak_f1600_last(uint8_t state[200], uint8_t plain_in)
; Out: lanes 0 ... 4 of the permuted state; the others are left unfinished.
; 1,725 cycles less than keccak_f1600_lanes(state, plain_in, 5).
.global keccak_f1600_last
ROUTINE keccak_f1600_last
    PUSH_CALL_SAVED
    ALL_BUT_LAST_ROUND
    call keccak_short_round
    ldi  r22, 5
    CONVERT_AND_RETURN
END_ROUTINE keccak_f1600_last


; ---- Into the interleaved form and out of it --------------------------------

.set LANE, 2                            ; r2-r9
.set CHANGE, 18                         ; r19:r18
.set LANES_LEFT, 22

; Bits `mask` of byte `high` trade places with the bits `distance` further up in
; byte high - distance. In: change = byte `high`. 6 cycles, or 8 at distance 2.
.macro TRADE_BITS high, distance, mask, change
    SHIFT_BY \distance, lsl, \change
    eor  \change, LANE + \high - \distance
    andi \change, \mask << \distance
    eor  LANE + \high - \distance, \change
    SHIFT_BY \distance, lsr, \change
    eor  LANE + \high, \change
.endm

.macro SHIFT_BY distance, shift, register
    .if \distance == 4
    swap \register
    .else
    .rept \distance
    \shift \register
    .endr
    .endif
.endm

; The same for bytes `high` and high + 1, which one movw copies.
.macro TRADE_BITS_TWICE high, distance, mask
    movw CHANGE, LANE + \high
    TRADE_BITS \high, \distance, \mask, CHANGE
    TRADE_BITS (\high + 1), \distance, \mask, (CHANGE + 1)
.endm

; Interleaving transposes a lane as an 8 x 8 matrix of bits, so it undoes itself.
; In:  Z = the state, r22 = how many lanes. Clobbers r2-r9, r18-r22.
; 124 cycles a lane.
ROUTINE keccak_transpose_lanes
    movw r20, r30
    rjmp .Lcount_lane
.Lnext_lane:
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  LANE + \byte, Z + \byte
    .endr
    TRADE_BITS_TWICE 4, 4, 0x0f
    TRADE_BITS_TWICE 6, 4, 0x0f
    TRADE_BITS_TWICE 2, 2, 0x33
    TRADE_BITS_TWICE 6, 2, 0x33
    .irp high, 1, 3, 5, 7
    mov  CHANGE, LANE + \high
    TRADE_BITS \high, 1, 0x55, CHANGE
    .endr
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
    st   Z+, LANE + \byte
    .endr
.Lcount_lane:
    dec  LANES_LEFT
    brmi 1f
    rjmp .Lnext_lane
1:  movw r30, r20
    ret
END_ROUTINE keccak_transpose_lanes


; ---- Rounds -----------------------------------------------------------------

; 2,653 cycles.
ROUTINE keccak_even_round
    WHOLE_ROUND EVEN
END_ROUTINE keccak_even_round

ROUTINE keccak_odd_round
    WHOLE_ROUND ODD
END_ROUTINE keccak_odd_round

.macro GATHER_ROW_0 lane, j
    .if .Lpartner_\lane % 6 == 0        ; pi takes A[x, x] to A[x, 0]
    GATHER \lane, ODD, \j
    .endif
.endm

; The last round for row 0 alone. In and out: the state at Z. Clobbers r0-r27.
ROUTINE keccak_short_round
    START_ROUND
    movw r4, CONSTANT                   ; out of row 0's way
    movw r6, CONSTANT + 2
    .set .Lconstant, 4
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    clr  ZERO
    EACH_LANE_UP GATHER_ROW_0, \j
    CHI_ROW 0
    .if (IOTA_SLICES >> \j) & 1
    LOCATE 0, 0, AFTER_CHI
    eor  .Lregister, .Lconstant
    .set .Lconstant, .Lconstant + 1
    .endif
    .irp lane, 4, 3, 2, 1, 0
    COMPLEMENT_IF_IN \lane, FLIPPED_BY_CHI
    SCATTER \lane, ODD, \j
    .endr
    .endr
    SEEK 0
    ret
END_ROUTINE keccak_short_round

; Gives the slice that chi has just left its true values. 14 cycles.
ROUTINE keccak_undo_complements
    EACH_LANE_UP COMPLEMENT_IF_IN, FLIPPED_BY_CHI
    ret
END_ROUTINE keccak_undo_complements

.macro LOAD_IN_ORDER lane, j
    LOCATE_LANE \lane, AFTER_CHI
    .set .Lplace, LANE_BYTES * \lane + \j
    LOAD_UP .Lregister, .Lplace
.endm

; Round 0's theta, which also complements the lanes that a round expects so.
; In and out: the interleaved state at Z. Clobbers r0-r29.
ROUTINE keccak_first_theta
    .set .Lz, 0
    EACH_LANE_UP LOAD_IN_ORDER, 7
    COLUMN_PARITIES
    WRAP_PARITIES
    SEEK 0
    ldi  r16, LANE_BYTES
.Lnext_slice:
    push r16
    EACH_LANE_UP LOAD_IN_ORDER, 0
    SLICE_THETA 0
    EACH_LANE_UP COMPLEMENT_IF_IN, FLIPPED_IN_MEMORY
    EACH_LANE_DOWN SCATTER, ODD, 0
    mov  PARITY + 5, PARITY             ; undoes SLICE_THETA's turn
    .irp x, 0, 1, 2, 3, 4
    mov  PARITY + \x, PARITY + \x + 1
    .endr
    SEEK 1
    pop  r16
    dec  r16
    breq 1f
    rjmp .Lnext_slice
1:  sbiw r30, LANE_BYTES
    ret
END_ROUTINE keccak_first_theta

; Bytes 0, 1, 3 and 7 of each interleaved round constant. Bit 2^i - 1 of a constant
; is the next output of the shift register of Algorithm 5, for i = 0 ... 6.
; lpm reaches the first 64 KiB of flash, and the linker puts .progmem at its start.
    .section .progmem.keccak_interleaved_constants, "a", @progbits
    .type keccak_interleaved_constants, @object
keccak_interleaved_constants:
    .set .Lshift_register, 1
    .rept ROUNDS
    .set .Lbyte_7, 0
    .irp bit, 0, 1, 3, 7, 15, 31, 63
    .if \bit < 7
    .byte .Lshift_register & 1
    .else
    .set .Lbyte_7, .Lbyte_7 | ((.Lshift_register & 1) << (\bit / 8))
    .endif
    .set .Lshift_register, (.Lshift_register << 1) ^ ((.Lshift_register >> 7) * 0x171)
    .endr
    .byte .Lbyte_7
    .endr
    .size keccak_interleaved_constants, . - keccak_interleaved_constants
