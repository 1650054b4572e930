; SHA-512's compression function. FIPS 180-4, Section 6.4.2. sha512.h has the contract.
;
; The frame holds the schedule, last word first, and above it the working variables:
;
;     W79 ... W1 W0  a b c d e f g h
;
; A round puts the new a in place of the W that it has just used, and the new e in place of d.
; So the variables slide down the frame, and none is ever copied.
;
; A rotation by whole bytes is only a choice of registers. What is left is done a bit at a time,
; and the three rotations of each sigma share those steps.

.include "common/abi.inc"
.include "common/loops.inc"
.include "common/pointers.inc"
.include "common/words64.inc"

.set SHA512_ROUNDS, 80
.set FRAME_BYTES, 8 * (SHA512_ROUNDS + 8)

.set sum, 2                     ; r9:r2    three words, least significant byte first
.set input, 10                  ; r17:r10
.set sigma, 18                  ; r25:r18  also scratch, while it holds no sigma
.set count, 26

; ---- Words ----

; Step n of an addition. The carry is live between steps, which loads and logic leave alone.
.macro ADD_STEP n, to, from
    .if \n == 0
    add  \to, \from
    .else
    adc  \to, \from
    .endif
.endm

; sum += the word at `pointer` + offset. 24 cycles.
.macro ADD_STORED pointer, offset
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  r0, \pointer + \offset + \n
    ADD_STEP \n, (sum + \n), r0
    .endr
.endm

; sum += sigma, rotated right by `bytes` bytes. 8 cycles.
.macro ADD_SIGMA bytes
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ADD_STEP \n, (sum + \n), (sigma + (\n + \bytes) % 8)
    .endr
.endm

; to ^= input, rotated right by `bytes` bytes. 8 cycles.
.macro XOR_INPUT to, bytes
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    eor  \to + \n, input + (\n + \bytes) % 8
    .endr
.endm

; to ^= x >> (8 - bits), where input holds x rotated left by `bits`. Clobbers count + 1.
; That is a rotation by one byte, less the bits that come round to the top.
.macro XOR_SHIFTED to, bits
    .irp n, 0, 1, 2, 3, 4, 5, 6
    eor  \to + \n, input + \n + 1
    .endr
    ldi  count + 1, (1 << \bits) - 1
    and  count + 1, input
    eor  \to + 7, count + 1
.endm

; ---- The functions of Section 4.1.3. Each sigma takes x in input, and clobbers it. ----

; sum = ROTR 1 ^ ROTR 8 ^ SHR 7
.macro SET_SMALL_SIGMA_0
    COPY_64 sum, input
    ROTATE_RIGHT_64 sum, 1
    XOR_INPUT sum, 1
    ROTATE_LEFT_64 input, 1
    XOR_SHIFTED sum, 1
.endm

; sum += SHR 6 ^ ROTR 61 ^ ROTR 19, which are 8 - 2, 64 - 3 and 24 - 5 bits.
.macro ADD_SMALL_SIGMA_1
    ROTATE_LEFT_64 input, 2
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    mov  sigma + \n, input + (\n + 1) % 8
    .endr
    andi sigma + 7, 3
    ROTATE_LEFT_64 input, 1
    XOR_INPUT sigma, 0
    ROTATE_LEFT_64 input, 2
    XOR_INPUT sigma, 3
    ADD_SIGMA 0
.endm

; sum += ROTR 34 ^ ROTR 39 ^ ROTR 28, which are 32 + 2, 40 - 1 and 32 - 4 bits.
.macro ADD_BIG_SIGMA_0
    COPY_64 sigma, input
    ROTATE_RIGHT_64 sigma, 2
    ROTATE_LEFT_64 input, 1
    XOR_INPUT sigma, 1
    ROTATE_LEFT_64 input, 3
    XOR_INPUT sigma, 0
    ADD_SIGMA 4
.endm

; sum += ROTR 18 ^ ROTR 41 ^ ROTR 14, which are 16 + 2, 40 + 1 and 16 - 2 bits.
.macro ADD_BIG_SIGMA_1
    COPY_64 sigma, input
    ROTATE_RIGHT_64 sigma, 1
    XOR_INPUT sigma, 3
    ROTATE_RIGHT_64 sigma, 1
    ROTATE_LEFT_64 input, 2
    XOR_INPUT sigma, 0
    ADD_SIGMA 2
