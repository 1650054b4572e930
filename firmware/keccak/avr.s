; Keccak-f[1600] for AVR, one routine per step. Section numbers are those of
; FIPS 202; keccak.h has the contract and portable.c is the twin in C.
;
; The state is 5 x 5 lanes of 64 bits. Lane A[x, y] starts at byte 8x + 40y, and
; x and y count modulo 5. The 32 registers cannot hold much of it, so each step
; cuts it the way that suits its mathematics:
;
;   - rho, pi and iota work along a lane, so they take one lane at a time.
;   - theta and chi mix bits that have the same position in different lanes, so
;     they take byte k of each of the five lanes A[0..4, y]. That is eight of the
;     standard's rows side by side, and is called a row here.
;
; Every step works in place. Only counters steer branches, so every state takes
; the same path.
;
; Costs are for a 16-bit program counter, and a routine's include its return and
; its return address. With a 22-bit one (ATmega2560), each call and each return
; takes a cycle more, and each return address a byte more. Any macro that
; computes also clobbers SREG.

.include "common/abi.inc"
.include "common/pointers.inc"
.include "common/words64.inc"
.include "keccak/probes.inc"
.include "keccak/state.inc"

; Registers go by number, so that macros can count through a group of them.
; Every step keeps these, and r1 = 0:
.set ROUND, 27                          ; 0 ... 23
.set STATE, 28                          ; Y; a step that moves it moves it back


; ---- Rows -------------------------------------------------------------------

; The five registers from `row` = the row at Y. 10 cycles.
.macro LOAD_ROW row
    .irp column, 0, 1, 2, 3, 4
    ldd  \row + \column, Y + LANE_BYTES * \column
    .endr
.endm

; The row at Y = the five registers from `row`. 10 cycles.
.macro STORE_ROW row
    .irp column, 0, 1, 2, 3, 4
    std  Y + LANE_BYTES * \column, \row + \column
    .endr
.endm

; Row `to` ^= row `from`. 5 cycles.
.macro XOR_ROW to, from
    .irp column, 0, 1, 2, 3, 4
    eor  \to + \column, \from + \column
    .endr
.endm


; ---- The permutation --------------------------------------------------------

; void keccak_f1600(uint8_t state[200]): 24 rounds. Section 3.3.
; In:  r25:r24 = the state, at any address.
; Out: the state, permuted. Clobbers r18-r27, Z.
; Always 124,781 cycles, 24 bytes of stack.
.global keccak_f1600
ROUTINE keccak_f1600
    PUSH_CALL_SAVED
    movw STATE, r24
    clr  ROUND
.Lnext_round:
    PROBE keccak-round
    PROBE_REGISTERS round, ROUND, 1
    PROBE_REGISTERS state, STATE, 2
    PROBE_MEMORY lanes, STATE, 0, STATE_BYTES
    rcall keccak_theta
    KECCAK_DID_STATE DID_THETA
    rcall keccak_rho_pi
    KECCAK_DID_STATE (DID_RHO + DID_PI)
    rcall keccak_chi
    KECCAK_DID_STATE DID_CHI
    rcall keccak_iota
    KECCAK_DID_STATE DID_IOTA
    inc  ROUND
    cpi  ROUND, ROUNDS
    brne .Lnext_round
    KECCAK_DID 0
    POP_CALL_SAVED
    ret
END_ROUTINE keccak_f1600


; ---- Theta ------------------------------------------------------------------

.set PARITY, 2                          ; r2-r6: byte k of C[0..4]
.set EFFECT, 12                         ; r12-r16: byte k - 1 of C, then byte k of D
.set ROW_A, 7                           ; r7-r11
.set ROW_B, 17                          ; r17-r21
.set ROW_C, 22                          ; r22-r26
.set BYTES_LEFT, 30                     ; of the lane; chi counts with it too

; Moves Y on to the next y, loads that row into `row` and adds it to PARITY.
; 17 cycles.
.macro SUM_NEXT_ROW row
    ADVANCE STATE, PLANE_BYTES
    LOAD_ROW \row
    XOR_ROW PARITY, \row
.endm

; Byte k of D[x] = C[x - 1] ^ (C[x + 1] <<< 1).
; In:  PARITY = byte k of C. EFFECT + x = byte k - 1 of C[x + 1].
; Out: EFFECT + x = byte k of D[x]. 4 cycles.
.macro COLUMN_EFFECT x
    lsl  EFFECT + \x                    ; carry = the bit that rotates into byte k
    mov  EFFECT + \x, PARITY + (\x + 1) % 5
    rol  EFFECT + \x
    eor  EFFECT + \x, PARITY + (\x + 4) % 5
.endm

; EFFECT + x = this byte of C[x + 1], for the next byte's COLUMN_EFFECT. 5 cycles.
.macro REMEMBER_PARITY
    .irp column, 0, 1, 2, 3, 4
    mov  EFFECT + \column, PARITY + (\column + 1) % 5
    .endr
.endm

; The row at Y = `row` ^ EFFECT. Clobbers `row`. 15 cycles.
.macro APPLY_EFFECT row
    XOR_ROW \row, EFFECT
    STORE_ROW \row
.endm

; Theta: each bit gains the parities of two neighbouring columns. Section 3.2.1.
;     C[x] = A[x, 0] ^ A[x, 1] ^ A[x, 2] ^ A[x, 3] ^ A[x, 4]
;     D[x] = C[x - 1] ^ (C[x + 1] <<< 1)
;     A[x, y] ^= D[x]
; Byte k of D needs only bytes k and k - 1 of C, so neither is ever held whole.
; In and out: the state at Y. Clobbers r2-r26, r30.
; Always 1,784 cycles, 2 bytes of stack.
ROUTINE keccak_theta
    ; The rotation wraps round: the byte before byte 0 is byte 7.
    ADVANCE STATE, 7
    LOAD_ROW PARITY
    SUM_NEXT_ROW ROW_A
    SUM_NEXT_ROW ROW_A
    SUM_NEXT_ROW ROW_A
    SUM_NEXT_ROW ROW_A
    ADVANCE STATE, -(4 * PLANE_BYTES + 7)

    ldi  BYTES_LEFT, LANE_BYTES
.Ltheta_next_byte:
    REMEMBER_PARITY

    ; Sum from y = 0 to y = 4. The last three rows stay in registers.
    LOAD_ROW PARITY
    SUM_NEXT_ROW ROW_A
    SUM_NEXT_ROW ROW_A
    SUM_NEXT_ROW ROW_B
    SUM_NEXT_ROW ROW_C

    COLUMN_EFFECT 0
    COLUMN_EFFECT 1
    COLUMN_EFFECT 2
    COLUMN_EFFECT 3
    COLUMN_EFFECT 4

    ; Add D on the way back.
    APPLY_EFFECT ROW_C                  ; y = 4
    ADVANCE STATE, -PLANE_BYTES
    APPLY_EFFECT ROW_B                  ; y = 3
    ADVANCE STATE, -PLANE_BYTES
    APPLY_EFFECT ROW_A                  ; y = 2
    ADVANCE STATE, -PLANE_BYTES
    LOAD_ROW ROW_A
    APPLY_EFFECT ROW_A                  ; y = 1
    ADVANCE STATE, -PLANE_BYTES
    LOAD_ROW ROW_A
    APPLY_EFFECT ROW_A                  ; y = 0

    ADVANCE STATE, 1
    dec  BYTES_LEFT
    breq .Ltheta_done                   ; the loop is too long for brne to span
    rjmp .Ltheta_next_byte
.Ltheta_done:
    ADVANCE STATE, -LANE_BYTES
    ret
END_ROUTINE keccak_theta


; ---- Rho and pi -------------------------------------------------------------

.set LANE, 2                            ; r2-r9: the lane on the move
.set FIRST_LANE, 10                     ; r10-r17: A[1, 0], until its place is free
.set HOLE, 30                           ; Z: the place that LANE will fill

; LANE >>>= 1. Unlike ROTATE_RIGHT_64, this spares r0. 10 cycles.
.macro ROTATE_LANE_RIGHT
    bst  LANE, 0                        ; T = the bit that wraps round
    .irp byte, 7, 6, 5, 4, 3, 2, 1, 0
    ror  LANE + \byte
    .endr
    bld  LANE + 7, 7
.endm

; The lane at HOLE = LANE <<< offset. Clobbers LANE.
; Rotating by whole bytes is free: they are stored in another order. So round
; the offset to a multiple of 8, and only -3 ... 4 bits are left to rotate.
; 16 cycles; if any bits are left, 7 more plus 9 per bit left or 10 per bit right.
.macro STORE_ROTATED offset
    .set .Lwhole_bytes, (\offset + 3) / 8
    .set .Lbits, \offset - 8 * .Lwhole_bytes
    .irp count, 1, 2, 3, 4
    .if .Lbits == \count
    rcall keccak_rotate_left_\count
    .elseif .Lbits == -\count
    rcall keccak_rotate_right_\count
    .endif
    .endr
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
    std  Z + (\byte + .Lwhole_bytes) % 8, LANE + \byte
    .endr
