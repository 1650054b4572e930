@ Products of transformed polynomials on a Cortex-M4. ml-kem/kernels.h has the contract.
@ A packed word is exactly one pair a0 + a1 X, and pairs multiply modulo X^2 - gamma.

#include "m4/field.inc"

sum      .req r0
operand  .req r1
values   .req r2
gammas   .req r9
negated  .req r10                       @ -1 / q modulo 2^16

.macro LOAD_PRODUCT_CONSTANTS
    LOAD_MODULUS
    movw negated, #(-Q_INVERSE_32 & 0xffff)
    ldr  gammas, =gamma_fractions
.endm

@ The top half of `word` becomes word / 2^16 mod q. Montgomery's way: adding the right
@ multiple of q clears the bottom half.
.macro MONTGOMERY_TOP word, spare
    smulbb \spare, \word, negated
    smlabb \word, \spare, modulus, \word
.endm

@ total += a b / 2^16, which adds at most 2,081. Overwrites a, b and gamma.
.macro ADD_PAIR_PRODUCT total, a, b, gamma
    smulwt \gamma, \gamma, \b
    smlabb \gamma, \gamma, modulus, rounding
    pkhbt  \gamma, \b, \gamma           @ b0 and b1 gamma
    smuad  \gamma, \a, \gamma           @ a0 b0 + a1 b1 gamma
    smuadx \a, \a, \b                   @ a0 b1 + a1 b0
    MONTGOMERY_TOP \gamma, \b
    MONTGOMERY_TOP \a, \b
    pkhtb  \a, \a, \gamma, asr #16
    sadd16 \total, \total, \a
.endm

@ The same for the next two pairs, whose a are in r3 and r4.
.macro ADD_TWO_PAIRS
    ldm  operand!, {r5, r6}
    ldm  gammas!, {r7, r8}
    ldr  lr, [sum]
    ADD_PAIR_PRODUCT lr, r3, r5, r7
    ldr  r7, [sum, #4]
    ADD_PAIR_PRODUCT r7, r4, r6, r8
    strd lr, r7, [sum], #8
.endm

@ Two 12-bit values, from bit `first` of the word on, become its halves.
.macro SPREAD_TWELVES word, first
    ubfx r5, \word, #(\first + 12), #12
    ubfx \word, \word, #\first, #12
    orr  \word, \word, r5, lsl #16
.endm

@ void mlkem_add_packed_product(poly *sum, const poly *b, const uint8_t a[384])
THUMB_ROUTINE mlkem_add_packed_product
    add  r3, sum, #(4 * POLY_WORDS)
    push {r3-r11, lr}
    LOAD_PRODUCT_CONSTANTS
1:  .rept 2
    ldr  r4, [values, #2]               @ these overlap, so as not to read past the end
    ldr  r3, [values], #6
    SPREAD_TWELVES r3, 0
    SPREAD_TWELVES r4, 8
    ADD_TWO_PAIRS
    .endr
    ldr  r3, [sp]
    cmp  sum, r3
    bne  1b
    pop  {r3-r11, pc}
END_THUMB_ROUTINE mlkem_add_packed_product

@ mlkem_sampling
.set at_pairs, 0
.set at_holding, 1
.set at_held, 2

.set CANDIDATES, 112                    @ in a block
.set at_accepted, 4                     @ after the address at which the last loop ends
.set SAMPLING_FRAME, at_accepted + 2 * CANDIDATES + 4

.macro ACCEPT_IF_BELOW_Q word, first
    ubfx r6, \word, #\first, #12
    cmp  r6, modulus
    it   lo
    strhlo r6, [r7], #2
.endm

@ void mlkem_add_sampled_product(poly *sum, const poly *b, const uint8_t block[168],
@                                mlkem_sampling *progress)
THUMB_ROUTINE mlkem_add_sampled_product
    push {r4-r11, lr}
    sub  sp, #SAMPLING_FRAME
    LOAD_PRODUCT_CONSTANTS

    @ Gather the value that was held, and those of the block that are below q.
    ldrh r4, [r3, #at_held]
    strh r4, [sp, #at_accepted]
    ldrb r4, [r3, #at_holding]
    add  r7, sp, #at_accepted
    add  r7, r7, r4, lsl #1
    add  r8, values, #(CANDIDATES * 3 / 2)
1:  .rept 4
    ldr  r5, [values, #2]
    ldr  r4, [values], #6
    ACCEPT_IF_BELOW_Q r4, 0
    ACCEPT_IF_BELOW_Q r4, 12
    ACCEPT_IF_BELOW_Q r5, 8
    ACCEPT_IF_BELOW_Q r5, 20
    .endr
    cmp  values, r8
    bne  1b

    @ Hold an odd value for the next block, and take no more pairs than are missing.
    ldrh r4, [r7, #-2]
    strh r4, [r3, #at_held]
    add  values, sp, #at_accepted
    sub  r7, r7, values
    ubfx r4, r7, #1, #1
    strb r4, [r3, #at_holding]
    ldrb r4, [r3, #at_pairs]
    add  r5, r4, r7, lsr #2
    cmp  r5, #POLY_WORDS
    it   hi
    movhi r5, #POLY_WORDS
    strb r5, [r3, #at_pairs]
    add  sum, sum, r4, lsl #2
    add  operand, operand, r4, lsl #2
    add  gammas, gammas, r4, lsl #2

    sub  r5, r5, r4
    add  r6, values, r5, lsl #2
    str  r6, [sp]
    tst  r5, #1
    beq  3f
    ldr  r3, [values], #4               @ one pair alone, so that the rest go in twos
    ldr  r5, [operand], #4
    ldr  r7, [gammas], #4
    ldr  lr, [sum]
    ADD_PAIR_PRODUCT lr, r3, r5, r7
    str  lr, [sum], #4
    b    3f
2:  ldm  values!, {r3, r4}
    ADD_TWO_PAIRS
3:  ldr  r3, [sp]
    cmp  values, r3
    bne  2b
    add  sp, #SAMPLING_FRAME
    pop  {r4-r11, pc}
END_THUMB_ROUTINE mlkem_add_sampled_product

.section .rodata.mlkem_gammas, "a", %progbits
.balign 4
gamma_fractions:
    .set pair_number, 0
    .rept POLY_WORDS
    ROOT_FRACTION pair_number, scale=2, offset=1
    .set pair_number, pair_number + 1
    .endr
