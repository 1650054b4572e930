@ The NTT and its inverse on a Cortex-M4. ml-kem/kernels.h has the contract.
@
@ The NTT has seven layers of butterflies, between coefficients 128, 64, ... 2 apart.
@ Neighbours always meet the same root, so one packed butterfly does the work of two.
@ Eight words fit in registers, and go through two or three layers before they are
@ stored. So three passes over the polynomial do all seven.

#include "m4/field.inc"

at    .req r0                           @ r1 to r8 hold the eight words
spare .req r9
root  .req r10
roots .req lr

@ (a, b) = (a + root b, a - root b). Each layer adds at most 1665 to a magnitude.
.macro PACKED_BUTTERFLY a, b
    TIMES_FRACTION spare, \b, root, spare
    ssub16 \b, \a, spare
    sadd16 \a, \a, spare
.endm

@ (a, b) = (a + b, root (b - a)). The sum may double, and the product is at most 1665.
.macro INVERSE_PACKED_BUTTERFLY a, b
    ssub16 spare, \b, \a
    sadd16 \a, \a, \b
    TIMES_FRACTION \b, spare, root, \b
.endm

@ Takes the root at `offset` in the table, and does a butterfly on each pair of registers.
.macro WITH_ROOT offset, butterfly, a, b, c, d, e, f, g, h
    ldr  root, [roots, #\offset]
    \butterfly \a, \b
    .ifnb \c
    \butterfly \c, \d
    .endif
    .ifnb \e
    \butterfly \e, \f
    \butterfly \g, \h
    .endif
.endm

.macro REDUCE_WORDS a, b
    FRACTION_OF one, 1
    ldr  root, =one
    TIMES_FRACTION \a, \a, root, spare
    TIMES_FRACTION \b, \b, root, spare
.endm

@ Every register is taken, so a loop keeps the address at which it ends on the stack.
.macro LOOP_OVER bytes, slot
    add  spare, at, #\bytes
    str  spare, [sp, #\slot]
.endm

.macro UNTIL_END_FROM label, slot
    ldr  spare, [sp, #\slot]
    cmp  at, spare
    bne  \label
.endm

@ Two layers within each block of 4 * `quarter` bytes. A turn takes two words from each quarter.
.macro TWO_LAYERS quarter, inverse
    LOOP_OVER 4*POLY_WORDS, 0
1:  LOOP_OVER \quarter, 4
2:  ldrd r1, r2, [at]
    ldrd r3, r4, [at, #\quarter]
    ldrd r5, r6, [at, #(2 * \quarter)]
    ldrd r7, r8, [at, #(3 * \quarter)]
    .if \inverse
    WITH_ROOT 8, INVERSE_PACKED_BUTTERFLY, r1, r3, r2, r4
    WITH_ROOT 4, INVERSE_PACKED_BUTTERFLY, r5, r7, r6, r8
    WITH_ROOT 0, INVERSE_PACKED_BUTTERFLY, r1, r5, r2, r6, r3, r7, r4, r8
    .if 4 * \quarter < 4 * POLY_WORDS
    REDUCE_WORDS r1, r2                 @ from 26,640. The rest are at most 3,330.
    .endif
    .else
    WITH_ROOT 0, PACKED_BUTTERFLY, r1, r5, r2, r6, r3, r7, r4, r8
    WITH_ROOT 4, PACKED_BUTTERFLY, r1, r3, r2, r4
    WITH_ROOT 8, PACKED_BUTTERFLY, r5, r7, r6, r8
    .endif
    strd r3, r4, [at, #\quarter]
    strd r5, r6, [at, #(2 * \quarter)]
    strd r7, r8, [at, #(3 * \quarter)]
    stm  at!, {r1, r2}
    UNTIL_END_FROM 2b, 4
    add  at, #(3 * \quarter)
    add  roots, #(12 - 24 * \inverse)
    UNTIL_END_FROM 1b, 0
    sub  at, #(4 * POLY_WORDS)
.endm

@ void mlkem_ntt(poly *f)
THUMB_ROUTINE mlkem_ntt
    push {r0, r1, r4-r11, lr}           @ r0 and r1 make room for the loops' two ends
    LOAD_MODULUS
    ldr  roots, =roots_of_first_pass
    TWO_LAYERS quarter=128, inverse=0
    TWO_LAYERS quarter=32, inverse=0

1:  ldm  at, {r1-r8}
    WITH_ROOT 0, PACKED_BUTTERFLY, r1, r5, r2, r6, r3, r7, r4, r8
    WITH_ROOT 4, PACKED_BUTTERFLY, r1, r3, r2, r4
    WITH_ROOT 8, PACKED_BUTTERFLY, r5, r7, r6, r8
    WITH_ROOT 12, PACKED_BUTTERFLY, r1, r2
    WITH_ROOT 16, PACKED_BUTTERFLY, r3, r4
    WITH_ROOT 20, PACKED_BUTTERFLY, r5, r6
    WITH_ROOT 24, PACKED_BUTTERFLY, r7, r8
    stm  at!, {r1-r8}
    add  roots, #28
    UNTIL_END_FROM 1b, 0
    pop  {r0, r1, r4-r11, pc}
END_THUMB_ROUTINE mlkem_ntt

@ void mlkem_inverse_ntt(poly *f). It reads the same table from its end.
THUMB_ROUTINE mlkem_inverse_ntt
    push {r0, r1, r4-r11, lr}
    LOAD_MODULUS
    ldr  roots, =end_of_roots
    LOOP_OVER 4*POLY_WORDS, 0
1:  ldm  at, {r1-r8}
    sub  roots, #28
    WITH_ROOT 24, INVERSE_PACKED_BUTTERFLY, r1, r2
    WITH_ROOT 20, INVERSE_PACKED_BUTTERFLY, r3, r4
    WITH_ROOT 16, INVERSE_PACKED_BUTTERFLY, r5, r6
    WITH_ROOT 12, INVERSE_PACKED_BUTTERFLY, r7, r8
    WITH_ROOT 8, INVERSE_PACKED_BUTTERFLY, r1, r3, r2, r4
    WITH_ROOT 4, INVERSE_PACKED_BUTTERFLY, r5, r7, r6, r8
    REDUCE_WORDS r1, r5                 @ from 32,000, which one more sum would overflow
    WITH_ROOT 0, INVERSE_PACKED_BUTTERFLY, r1, r5, r2, r6, r3, r7, r4, r8
    stm  at!, {r1-r8}                   @ each is at most 6,660
    UNTIL_END_FROM 1b, 0

    sub  at, #(4 * POLY_WORDS)
    sub  roots, #12
    TWO_LAYERS quarter=32, inverse=1
    TWO_LAYERS quarter=128, inverse=1   @ leaves at most 13,320
    pop  {r0, r1, r4-r11, pc}
END_THUMB_ROUTINE mlkem_inverse_ntt

@ The roots of FIPS 203 form a tree, in which the two below number i are 2 i and 2 i + 1.
@ Each block of a pass has its own root, and then those of the layers below it.
.macro ROOT_TREES first, layers
    .set tree, \first
    .rept \first
    .set width, 1
    .rept \layers
    .set branch, 0
    .rept width
    ROOT_FRACTION tree*width+branch
    .set branch, branch + 1
    .endr
    .set width, 2 * width
    .endr
    .set tree, tree + 1
    .endr
.endm

.section .rodata.mlkem_roots, "a", %progbits
.balign 4
roots_of_first_pass:
    ROOT_TREES first=1, layers=2
    ROOT_TREES first=4, layers=2
    ROOT_TREES first=16, layers=3
end_of_roots:
