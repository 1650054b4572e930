; Multiplication in the NTT domain. FIPS 203, Algorithms 11 and 12. kernels.h has
; the contracts.
;
; There a polynomial is 128 pairs, and pair i is multiplied modulo X^2 - γ, with
; γ = 17^(2 BitRev7(i) + 1). One operand, a, is never stored as a polynomial: each
; pair goes from its 12-bit encoding, in a key or in the sponge, straight to the sum.

.include "common/abi.inc"
.include "ml-kem/field.inc"

; X points into the encoding of a, and Y into the sum.
.set pairs, 3                   ; done so far; takes the place of `nineteen`
.set a0, 4                      ; r5:r4
.set a1, 6                      ; r7:r6
.set b0, 8                      ; r9:r8; b1 is `operand`
.set next_gamma, 10             ; r11:r10, in flash
.set next_b, 12                 ; r13:r12
.set triples_left, 14
.set shared_byte, 15            ; the middle one of three, with a nibble of two values
.set decoded, 24                ; r25:r24, the latest value of a

; The columns of a sum of products, while `factor` and t are not in use.
.set middle, 20
.set low, 22
.set high, 24

; mlkem_sampling
.set progress_pairs, 0
.set progress_holding, 1
.set progress_held, 2

.section .progmem.mlkem_gammas, "a", @progbits
.type mlkem_gammas, @object
mlkem_gammas:
    .set .Lpair, 0
    .rept 128
    REVERSE_7_BITS .Lpair
    POWER_OF_17 (2 * reversed + 1)
    .set .Lpair, .Lpair + 1
    .endr
.size mlkem_gammas, . - mlkem_gammas

.macro ADD_BYTE_PRODUCT column, left, right
    mul  \left, \right
    add  \column, r0
    adc  \column + 1, r1
.endm

; The coefficient at Y + offset gains (a0 u + a1 v) / 2^16 (mod q), for u < q and
; v < 6900. High bytes are so small that only the low column can carry. The gain is
; at most 640 from the products and 1664 from the last step. 53 cycles.
.macro ADD_TWO_PRODUCTS offset, u, v
    mul  a0, \u + 1
    movw middle, r0
    ADD_BYTE_PRODUCT middle, (a0 + 1), \u
    ADD_BYTE_PRODUCT middle, a1, (\v + 1)
    ADD_BYTE_PRODUCT middle, (a1 + 1), \v
    mul  a0 + 1, \u + 1
    movw high, r0
    ADD_BYTE_PRODUCT high, (a1 + 1), (\v + 1)
    mul  a0, \u
    movw low, r0
    ADD_BYTE_PRODUCT low, a1, \v
    adc  middle + 1, zero

    ; A Montgomery step folds the low column into the middle one,
    add  middle, low + 1
    adc  middle + 1, zero
    mul  low, thirteen
    sub  middle, r0
    sbc  middle + 1, r1
    sbc  high + 1, zero

    ; and another folds that into the high one. It takes its byte as signed, which
    ; halves the gain; a negative byte leaves the carry set, to pay back its 256.
    add  high, middle + 1
    adc  high + 1, zero
    ldd  low, Y + \offset
    ldd  low + 1, Y + \offset + 1
    mulsu middle, thirteen
    adc  low, high
    adc  low + 1, high + 1
    sub  low, r0
    sbc  low + 1, r1
    std  Y + \offset, low
    std  Y + \offset + 1, low + 1
.endm

; Adds (a0 + a1 X)(b0 + b1 X) / 2^16 to the sum, and moves on to the next pair.
; Out: the N flag is set after the last pair. Keeps X and T. 162 cycles.
ROUTINE mlkem_multiply_pair
    movw ptr_z, next_b
    ld   b0, Z+
    ld   b0 + 1, Z+
    ld   operand, Z+
    ld   operand + 1, Z+
    movw next_b, ptr_z
    ADD_TWO_PRODUCTS 2, operand, b0         ; a0 b1 + a1 b0

    LOAD_FACTOR next_gamma
    movw next_gamma, ptr_z
    MULTIPLY_BY_FACTOR
    mov  operand, t_low
    mov  operand + 1, t_high
    ADD_CONSTANT operand, (operand + 1), Q  ; no longer negative
    ADD_TWO_PRODUCTS 0, b0, operand         ; a0 b0 + a1 b1 γ

    adiw ptr_y, 4
    inc  pairs
    ret
END_ROUTINE mlkem_multiply_pair

; Takes the three arguments that both products have, and starts at pair 0.
.macro BEGIN_PRODUCT
    PUSH_CALL_SAVED
    movw ptr_y, r24
    movw next_b, r22
    movw ptr_x, r20
    ldi  decoded, lo8(mlkem_gammas)
    ldi  decoded + 1, hi8(mlkem_gammas)
    movw next_gamma, decoded
    clr  zero
    clr  pairs
    ldi  thirteen, 13
.endm

.macro END_PRODUCT
    clr  r1
    POP_CALL_SAVED
    ret
.endm

; Three bytes hold two values of 12 bits.
.macro DECODE_FIRST
    ld   decoded, X+
    ld   shared_byte, X+
    ldi  decoded + 1, 0x0f
    and  decoded + 1, shared_byte
.endm

.macro DECODE_SECOND
    ldi  decoded, 0xf0
    and  decoded, shared_byte
    swap decoded
    ld   decoded + 1, X+
    swap decoded + 1
    eor  decoded, decoded + 1   ; both nibbles go in,
    andi decoded + 1, 0x0f
    eor  decoded, decoded + 1   ; and the low one comes out again
.endm

.global mlkem_add_packed_product
ROUTINE mlkem_add_packed_product
    BEGIN_PRODUCT
1:  DECODE_FIRST
    movw a0, decoded
    DECODE_SECOND
    movw a1, decoded
    call mlkem_multiply_pair
    brpl 1b
    END_PRODUCT
END_ROUTINE mlkem_add_packed_product

; Drops `decoded` if it is q or more. Otherwise it waits in a0, with T set, or completes
; a pair. These are the only branches on data, which comes from the public seed.
.macro OFFER_VALUE when_complete
    cpi  decoded, lo8(Q)
    cpc  decoded + 1, thirteen
    brsh .Lnext\@
    brts .Lpair\@
    movw a0, decoded
    set
    rjmp .Lnext\@
.Lpair\@:
    movw a1, decoded
    clt
    call mlkem_multiply_pair
    brmi \when_complete
.Lnext\@:
.endm

.global mlkem_add_sampled_product
ROUTINE mlkem_add_sampled_product
    BEGIN_PRODUCT
    push r18
    push r19
    movw ptr_z, r18
    ldd  pairs, Z + progress_pairs
    ldd  r0, Z + progress_holding
    bst  r0, 0
    ldd  a0, Z + progress_held
    ldd  a0 + 1, Z + progress_held + 1
    ldi  decoded, 4             ; bytes to a pair, in all three arrays
    mul  pairs, decoded
    .irp cursor, ptr_y, next_b, next_gamma
    add  \cursor, r0
    adc  \cursor + 1, r1
    .endr
    ldi  decoded, 168 / 3
    mov  triples_left, decoded

1:  DECODE_FIRST
    OFFER_VALUE 2f
    DECODE_SECOND
    OFFER_VALUE 2f
    dec  triples_left
    brne 1b

2:  pop  ptr_z + 1
    pop  ptr_z
    std  Z + progress_pairs, pairs
    bld  zero, 0
    std  Z + progress_holding, zero
    std  Z + progress_held, a0
    std  Z + progress_held + 1, a0 + 1
    END_PRODUCT
END_ROUTINE mlkem_add_sampled_product
