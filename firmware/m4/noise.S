@ Noise from hashed bytes on a Cortex-M4. ml-kem/kernels.h has the contract.
@
@ A coefficient is the count of ones in one group of bits, less that in the next. All the
@ groups of a word are counted at once. Eta is added to each difference while they share
@ a word, so that none borrows from its neighbour.

#include "m4/field.inc"

@ void mlkem_add_noise2(poly *f, const uint8_t bytes[128])
THUMB_ROUTINE mlkem_add_noise2
    push {r4-r8, lr}
    add  lr, r0, #(4 * POLY_WORDS)
    mov  r8, #0x00020002
1:  ldr  r2, [r1], #4
    and  r3, r2, #0xaaaaaaaa
    sub  r2, r2, r3, lsr #1             @ the ones in each two bits
    and  r3, r2, #0xcccccccc
    and  r2, r2, #0x33333333
    add  r2, r2, #0x22222222
    sub  r2, r2, r3, lsr #2             @ eight coefficients, each plus 2
    ldm  r0, {r4-r7}
    .set first_bit, 0
    .irp word, r4, r5, r6, r7
    ubfx r3, r2, #first_bit, #8
    orr  r3, r3, r3, lsl #12
    and  r3, r3, #0x000f000f
    sadd16 \word, \word, r3
    ssub16 \word, \word, r8
    .set first_bit, first_bit + 8
    .endr
    stm  r0!, {r4-r7}
    cmp  r0, lr
    bne  1b
    pop  {r4-r8, pc}
END_THUMB_ROUTINE mlkem_add_noise2

@ void mlkem_expand_noise3(poly *f)
@ Three bytes are read as the top of a word, so as not to read past the end.
THUMB_ROUTINE mlkem_expand_noise3
    push {r4-r8, lr}
    add  lr, r0, #(4 * POLY_WORDS)
    sub  r1, lr, #(192 + 1)
    ldr  r5, =0x24924900                @ the lowest bit of each three
    ldr  r6, =0x1c71c700                @ the lower three bits of each six
    ldr  r7, =0x0c30c300                @ 3 in each six
    mov  r8, #0x00030003
1:  .rept 2
    ldr  r2, [r1], #3
    and  r3, r5, r2, lsr #1
    and  r4, r5, r2, lsr #2
    and  r2, r5, r2
    add  r2, r2, r3
    add  r2, r2, r4                     @ the ones in each three bits
    and  r3, r6, r2, lsr #3
    add  r2, r2, r7
    sub  r2, r2, r3                     @ four coefficients, each plus 3
    .set first_bit, 8
    .irp word, r3, r4
    ubfx \word, r2, #first_bit, #9
    orr  \word, \word, \word, lsl #10
    and  \word, \word, #0x00070007
    ssub16 \word, \word, r8
    .set first_bit, first_bit + 12
    .endr
    stm  r0!, {r3, r4}
    .endr
    cmp  r0, lr
    bne  1b
    pop  {r4-r8, pc}
END_THUMB_ROUTINE mlkem_expand_noise3
