; From random bytes to noise digits, and from digits to the two forms that a product
; takes. arithmetic.h has the contracts.
;
; All follow the avr-gcc convention, and only counters steer their branches.

.include "common/abi.inc"
.include "threebears/fast/layout.inc"

.set count, 18
.set random, 19
.set digit, 21

; digit += 1 for the `width` highest values of `random`, and −1 for the lowest.
.macro ADD_EXTREMES width
    cpi  random, \width
    sbci digit, 0
    cpi  random, 256 - \width
    sbci digit, -1
.endm

; void noise_digits(int8_t *digits, const uint8_t *random, uint8_t count)
.global noise_digits
ROUTINE noise_digits
    movw ptr_z, r24
    movw ptr_x, r22
1:  .rept 8
    ld   random, X+
    clr  digit
    .if BEARS_VARIANCE > 64
    ADD_EXTREMES 64
    lsl  random
    lsl  random
    ADD_EXTREMES (BEARS_VARIANCE - 64)
    .else
    ADD_EXTREMES BEARS_VARIANCE
    .endif
    st   Z+, digit
    .endr
    subi r20, 8
    breq 2f
    rjmp 1b
2:  ret
END_ROUTINE noise_digits

; digit *= RADIX
.macro TIMES_RADIX
    mov  r0, digit
    lsl  digit
    .if RADIX == 5
    lsl  digit
    .endif
    add  digit, r0
.endm

; void noise_to_windows(noise_windows *out, const int8_t digits[312])
; The order is that of a visit: phase 3 first, each from its highest group down.
.global noise_to_windows
ROUTINE noise_to_windows
    movw ptr_x, r24
    POINT ptr_z, 22, (ELEMENT_DIGITS - 1)
    ldi  r20, 4
1:  ldi  count, GROUPS
2:  ld   digit, Z
    .rept WINDOW - 1
    ADVANCE ptr_z, -ROWS
    TIMES_RADIX
    ld   r0, Z
    add  digit, r0
    .endr
    subi digit, -ZERO_ENTRY
    st   X+, digit
    ADVANCE ptr_z, ((WINDOW - 1) * ROWS - 4)
    dec  count
    brne 2b
    ADVANCE ptr_z, (ROWS - 1)
    dec  r20
    brne 1b
    ret
END_ROUTINE noise_to_windows

; void noise_to_wide(wide_element *out, const int8_t digits[312])
; Adds N = λ² − λ − 1, so that the result is positive: each half starts with a borrow.
.set borrow, 22                         ; 0 or −1, and −2 at the start of the high half
.global noise_to_wide
ROUTINE noise_to_wide
    movw ptr_z, r24
    movw ptr_x, r22
    ldi  r23, 4
    ldi  r20, 16
    ldi  r19, 64
    clr  borrow
    ldi  r24, 2
1:  dec  borrow
    ldi  count, ELEMENT_DIGITS / 8
    ; Each byte is digit * 4^phase + borrow, in [−129, 128]. It takes nine bits only
    ; in phase 3, whose sign then fills the group's fifth byte.
2:  ld   digit, X+
    add  digit, borrow
    .irp weight, r23, r20, r19
    st   Z+, digit
    lsl  digit
    sbc  borrow, borrow
    ld   digit, X+
    muls digit, \weight
    mov  digit, r0
    add  digit, borrow
    .endr
    st   Z+, digit
    adc  borrow, r1
    st   Z+, borrow
    dec  count
    brne 2b
    dec  r24
    brne 1b
    inc  borrow
    st   Z+, borrow
    clr  r1
    .rept WIDE_BYTES - ELEMENT_BYTES - 1
    st   Z+, r1
    .endr
    ret
END_ROUTINE noise_to_wide