.endm

; A[y, 2x + 3y] = A[x, y] <<< offset.
; In:  Y points at A[y, 2x + 3y], whose old value is no longer needed.
; Out: Y points at A[x, y], of which the same is now true.
; Clobbers LANE, HOLE. 19 cycles and STORE_ROTATED.
.macro MOVE_LANE x, y, offset
    .set .Lfrom, LANE_BYTES * \x + PLANE_BYTES * \y
    .set .Lto, LANE_BYTES * \y + PLANE_BYTES * ((2 * \x + 3 * \y) % 5)
    movw HOLE, STATE
    ADVANCE STATE, (.Lfrom - .Lto)
    LOAD_64 LANE, Y, 0
    STORE_ROTATED \offset
.endm

; Rho rotates each lane and pi moves it. Sections 3.2.2 and 3.2.3.
;     A'[y, 2x + 3y] = A[x, y] <<< offset[x, y]
; Pi fixes A[0, 0], whose offset is 0, and takes the other 24 lanes round one
; cycle. Lane t of that cycle, counting from A[1, 0], has the offset
; (t + 1)(t + 2) / 2 mod 64. Lifting lane 0 out leaves a hole, lane 23 fills it
; and leaves another, and so on backwards, as in a sliding puzzle.
; In and out: the state at Y. Clobbers r2-r17, Z.
; Always 1,490 cycles with the rotations, 4 bytes of stack.
ROUTINE keccak_rho_pi
    ADVANCE STATE, LANE_BYTES
    LOAD_64 FIRST_LANE, Y, 0

    ;         x  y  offset
    MOVE_LANE 1, 1, 44                  ; t = 23
    MOVE_LANE 4, 1, 20                  ; t = 22
    MOVE_LANE 2, 4, 61                  ; t = 21
    MOVE_LANE 4, 2, 39                  ; t = 20
    MOVE_LANE 0, 4, 18                  ; t = 19
    MOVE_LANE 2, 0, 62                  ; t = 18
    MOVE_LANE 2, 2, 43                  ; t = 17
    MOVE_LANE 3, 2, 25                  ; t = 16
    MOVE_LANE 4, 3, 8                   ; t = 15
    MOVE_LANE 3, 4, 56                  ; t = 14
    MOVE_LANE 0, 3, 41                  ; t = 13
    MOVE_LANE 4, 0, 27                  ; t = 12
    MOVE_LANE 4, 4, 14                  ; t = 11
    MOVE_LANE 1, 4, 2                   ; t = 10
    MOVE_LANE 3, 1, 55                  ; t = 9
    MOVE_LANE 1, 3, 45                  ; t = 8
    MOVE_LANE 0, 1, 36                  ; t = 7
    MOVE_LANE 3, 0, 28                  ; t = 6
    MOVE_LANE 3, 3, 21                  ; t = 5
    MOVE_LANE 2, 3, 15                  ; t = 4
    MOVE_LANE 1, 2, 10                  ; t = 3
    MOVE_LANE 2, 1, 6                   ; t = 2
    MOVE_LANE 0, 2, 3                   ; t = 1

    movw HOLE, STATE                    ; A[0, 2], where pi sends A[1, 0]
    COPY_64 LANE, FIRST_LANE
    STORE_ROTATED 1                     ; t = 0
    ADVANCE STATE, -(2 * PLANE_BYTES)
    ret
END_ROUTINE keccak_rho_pi

; LANE <<<= 1. 13 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_left_1
    ROTATE_LEFT_64 LANE, 1
    ret
END_ROUTINE keccak_rotate_left_1

; LANE <<<= 2. 22 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_left_2
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ret
END_ROUTINE keccak_rotate_left_2

; LANE <<<= 3. 31 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_left_3
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ret
END_ROUTINE keccak_rotate_left_3

; LANE <<<= 4. 40 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_left_4
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ROTATE_LEFT_64 LANE, 1
    ret
END_ROUTINE keccak_rotate_left_4

; LANE >>>= 1. 14 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_right_1
    ROTATE_LANE_RIGHT
    ret
END_ROUTINE keccak_rotate_right_1

; LANE >>>= 2. 24 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_right_2
    ROTATE_LANE_RIGHT
    ROTATE_LANE_RIGHT
    ret
END_ROUTINE keccak_rotate_right_2

; LANE >>>= 3. 34 cycles, 2 bytes of stack.
ROUTINE keccak_rotate_right_3
    ROTATE_LANE_RIGHT
    ROTATE_LANE_RIGHT
    ROTATE_LANE_RIGHT
    ret
