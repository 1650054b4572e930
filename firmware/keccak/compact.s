; Keccak-f[1600] for AVR, built for size: in place, with every step a loop.
; Section numbers are those of FIPS 202; keccak.h has the contract.
;
; Lane A[x, y] starts at byte 8x + 40y. A row here is byte k of each of the five
; lanes A[0..4, y]. Each step starts and ends with Y at the state. Apart from Y,
; it uses only registers that need not be saved.
;
; Only counters and the tables steer branches. Costs are for a 16-bit program counter.

.include "common/abi.inc"
.include "common/pointers.inc"
.include "keccak/probes.inc"
.include "keccak/state.inc"

.set BYTE, 0
.set ROUND, 1                           ; 0 ... 23
.set ROW, 18                            ; r18-r22
.set BYTES_LEFT, 30
.set PLANES_LEFT, 31


; ---- Theta ------------------------------------------------------------------

.set PARITY, ROW                        ; byte k of C[0..4]
.set EFFECT, 23                         ; r23-r27: byte k - 1 of C, then byte k of D

; EFFECT = PARITY, and then PARITY = the sum of the five rows from Y on.
; Moves Y on by 200. Clobbers BYTE, PLANES_LEFT. 114 cycles with the return.
ROUTINE keccak_next_parities
    .irp x, 0, 1, 2, 3, 4
    mov  EFFECT + \x, PARITY + \x
    clr  PARITY + \x
    .endr
    ldi  PLANES_LEFT, 5
1:  .irp x, 0, 1, 2, 3, 4
    ldd  BYTE, Y + LANE_BYTES * \x
    eor  PARITY + \x, BYTE
    .endr
    adiw r28, PLANE_BYTES
    dec  PLANES_LEFT
    brne 1b
    ret
END_ROUTINE keccak_next_parities

; A[x, y] ^= D[x], where D[x] = C[x - 1] ^ (C[x + 1] <<< 1). Section 3.2.1.
.macro THETA
    adiw r28, LANE_BYTES - 1            ; byte 7 of C comes before byte 0
    rcall keccak_next_parities
    ADVANCE ptr_y, -(STATE_BYTES + LANE_BYTES - 1)
    ldi  BYTES_LEFT, LANE_BYTES
1:  rcall keccak_next_parities
    .irp x, 0, 1, 2, 3, 4
    lsl  EFFECT + \x                    ; carry = the bit from the byte before
    mov  EFFECT + \x, PARITY + \x
    rol  EFFECT + \x
    eor  EFFECT + \x, PARITY + (\x + 3) % 5 ; D[x - 1]
    .endr
    ldi  PLANES_LEFT, 5
2:  sbiw r28, PLANE_BYTES
    .irp x, 0, 1, 2, 3, 4
    ldd  BYTE, Y + LANE_BYTES * \x
    eor  BYTE, EFFECT + (\x + 1) % 5
    std  Y + LANE_BYTES * \x, BYTE
    .endr
    dec  PLANES_LEFT
    brne 2b
    adiw r28, 1
    dec  BYTES_LEFT
    brne 1b
    sbiw r28, LANE_BYTES
.endm


; ---- Rho and pi -------------------------------------------------------------

.set FACTOR, 19                         ; 2^s, to rotate by 8q + s
.set RUN, 20                            ; bytes to move before the hole's end
.set NEXT_RUN, 21                       ; and after it: q
.set SPILL, 22                          ; the bits that the byte before pushed out
.set STATE, 24
.set HOLE, 26                           ; X

; The hole = the lane at Y, rotated. A product with 2^s shifts a byte by s bits
; and keeps what falls out, so no bit needs a loop.
; In:  HOLE at the hole's end, NEXT_RUN = q. Out: Y at the lane's end.
.macro FILL_HOLE
    ldi  RUN, LANE_BYTES
    sub  RUN, NEXT_RUN
    sub  HOLE, RUN
    sbci HOLE + 1, 0
    ldd  BYTE, Y + LANE_BYTES - 1
    mul  BYTE, FACTOR
3:  mov  SPILL, r1
    ld   BYTE, Y+
    mul  BYTE, FACTOR
    or   r0, SPILL
    st   X+, r0
    dec  RUN
    brne 3b
    sbiw HOLE, LANE_BYTES
    add  RUN, NEXT_RUN
    ldi  NEXT_RUN, 0                    ; keeps the flags
    brne 3b
.endm

; A'[y, 2x + 3y] = A[x, y] <<< offset[x, y]. Sections 3.2.2 and 3.2.3.
; Pi takes 24 lanes round one cycle. Lifting A[1, 0] onto the stack leaves a hole,
; the lane that belongs there leaves another, and so on until A[1, 0] fills the last.
.macro RHO_PI
    push ROUND
    movw STATE, r28
    adiw r28, LANE_BYTES
    ldi  RUN, LANE_BYTES
    ldd  BYTE, Y + LANE_BYTES - 1
    lsl  BYTE                           ; its offset is 1; dec keeps the carry
1:  ld   BYTE, Y+
    rol  BYTE
    push BYTE
    dec  RUN
    brne 1b

    ldi  r30, lo8(keccak_moves)
    ldi  r31, hi8(keccak_moves)
2:  movw HOLE, r28
    lpm  r28, Z+
    lpm  FACTOR, Z+
    mov  NEXT_RUN, r28
    andi NEXT_RUN, LANE_BYTES - 1
    sub  r28, NEXT_RUN
    clr  r29
    add  r28, STATE
    adc  r29, STATE + 1
    FILL_HOLE
    cpi  r30, lo8(keccak_packed_constants)
    brne 2b

    ldi  RUN, LANE_BYTES
