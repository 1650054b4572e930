; The passes over whole numbers: making a product's bases, and starting and reducing
; a sum. arithmetic.h has the contracts. Throughout, λ² = λ + 1 (mod N).
;
; All follow the avr-gcc convention, and only counters steer their branches.

.include "common/abi.inc"
.include "threebears/fast/layout.inc"

.set count, 18
.set first, 19
.set rest, 20
.set kept_carry, 21

; Runs the macro `body` `times` times, 13 to a turn. The carry passes through.
.macro REPEAT times, body
    .if \times % 13
    .error "REPEAT needs a multiple of 13"
    .endif
    ldi  count, \times / 13
1:  .rept 13
    \body
    .endr
    dec  count
    breq 2f
    rjmp 1b
2:
.endm

; The bodies. Each reads at X, and at Y for a second number, and writes at Z.
.macro COPY_BYTE
    ld   r0, X+
    st   Z+, r0
.endm

.macro ADD_BYTE
    ld   r0, X+
    ld   rest, Y+
    adc  r0, rest
    st   Z+, r0
.endm

.macro SUBTRACT_BYTE
    ld   r0, X+
    ld   rest, Y+
    sbc  r0, rest
    st   Z+, r0
.endm

.macro RIPPLE_BYTE addend=rest
    ld   r0, X+
    adc  r0, \addend
    st   Z+, r0
.endm

.macro CARRY_THROUGH_BYTE
    ld   r0, X+
    adc  r0, r1
.endm

.macro DIFFER_BYTE
    ld   r0, X+
    ld   rest, Z+
    eor  r0, rest
    or   r24, r0
.endm

.macro CLEAR_BYTE
    st   Z+, r1
.endm

; Z = X + carry + a small number, whose low byte is `first` and all others `rest`.
.macro RIPPLE bytes
    RIPPLE_BYTE first
    .rept 12
    RIPPLE_BYTE
    .endr
    REPEAT (\bytes - 13), RIPPLE_BYTE
.endm

; Ends a wide element at Z: `top` and the carry make its carry byte, then come zeros.
.macro END_WIDE top
    adc  \top, r1
    st   Z+, \top
    .rept WIDE_BYTES - ELEMENT_BYTES - 1
    CLEAR_BYTE
    .endr
.endm

; void copy_bytes(uint8_t *out, const uint8_t *in, uint16_t bytes)
; 4.5 cycles a byte, where memcpy takes 8.
.global copy_bytes
ROUTINE copy_bytes
    movw ptr_z, r24
    movw ptr_x, r22
    movw r24, r20
    rjmp 2f
1:  .rept 8
    COPY_BYTE
    .endr
2:  sbiw r24, 8
    brcc 1b
    andi r24, 7
    breq 4f
3:  COPY_BYTE
    dec  r24
    brne 3b
4:  ret
END_ROUTINE copy_bytes

; uint8_t encoded_difference(const uint8_t a[390], const uint8_t b[390])
.global encoded_difference
ROUTINE encoded_difference
    movw ptr_x, r24
    movw ptr_z, r22
    clr  r24
    REPEAT ELEMENT_BYTES, DIFFER_BYTE
    ret
END_ROUTINE encoded_difference

; ---- Bases ----

; void wide_clarify(wide_element *out, const wide_element *a)
; out = a / λ = (aH − aL) + aL λ = aH + aL (λ − 1), which is from 0 to
; (2λ − 1) + (λ − 1)² = λ².
.global wide_clarify
ROUTINE wide_clarify
    push r28
    push r29
    movw ptr_z, r24
    movw ptr_y, r22
    POINT ptr_x, 22, HALF_BYTES
    clc
    REPEAT HALF_BYTES, SUBTRACT_BYTE
    ld   first, X                       ; a's carry byte, less the borrow: −1, 0 or 1
    sbc  first, r1
    sbc  rest, rest
    movw ptr_x, r22
    clc
    RIPPLE HALF_BYTES
    END_WIDE rest
    pop  r29
    pop  r28
    ret
END_ROUTINE wide_clarify

; void NAME(wide_element *out, const wide_element *a)
; out = a 256^bytes. What passes λ² comes back in at 1 and at λ. That part is below
; 2 * 256^130, far less than λ / 2, so out is below 2λ².
.macro SHIFT_ROUTINE name, bytes
.global \name
ROUTINE \name
    push r28
    push r29
    movw ptr_z, r24
    POINT ptr_x, 22, (ELEMENT_BYTES - \bytes)
    movw ptr_y, ptr_x
    REPEAT \bytes, COPY_BYTE
    ld   r24, X                         ; a's carry byte
    movw ptr_x, r22
    mov  first, r24
    sub  rest, rest
    RIPPLE (HALF_BYTES - \bytes)
    REPEAT \bytes, ADD_BYTE
    mov  first, r24
    clr  rest
    RIPPLE (HALF_BYTES - \bytes)
    END_WIDE rest
    pop  r29
    pop  r28
    ret
