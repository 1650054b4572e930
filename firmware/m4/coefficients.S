@ What is done to each coefficient alone, on a Cortex-M4. ml-kem/kernels.h has the contract.

#include "m4/field.inc"

at       .req r0
fraction .req r1
spare    .req r10
left     .req lr                        @ turns of a loop

@ r1 = the fraction of the constant c whose mlkem_factor is in r1, as field.inc has it.
@ If s is 2^32 c mod q, that is (2^32 c - s) / q, which modulo 2^32 is -s / q.
.macro FRACTION_OF_FACTOR
    FRACTION_OF shifting, 65536%FIELD_Q
    ldr    r2, =shifting
    smulwt r1, r2, r1                   @ the factor's top half is 2^16 c
    smlabb r1, r1, modulus, rounding
    asr    r1, r1, #16
    ldr    r2, =(-Q_INVERSE_32 & 0xffffffff)
    mul    fraction, r1, r2
.endm

.macro FOR_EACH_WORD step
    mov  left, #(POLY_WORDS / 8)
1:  ldm  at, {r2-r9}
    .irp word, r2, r3, r4, r5, r6, r7, r8, r9
    \step \word
    .endr
    stm  at!, {r2-r9}
    subs left, #1
    bne  1b
.endm

@ A negative half carries when q is added, and SEL takes the sum for just those halves.
.macro SCALE_WORD word
    TIMES_FRACTION \word, \word, fraction, spare
    uadd16 spare, \word, modulus
    sel    \word, spare, \word
.endm

@ void mlkem_reduce(poly *f)
THUMB_ROUTINE mlkem_reduce
    ldr  r1, =((65536 % FIELD_Q) << 16)
    b    mlkem_scale
END_THUMB_ROUTINE mlkem_reduce

@ void mlkem_scale(poly *f, mlkem_factor c)
THUMB_ROUTINE mlkem_scale
    push {r4-r11, lr}
    LOAD_MODULUS
    FRACTION_OF_FACTOR
    movt modulus, #FIELD_Q              @ now in both halves
    FOR_EACH_WORD SCALE_WORD
    pop  {r4-r11, pc}
END_THUMB_ROUTINE mlkem_scale

@ Compression wants the whole part of x 2^d / q, which a multiplication throws away.
@ The fraction is off by under 2^-32, and x 2^d / q is never within 1 / 2q of a half.
.macro COMPRESS_WORD word
    smlawb spare, fraction, \word, rounding
    smlawt \word, fraction, \word, rounding
    pkhtb  \word, \word, spare, asr #16
.endm

@ 2^11 / q is over a half, so its fraction reads as negative, and too small by exactly 1.
.macro COMPRESS_WIDE_WORD word
    and    modulus, \word, fraction, asr #31
    COMPRESS_WORD \word
    sadd16 \word, \word, modulus
.endm

.macro COMPRESSION name, step
THUMB_ROUTINE \name
    push {r4-r11, lr}
    LOAD_MODULUS
    FRACTION_OF_FACTOR
    mov  rounding, #0x8000              @ a half
    FOR_EACH_WORD \step
    pop  {r4-r11, pc}
END_THUMB_ROUTINE \name
.endm

@ void NAME(poly *f, mlkem_factor power)
COMPRESSION mlkem_compress, COMPRESS_WORD
COMPRESSION mlkem_compress_wide, COMPRESS_WIDE_WORD