4:  pop  BYTE
    st   -Y, BYTE
    dec  RUN
    brne 4b
    movw r28, STATE
    pop  ROUND
.endm


; ---- Chi and iota -----------------------------------------------------------

; A[x, y] ^= ~A[x + 1, y] & A[x + 2, y]. Section 3.2.4. Keeps Z.
.macro CHI
    ldi  r27, 5
1:  ldi  r26, LANE_BYTES
2:  .irp x, 0, 1, 2, 3, 4
    ldd  ROW + \x, Y + LANE_BYTES * \x
    .endr
    .irp x, 0, 1, 2, 3, 4
    mov  BYTE, ROW + (\x + 1) % 5
    com  BYTE
    and  BYTE, ROW + (\x + 2) % 5
    eor  BYTE, ROW + \x
    std  Y + LANE_BYTES * \x, BYTE
    .endr
    adiw r28, 1
    dec  r26
    brne 2b
    adiw r28, PLANE_BYTES - LANE_BYTES
    dec  r27
    brne 1b
    movw r28, STATE
.endm

; A round constant has seven bits that can be set, so it is packed in a byte.
; Bits 0, 1, 3 and 7 stay where they are, and these hold the others.
.set BIT_15, 2
.set BIT_31, 4
.set BIT_63, 5
.set LAST_ROUND, 6
.set CONSTANT, 18
.set TOP, 19

.macro IOTA_TOP_BIT byte, bit
    ldd  TOP, Y + \byte
    sbrc CONSTANT, \bit
    subi TOP, 0x80
    std  Y + \byte, TOP
.endm

; A[0, 0] ^= RC[ROUND]. Section 3.2.5.
; In: Z at the constants, where RHO_PI left it. Out: T is set in the last round.
.macro IOTA
    add  r30, ROUND
    adc  r31, r26                       ; chi counted it down to 0
    lpm  CONSTANT, Z
    IOTA_TOP_BIT 1, BIT_15
    IOTA_TOP_BIT 3, BIT_31
    IOTA_TOP_BIT 7, BIT_63
    bst  CONSTANT, LAST_ROUND
    andi CONSTANT, 0x8b
    ld   BYTE, Y
    eor  BYTE, CONSTANT
    st   Y, BYTE
.endm


; ---- The permutation --------------------------------------------------------

; void keccak_f1600(uint8_t state[200]): 24 rounds. Section 3.3.
; In:  r25:r24 = the state, at any address.
; Out: the state, permuted. Clobbers r0, r18-r27, Z.
; Always 173,269 cycles, 13 bytes of stack.
.global keccak_f1600
ROUTINE keccak_f1600
    push r28
    push r29
    movw r28, r24
.Lnext_round:                           ; ROUND is r1, so it starts at 0
    PROBE keccak-round
    PROBE_REGISTERS round, ROUND, 1
    PROBE_REGISTERS state, 28, 2
    PROBE_MEMORY lanes, 28, 0, STATE_BYTES
    THETA
    KECCAK_DID_STATE DID_THETA
    RHO_PI
    KECCAK_DID_STATE (DID_RHO + DID_PI)
    CHI
    KECCAK_DID_STATE DID_CHI
    IOTA
    KECCAK_DID_STATE DID_IOTA
    inc  ROUND
    brts 1f
    rjmp .Lnext_round
1:  KECCAK_DID 0
    clr  r1
    pop  r29
    pop  r28
    ret
END_ROUTINE keccak_f1600


; ---- Tables -----------------------------------------------------------------

; lpm reaches the first 64 KiB of flash, and the linker puts .progmem at its start.
    .section .progmem.keccak_tables, "a", @progbits

; Pi's cycle, backwards from A[1, 0]. Lane t of it has the offset
; (t + 1)(t + 2) / 2 mod 64 = 8q + s. Each entry is the lane's first byte + q, then 2^s.
    .type keccak_moves, @object
keccak_moves:
    .set .Lx, 1
    .set .Ly, 0
    .set .Lt, 23
    .rept 23
    .set .Lfrom_x, (.Lx + 3 * .Ly) % 5
    .set .Ly, .Lx
    .set .Lx, .Lfrom_x
    .set .Loffset, (.Lt + 1) * (.Lt + 2) / 2 % 64
    .byte LANE_BYTES * .Lx + PLANE_BYTES * .Ly + .Loffset / 8, 1 << (.Loffset % 8)
    .set .Lt, .Lt - 1
    .endr
    .size keccak_moves, . - keccak_moves

; Each constant takes seven outputs of the shift register of Algorithm 5.
    .type keccak_packed_constants, @object
keccak_packed_constants:
    .set .Lshift_register, 1
    .set .Lround, 0
    .rept 24
    .set .Lpacked, (.Lround / 23) << LAST_ROUND
    .irp bit, 0, 1, 3, 7, BIT_15, BIT_31, BIT_63
    .set .Lpacked, .Lpacked | ((.Lshift_register & 1) << \bit)
    .set .Lshift_register, (.Lshift_register << 1) ^ ((.Lshift_register >> 7) * 0x171)
    .endr
    .byte .Lpacked
    .set .Lround, .Lround + 1
    .endr
    .size keccak_packed_constants, . - keccak_packed_constants
