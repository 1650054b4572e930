; Keccak-f[1600] for AVR, built for speed: in place, with one load and one store
; of each byte in a round. Section numbers are those of FIPS 202.
;
;   keccak_f1600(state)                              keccak.h
;   keccak_f1600_lanes(state, plain_in, plain_out)   fast.h: converts fewer lanes
;
; Lanes are interleaved: byte j holds bits j, j + 8, ..., j + 56. Rotating a lane
; by 8q + s then takes byte j - s to byte j, and rotates that byte alone by q
; bits, or by q + 1 if j < s. So a slice, byte j of every lane, comes from just 25
; bytes of the round before. They fit in registers, where they go through rho,
; pi, chi, iota and the next round's theta. slice.inc has those steps.
;
; A slice is stored in the 25 places that it was loaded from. That displaces each
; lane's bytes by its s. But the lanes pair off with opposite s, so partners trade
; places in an even round, and the odd round after it puts everything back.
;
; Only counters steer branches. Costs are for a 16-bit program counter, and a
; routine's include its return and its return address.

.include "common/abi.inc"
.include "keccak/slice.inc"

.set ROUNDS, 24
.set LANES, 25
.set LANE_BYTES, 8
.set EVEN, 0
.set ODD, 1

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


; ---- The permutation --------------------------------------------------------

; void keccak_f1600(uint8_t state[200])
; In:  r25:r24 = the state, at any address.
; Out: the state, permuted. Clobbers r0, r18-r27, Z.
; Always 71,603 cycles, 30 bytes of stack.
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
    movw r30, r24
    call keccak_transpose_lanes
    call keccak_first_theta
    ldi  r28, lo8(keccak_interleaved_constants)
    ldi  r29, hi8(keccak_interleaved_constants)
    clt
.Lnext_two_rounds:
    call keccak_even_round
    cpi  r28, lo8(keccak_interleaved_constants + 4 * (ROUNDS - 1))
    brne 1f
    set
1:  call keccak_odd_round
    brtc .Lnext_two_rounds
    pop  r22
    call keccak_transpose_lanes
    clr  r1
    POP_CALL_SAVED
    ret
END_ROUTINE keccak_f1600_lanes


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

; What slice j of a round does at the home of `lane`: it reads a byte of lane
; .Lread, whose rho offset is .Lrho, from state[.Lplace], and then writes byte j
; of lane .Lwritten there.
.macro VISIT lane, round, j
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
    VISIT \lane, \round, \j
    LOCATE_AFTER_PI .Lread
    LOAD_UP .Lregister, .Lplace
    ROTATE_BYTE .Lregister, ((.Lrho + 7 - \j) / 8)
    .if ((FLIPPED_IN_MEMORY >> .Lread) ^ .Lring) & 1
    com  .Lregister
    .endif
.endm

.macro SCATTER lane, round, j
    VISIT \lane, \round, \j
    LOCATE_LANE .Lwritten, AFTER_CHI
    STORE_DOWN .Lregister, .Lplace
.endm

; Only these slices have bits of the round constants.
.set IOTA_SLICES, (1 << 0) | (1 << 1) | (1 << 3) | (1 << 7)

; Slice j, from just after one theta to just after the next.
; In:  on the stack, the bytes of the round constant not yet used, and if j > 0,
;      the parities of slice j - 1 as THETA wants them. T is set in the last round.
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
    .irp y, 0, 1, 2, 3, 4
    CHI_ROW \y
    .endr
    .if .Lhas_iota
    pop  PARITY
    LOCATE 0, 0, AFTER_CHI
    eor  .Lregister, PARITY
    .endif
    .if \j > 0
    pop  PARITY + 1
    pop  PARITY
    .endif

    .if \round == ODD
    brtc 1f
    call keccak_undo_complements        ; no theta follows the last round
    rjmp 2f
    .endif
1:  .if \j > 0
    THETA (\j - 1)
    .else
    COLUMN_PARITIES                     ; half of theta; the rest waits for slice 7
    .irp x, 0, 1, 2, 3, 4
    ADD_TO_COLUMN \x, (PARITY + (\x + 4) % 5)
    .endr
    .endif
2:  EACH_LANE_DOWN SCATTER, \round, \j
.endm

; Byte 0 of each parity <<< 1, from its byte 7. Clobbers ZERO. 11 cycles.
.macro WRAP_PARITIES
    clr  ZERO
    .irp x, 0, 1, 2, 3, 4
    ROTATE_BYTE (PARITY + \x), 1
    .endr
.endm

; Byte 0 of A[x, y] ^= byte 0 of C[x + 1] <<< 1, after seven turns of THETA.
.macro FINISH_SLICE_0 lane, round
    VISIT \lane, \round, 0
    XOR_UP (PARITY + (.Lwritten + 1 + 7) % 5), .Lplace
.endm

; Rho, pi, chi and iota, and then the next round's theta unless T is set.
; In:  Z = the state, Y = this round's constant, in flash.
; Out: Y = the next round's. Clobbers r0-r27.
.macro ROUND round
    movw r26, r30
    movw r30, r28
    .irp n, 0, 1, 2, 3
    lpm  \n, Z+
    .endr
    .irp n, 30, 31, 3, 2, 1, 0
    push \n
    .endr
    movw r30, r26
    .set .Lz, 0
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    SLICE \round, \j
    .endr
    pop  r29
    pop  r28
    .if \round == ODD
    POINT_AT 0
    brtc 1f
    ret
    .endif
1:  WRAP_PARITIES
    EACH_LANE_UP FINISH_SLICE_0, \round
    POINT_AT 0
    ret
.endm

ROUTINE keccak_even_round
    ROUND EVEN
END_ROUTINE keccak_even_round

ROUTINE keccak_odd_round
    ROUND ODD
END_ROUTINE keccak_odd_round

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
    POINT_AT 0
    ldi  r16, LANE_BYTES
.Lnext_slice:
    push r16
    EACH_LANE_UP LOAD_IN_ORDER, 0
    THETA 0
    EACH_LANE_UP COMPLEMENT_IF_IN, FLIPPED_IN_MEMORY
    EACH_LANE_DOWN SCATTER, ODD, 0
    mov  PARITY + 5, PARITY             ; undoes THETA's turn
    .irp x, 0, 1, 2, 3, 4
    mov  PARITY + \x, PARITY + \x + 1
    .endr
    POINT_AT 1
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
