; Arithmetic modulo p = 2^255 - 19. field.h has the contracts.
;
; Folding a carry out of the top back into the bottom would take a second pass. So each
; routine starts at the top: the highest bytes give a q that is at most the true number of
; 2^255s. Taking q p away clears those bits and adds 19 q at the bottom, in the only pass.

.include "x25519/product.inc"

.global field_multiply
ROUTINE field_multiply
    REDUCED_PRODUCT multiply_32
END_ROUTINE field_multiply

; From the C arguments: Z = out, X = a, Y = b. Saves the caller's Y, and clears zero.
.macro ENTER_PASS
    push ptr_y
    push ptr_y + 1
    movw ptr_z, 24
    movw ptr_x, 22
    movw ptr_y, 20
    clr  zero
.endm

.macro LEAVE_PASS
    pop  ptr_y + 1
    pop  ptr_y
    clr  r1
    ret
.endm

; ---- a + factor * b ----

.set factor, 18
.set carry, 19
.set upper, 20                  ; r21:r20  the product of a pair's high byte
.set fold, 22                   ; r23:r22  19 q
.set loaded, 24

; upper[1]:r1:r0 = carry + the pair of a at X + factor * the pair of b at Y + `at`. 19 cycles.
.macro MULTIPLY_AND_ADD_PAIR at
    ldd  loaded, Y + \at + 1
    mul  loaded, factor
    movw upper, r0
    ldd  loaded, Y + \at
    mul  loaded, factor
    add  r0, carry
    adc  r1, upper
    adc  upper + 1, zero
    ld   loaded, X+
    add  r0, loaded
    ld   loaded, X+
    adc  r1, loaded
    adc  upper + 1, zero
.endm

; With factor <= 254, a pair of a + factor * b is at most 255 * 65535. The top pair over 2^15
; is q, so q < 510. The carry into the lowest pair is 19 q, and into any other a byte.
.macro NEXT_PAIR
    MULTIPLY_AND_ADD_PAIR (2 * byte)
    .if byte == 0               ; 255 * 65535 + 19 * 510 < 2^24
    add  r1, fold + 1
    adc  upper + 1, zero
    .endif
    st   Z+, r0
    st   Z+, r1
    mov  carry, upper + 1
.endm

.global field_add_multiple
ROUTINE field_add_multiple
    ENTER_PASS
    clr  carry
    adiw ptr_x, FIELD_BYTES - 2
    MULTIPLY_AND_ADD_PAIR (FIELD_BYTES - 2)
    sbiw ptr_x, FIELD_BYTES
    lsl  r1                     ; q is upper[1] and then this bit
    SAVE_CARRY carry
    lsr  r1
    STORE 0, 2, Z, (FIELD_BYTES - 2)
    andi carry, 19
    ldi  loaded, 2 * 19
    mul  loaded, upper + 1
    movw fold, r0
    add  carry, fold
    adc  fold + 1, zero

    EACH_BYTE 0, (FIELD_BYTES / 2 - 1), NEXT_PAIR
    LOAD 0, 2, Z, 0
    add  r0, carry
    adc  r1, zero               ; the top pair was below 2^15, so nothing carries out
    STORE 0, 2, Z+
    LEAVE_PASS
END_ROUTINE field_add_multiple

; ---- a + b and a - b ----

.set word, 18                   ; r21:r18
.set carry_b, 22                ; the carries of the chain with b,
.set carry_fold, 23             ; and of the one with 19 q
.set highest, 24                ; the top byte of the result, until the carries reach it
.set extension, 1               ; the sign of q

; The next `bytes` bytes of a +- b + 19 q. The first word finds 19 q in carry_fold.
.macro NEXT_WORD opcode, bytes, first=0
    LOAD word, \bytes, X+
    .if \first
    add  word, carry_fold
    EACH_BYTE 1, (\bytes - 1), adc word + byte, extension
    SAVE_CARRY carry_fold
    .else
    RESTORE_CARRY carry_fold
    EACH_BYTE 0, \bytes, adc word + byte, extension
    SAVE_CARRY carry_fold
    RESTORE_CARRY carry_b
    .endif
    CHAIN \opcode, word, \bytes, Y+, fresh=\first
    SAVE_CARRY carry_b
    STORE word, \bytes, Z+
.endm

; `margin` is the most that the lower bytes can borrow from the top one: 1 for a - b, and
; 1 more for a negative 19 q. The top bytes' sum or difference, less the margin, is from -257 to
; 510, and q is that over 128. What is left of it is from `margin` to 127 + `margin`, and the two
; chains carry into it or borrow at most 2, so it ends in [0, 130].
.macro SUM_ROUTINE name, opcode, margin
.global \name
ROUTINE \name
    ENTER_PASS
    adiw ptr_x, FIELD_BYTES - 1
    ld   highest, X
    sbiw ptr_x, FIELD_BYTES - 1
    ldd  r0, Y + FIELD_BYTES - 1
    clr  word                   ; word:highest = the two top bytes' sum or difference
    LINK \opcode, 1, highest, r0
    \opcode word, zero
    subi highest, \margin
    sbci word, 0
    lsl  highest
    rol  word                   ; q, from -3 to 3
    lsr  highest
    subi highest, -\margin
    ldi  carry_fold, 19
    mul  word, carry_fold
    mov  carry_fold, r0
    SIGN_OF extension, word

    NEXT_WORD \opcode, 4, first=1
    .rept 6
    NEXT_WORD \opcode, 4
    .endr
    NEXT_WORD \opcode, 3
    RESTORE_CARRY carry_fold
    adc  highest, extension
    RESTORE_CARRY carry_b
    \opcode highest, zero
    st   Z, highest
    LEAVE_PASS
END_ROUTINE \name
.endm

SUM_ROUTINE field_add, adc, 0
SUM_ROUTINE field_subtract, sbc, 2