.endm

; sum = Ch(input, f, g) = g ^ (input & (f ^ g)), with f and g as offsets from Y. 56 cycles.
.macro SET_CHOICE f, g
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  sum + \n, Y + \f + \n
    ldd  r0, Y + \g + \n
    eor  sum + \n, r0
    and  sum + \n, input + \n
    eor  sum + \n, r0
    .endr
.endm

; sum += Maj(input, b, c) = input ^ ((input ^ b) & (input ^ c)). 72 cycles.
.macro ADD_MAJORITY b, c
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  sigma, Y + \b + \n
    ldd  r0, Y + \c + \n
    eor  sigma, input + \n
    eor  r0, input + \n
    and  sigma, r0
    eor  sigma, input + \n
    ADD_STEP \n, (sum + \n), sigma
    .endr
.endm

; ---- The steps ----

; Y moves down to the next word of the schedule, and makes it. Z follows 15 words above.
.macro SCHEDULE_WORD
    sbiw r28, 8
    sbiw r30, 8
    LOAD_64 input, Z, 0         ; W(t - 15)
    SET_SMALL_SIGMA_0
    ADD_STORED Z, 8             ; W(t - 16)
    ADD_STORED Y, 56            ; W(t - 7)
    LOAD_64 input, Y, 16        ; W(t - 2)
    ADD_SMALL_SIGMA_1
    STORE_64 sum, Y, 0
.endm

; In: Y at a, Z at this round's constant. Out: the same for the next round.
.macro SHA512_ROUND
    LOAD_64 input, Y, 32        ; e
    SET_CHOICE 40, 48
    ADD_BIG_SIGMA_1
    ADD_STORED Y, 56            ; h
    sbiw r28, 8                 ; from here W is at 0, a at 8, and so on
    ADD_STORED Y, 0
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    lpm  r0, Z+
    ADD_STEP \n, (sum + \n), r0
    .endr                       ; sum = T1

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  r0, Y + 32 + \n        ; d + T1 is the new e
    ADD_STEP \n, r0, (sum + \n)
    std  Y + 32 + \n, r0
    .endr

    LOAD_64 input, Y, 8         ; a
    ADD_MAJORITY 16, 24
    ADD_BIG_SIGMA_0
    STORE_64 sum, Y, 0          ; T1 + T2 is the new a
.endm

; In: r25:r24 = state, r23:r22 = block. Follows the C calling convention.
.global sha512_compress
ROUTINE sha512_compress
    PUSH_CALL_SAVED
    push r24
    push r25
    OPEN_FRAME FRAME_BYTES
    ADVANCE ptr_y, (1 + FRAME_BYTES)

    movw r30, r24
    adiw r30, 63
    adiw r30, 1
    ldi  count, 8
1:  .rept 8                     ; a to h, from the top down
    ld   r0, -Z
    st   -Y, r0
    .endr
    dec  count
    brne 1b

    movw r30, r22
    ldi  count, 16
2:  .rept 8                     ; storing downward also turns each big-endian word round
    ld   r0, Z+
    st   -Y, r0
    .endr
    dec  count
    brne 2b

    movw r30, r28
    subi r30, lo8(-8 * 15)
    sbci r31, hi8(-8 * 15)
    ldi  count, SHA512_ROUNDS - 16
3:  SCHEDULE_WORD
    REPEAT_FROM 3b

    ADVANCE ptr_y, (8 * SHA512_ROUNDS)
    ldi  r30, lo8(sha512_round_constants)
    ldi  r31, hi8(sha512_round_constants)
    ldi  count, SHA512_ROUNDS
4:  SHA512_ROUND
    REPEAT_FROM 4b

    movw r26, r28               ; X = the last a to h, at the bottom of the frame
    ADVANCE ptr_y, FRAME_BYTES
    ldd  r31, Y + 0             ; Z = state, as it was pushed
    ldd  r30, Y + 1
    ldi  r18, 8
5:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ld   r0, Z
    ld   r19, X+
    ADD_STEP \n, r0, r19
    st   Z+, r0
    .endr
    dec  r18
    brne 5b

    CLOSE_FRAME (FRAME_BYTES + 2)
    POP_CALL_SAVED
    ret
END_ROUTINE sha512_compress