END_ROUTINE keccak_rotate_right_3


; ---- Chi --------------------------------------------------------------------

.set OLD_ROW, 2                         ; r2-r6
.set NEW_ROW, 8                         ; r8-r12
.set PLANES_LEFT, 31

; NEW_ROW + x = A[x] ^ (~A[x + 1] & A[x + 2]), where A is OLD_ROW. 4 cycles.
.macro CHI_BYTE x
    mov  NEW_ROW + \x, OLD_ROW + (\x + 1) % 5
    com  NEW_ROW + \x
    and  NEW_ROW + \x, OLD_ROW + (\x + 2) % 5
    eor  NEW_ROW + \x, OLD_ROW + \x
.endm

; Chi, the only nonlinear step: a bit flips when the next two in its row are
; 0 and 1. Section 3.2.4.
;     A'[x, y] = A[x, y] ^ (~A[x + 1, y] & A[x + 2, y])
; In and out: the state at Y. Clobbers r2-r6, r8-r12, Z.
; Always 1,831 cycles, 2 bytes of stack.
ROUTINE keccak_chi
    ldi  PLANES_LEFT, 5
.Lchi_next_plane:
    ldi  BYTES_LEFT, LANE_BYTES
.Lchi_next_byte:
    LOAD_ROW OLD_ROW
    CHI_BYTE 0
    CHI_BYTE 1
    CHI_BYTE 2
    CHI_BYTE 3
    CHI_BYTE 4
    STORE_ROW NEW_ROW
    ADVANCE STATE, 1
    dec  BYTES_LEFT
    brne .Lchi_next_byte

    ADVANCE STATE, (PLANE_BYTES - LANE_BYTES)
    dec  PLANES_LEFT
    brne .Lchi_next_plane
    ADVANCE STATE, -(5 * PLANE_BYTES)
    ret
END_ROUTINE keccak_chi


; ---- Iota -------------------------------------------------------------------

.set NEXT_CONSTANT, 30                  ; Z: the next byte of RC[ROUND], in flash
.set CONSTANT_BYTE, 2
.set STATE_BYTE, 3

; Byte k of A[0, 0] ^= the flash byte at NEXT_CONSTANT, which moves on by one.
; Clobbers CONSTANT_BYTE, STATE_BYTE. 8 cycles.
.macro IOTA_BYTE k
    lpm  CONSTANT_BYTE, Z+
    ldd  STATE_BYTE, Y + \k
    eor  STATE_BYTE, CONSTANT_BYTE
    std  Y + \k, STATE_BYTE
.endm

; Iota, which makes each round differ from the others. Section 3.2.5.
;     A[0, 0] ^= RC[ROUND]
; In:  ROUND, and the state at Y.
; Out: the state at Y. Clobbers r2, r3, Z.
; Always 75 cycles, 2 bytes of stack.
ROUTINE keccak_iota
    mov  NEXT_CONSTANT, ROUND
    lsl  NEXT_CONSTANT
    lsl  NEXT_CONSTANT
    lsl  NEXT_CONSTANT                  ; 8 * ROUND <= 184 fits in a byte
    clr  NEXT_CONSTANT + 1
    subi NEXT_CONSTANT, lo8(-(keccak_round_constants))
    sbci NEXT_CONSTANT + 1, hi8(-(keccak_round_constants))
    IOTA_BYTE 0
    IOTA_BYTE 1
    IOTA_BYTE 2
    IOTA_BYTE 3
    IOTA_BYTE 4
    IOTA_BYTE 5
    IOTA_BYTE 6
    IOTA_BYTE 7
    ret
END_ROUTINE keccak_iota

; RC[0..23]. Bit 2^j - 1 of RC[i] is rc(j + 7i) of Algorithm 5, for j = 0 ... 6.
; lpm reaches the first 64 KiB of flash, and the linker puts .progmem at its start.
    .section .progmem.keccak_round_constants, "a", @progbits
    .type keccak_round_constants, @object
keccak_round_constants:
    .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808a
    .quad 0x8000000080008000, 0x000000000000808b, 0x0000000080000001
    .quad 0x8000000080008081, 0x8000000000008009, 0x000000000000008a
    .quad 0x0000000000000088, 0x0000000080008009, 0x000000008000000a
    .quad 0x000000008000808b, 0x800000000000008b, 0x8000000000008089
    .quad 0x8000000000008003, 0x8000000000008002, 0x8000000000000080
    .quad 0x000000000000800a, 0x800000008000000a, 0x8000000080008081
    .quad 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
    .size keccak_round_constants, . - keccak_round_constants