END_ROUTINE \name
.endm

SHIFT_ROUTINE wide_shift_65_bytes, 65
SHIFT_ROUTINE wide_shift_130_bytes, 130

; ---- Sums ----

; Products may be negative, so a sum starts from 2^BIAS_BIT N, which is about λ³ / 8. A table
; entry is at most four bases, below 8λ² in size, and the rows' weights x^k add up to less than
; λ / 1023. So eight products and eight elements are below λ³ / 15 in size, and the sum stays
; in [0, λ³ / 4).
.set BIAS_BIT, 8 * HALF_BYTES - 3

; The cleared block that holds bit number `bit` = sign * 2^bit. In: r25:r24 = the sum.
.macro SET_POWER bit, sign
    .set .Lbyte, (\bit / 8) % BLOCK_BYTES
    POINT ptr_z, 24, (BLOCK_STRIDE * (\bit / 8 / BLOCK_BYTES) + .Lbyte)
    ldi  rest, lo8(\sign * (1 << (\bit % 8)))
    st   Z+, rest
    .if \sign < 0
    ser  rest
    .rept BLOCK_STRIDE - 1 - .Lbyte
    st   Z+, rest
    .endr
    .endif
.endm

; void sum_clear(product_sum *sum)
.global sum_clear
ROUTINE sum_clear
    movw ptr_z, r24
    ldi  count, SUM_BLOCKS
1:  .rept BLOCK_STRIDE
    CLEAR_BYTE
    .endr
    dec  count
    brne 1b
    SET_POWER BIAS_BIT, -1
    SET_POWER (BIAS_BIT + 8 * HALF_BYTES), -1
    SET_POWER (BIAS_BIT + 8 * ELEMENT_BYTES), 1
    ret
END_ROUTINE sum_clear

; void sum_add(product_sum *sum, const wide_element *a)
.global sum_add
ROUTINE sum_add
    movw ptr_z, r24
    movw ptr_x, r22
    ldi  count, WIDE_BYTES / BLOCK_BYTES
1:  clc
    .rept BLOCK_BYTES
    ld   rest, Z
    RIPPLE_BYTE
    .endr
    .rept 2
    ld   r0, Z
    adc  r0, r1
    st   Z+, r0
    .endr
    dec  count
    breq 2f
    rjmp 1b
2:  ret
END_ROUTINE sum_add

; Passes each block's overflow on to the next, and closes the gaps.
; In:  r23:r22 = the sum. Out: there, its value as an ordinary integer.
.macro PASS_OVERFLOWS
    movw ptr_x, r22
    movw ptr_z, r22
    clr  first
    clr  kept_carry                     ; the overflow is kept_carry:first
    ldi  count, SUM_BLOCKS
1:  mov  rest, kept_carry
    lsl  rest
    sbc  rest, rest                     ; its sign, for the bytes above it
    clc
    RIPPLE_BYTE first
    RIPPLE_BYTE kept_carry
    .rept BLOCK_BYTES - 2
    RIPPLE_BYTE
    .endr
    ld   first, X+
    adc  first, rest
    ld   kept_carry, X+
    adc  kept_carry, rest
    dec  count
    breq 2f
    rjmp 1b
2:
.endm

; void sum_reduce(uint8_t out[390], product_sum *sum)
.global sum_reduce
ROUTINE sum_reduce
    push r28
    push r29
    PASS_OVERFLOWS

    ; The sum is z0 + z1 λ + z2 λ², with z2 < λ / 4. Then y = (z0 + z2) + (z1 + z2) λ is
    ; below 1.25 (λ + λ²) < 2N.
    movw ptr_x, r22
    movw ptr_z, r22
    clr  kept_carry
    .rept 2
    POINT ptr_y, 22, ELEMENT_BYTES
    lsr  kept_carry
    REPEAT HALF_BYTES, ADD_BYTE
    rol  kept_carry
    .endr

    ; y >= N exactly when y + λ + 1 reaches λ².
    movw ptr_x, r22
    clc
    .rept 2
    ld   r0, X+
    ldi  first, 1
    adc  r0, first
    .rept 12
    CARRY_THROUGH_BYTE
    .endr
    REPEAT (HALF_BYTES - 13), CARRY_THROUGH_BYTE
    .endr
    mov  first, kept_carry
    adc  first, r1

    ; If so, subtract N: add λ + 1 and drop λ².
    movw ptr_x, r22
    movw ptr_z, r24
    sub  rest, rest
    RIPPLE HALF_BYTES
    RIPPLE HALF_BYTES
    pop  r29
    pop  r28
    ret
END_ROUTINE sum_reduce
