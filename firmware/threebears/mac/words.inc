; The linear steps of hs.s: copying, adding and subtracting numbers of many words.
; They are Karatsuba's overhead. AVR paper, Section 3.4.
;
; [X] and [Z] are the numbers of count >= 1 words at X and Z. A routine leaves the
; pointers that it uses just past the end, clobbers r0, count and SREG, and keeps Y.
; The loops count with DEC, which spares the carry flag, so one carry runs through a
; whole number and out to the caller. Costs include the return.

.set mask, tmp                  ; r20: 0 or all ones
.set addend, tmp                ; r20: a byte to add
.set sign, tmp                  ; r20: 1 for negative, else 0

; Calls `routine` with count = words. The carry flag passes through. 5 cycles.
.macro CALL_ON_WORDS routine, words
    ldi  count, \words
    call \routine
.endm

; The byte at Z += byte + carry, and Z moves up. 5 cycles.
.macro ADD_WITH_CARRY byte
    ld   r0, Z
    adc  r0, \byte
    st   Z+, r0
.endm

; The same for the next `bytes` bytes at X. Clobbers tmp. 7 cycles a byte.
.macro ADD_BYTES bytes
    .rept \bytes
    ld   tmp, X+
    ADD_WITH_CARRY tmp
    .endr
.endm

; [Z] = [X]. They may overlap if Z is the lower. 19 cycles a word, and 3.
ROUTINE copy_words
1:  .rept 4
    ld   r0, X+
    st   Z+, r0
    .endr
    dec  count
    brne 1b
    ret
END_ROUTINE copy_words

; [Z] += [X]. Out: the carry flag. Clobbers tmp. 31 cycles a word, and 4.
ROUTINE add_words
    clc
1:  ADD_BYTES 4
    dec  count
    brne 1b
    ret
END_ROUTINE add_words

; A half at Z += the 1560 bits at X, which end one byte short of a word. Sets count
; itself, and clobbers tmp. 1,527 cycles.
ROUTINE add_195_bytes
    CALL_ON_WORDS add_words, (HALF_WORDS - 1)
    ADD_BYTES 3
    ADD_WITH_CARRY zero         ; into the top byte
    ret
END_ROUTINE add_195_bytes

; [Z] += addend + the carry flag, through every word whatever the carries.
; Out: the carry flag. Clobbers addend. 24 cycles a word, and 3.
ROUTINE add_carry_to_words
1:  ADD_WITH_CARRY addend
    clr  addend                 ; spares the carry flag
    .rept 3
    ADD_WITH_CARRY zero
    .endr
    dec  count
    brne 1b
    ret
END_ROUTINE add_carry_to_words

; [Z] = -[Z] if mask is all ones, and stays if it is 0: (x xor mask) - mask is both.
; Out: carry flag = 1 if the result is below 0. Keeps mask. 27 cycles a word, and 4.
ROUTINE negate_words_if
    clc
1:  .rept 4
    ld   r0, Z
    eor  r0, mask
    sbc  r0, mask
    st   Z+, r0
    .endr
    dec  count
    brne 1b
    ret
END_ROUTINE negate_words_if

.set length, p                  ; r12: count, as it was passed
.set start, p + 2               ; r15:r14: Z, as it was passed
.set frame, q                   ; r17:r16: the caller's Y

; [Z] = |L - H|, for the number of 2 to 127 words at X. Algorithm 2, lines 2-5.
; L is its first floor(count / 2) words. H is the rest, and as long as the result.
; Out: sign = 1 if L < H, else 0. Clobbers X, p, q and tmp.
; About 58 cycles a word of the result.
ROUTINE absolute_difference
    mov  length, count
    movw start, ptr_z
    movw frame, ptr_y
    lsr  count                  ; words in L
    mov  tmp, count
    lsl  tmp
    lsl  tmp
    movw ptr_y, ptr_x
    ADVANCE_BY ptr_y, tmp       ; Y = H

    clc
1:  .rept 4
    ld   r0, X+
    ld   tmp, Y+
    sbc  r0, tmp
    st   Z+, r0
    .endr
    dec  count
    brne 1b

    sbrs length, 0              ; the borrow is live
    rjmp 2f
    .rept 4                     ; an odd length: L has 0 where H has its last word
    clr  r0
    ld   tmp, Y+
    sbc  r0, tmp
    st   Z+, r0
    .endr

2:  sbc  mask, mask             ; a borrow out of the top means L < H
    movw ptr_y, frame
    movw ptr_z, start
    mov  count, length
    inc  count
    lsr  count                  ; words in H
    call negate_words_if
    andi sign, 1                ; from the mask, in the same register
    ret
END_ROUTINE absolute_difference
