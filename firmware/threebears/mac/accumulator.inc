; The 80-bit accumulators Z0, Z1 and Z2 of me.s. AVR paper, Section 3.3.
;
; Each has ten bytes in the frame, its `home`, and only one at a time fits in the
; registers. Between RPS loops that one is whole, in r11:r2, with `extra` as acc[9].
; An RPS loop has room for nine bytes, and nine are enough:
;   - Lines 8-10 work on bytes 0-8. They add at most 49 products below 2^65 to a
;     carry below 2^48, so the sum stays below 2^71 in size.
;   - Lines 16-18 multiply by 2^beta = 2^8. They work on bytes 1-9, which makes
;     that shift free.
;
; These macros need Y at the frame, and clobber no more than tmp, r0 and SREG.

; acc = `bytes` bytes of the frame, from `home` up. 2 cycles a byte.
.macro FETCH home, bytes=10
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    .if \n < \bytes
    ldd  acc + \n, Y + \home + \n
    .endif
    .endr
.endm

; The reverse of FETCH. 2 cycles a byte.
.macro PUT_BACK home, bytes=10
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    .if \n < \bytes
    std  Y + \home + \n, acc + \n
    .endif
    .endr
.endm

; home = 0. 20 cycles.
.macro CLEAR home
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    std  Y + \home + \n, zero
    .endr
.endm

; Widens a signed acc from nine bytes to ten. 3 cycles.
.macro EXTEND_SIGN
    mov  acc + 9, acc + 8
    lsl  acc + 9                ; carry = the sign
    sbc  acc + 9, acc + 9
.endm

; acc += home (mod 2^80). 30 cycles.
.macro ADD_ACCUMULATOR home
    ldd  r0, Y + \home
    add  acc, r0
    .irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9
    ldd  r0, Y + \home + \n
    adc  acc + \n, r0
    .endr
.endm

; acc -= home (mod 2^80). 30 cycles.
.macro SUBTRACT_ACCUMULATOR home
    ldd  r0, Y + \home
    sub  acc, r0
    .irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9
    ldd  r0, Y + \home + \n
    sbc  acc + \n, r0
    .endr
.endm

; acc += the unsigned number of `bytes` bytes at Z, which stays.
; 10 cycles, and 2 a byte.
.macro ADD_FROM_MEMORY bytes
    ld   r0, Z
    add  acc, r0
    .irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9
    .if \n < \bytes
    ldd  r0, Z + \n
    adc  acc + \n, r0
    .else
    adc  acc + \n, zero
    .endif
    .endr
.endm

; acc = floor(acc / 2^32), for an unsigned acc. 6 cycles.
.macro DROP_WORD_UNSIGNED
    movw acc, acc + 4
    movw acc + 2, acc + 6
    movw acc + 4, acc + 8
    clr  acc + 6
    clr  acc + 7
    movw acc + 8, acc + 6
.endm

; acc = floor(acc / 2^32), for a signed acc. 7 cycles.
.macro DROP_WORD_SIGNED
    movw acc, acc + 4
    movw acc + 2, acc + 6
    movw acc + 4, acc + 8
    lsl  acc + 9                ; carry = the sign
    sbc  acc + 6, acc + 6       ; which fills the vacated word
    mov  acc + 7, acc + 6
    movw acc + 8, acc + 6
.endm

; home = 2^8 * home + the byte at Z, for a home that fits nine bytes. 40 cycles.
.macro SHIFT_IN_BYTE home
    FETCH \home, 9
    PUT_BACK (\home + 1), 9
    ld   r0, Z
    std  Y + \home, r0
.endm
