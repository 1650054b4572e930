@ Arithmetic modulo q = 3329 on packed words. A packed word holds two coefficients,
@ one in each signed 16-bit half, and the DSP instructions work on both.

#include "m4/routine.inc"

.set FIELD_Q, 3329
.set Q_INVERSE_32, 0x6ba8f301           @ 1 / q modulo 2^32
.set POLY_WORDS, 128

modulus  .req r11                       @ q
rounding .req r12                       @ 8 q

.macro LOAD_MODULUS
    movw modulus, #FIELD_Q
    movw rounding, #(8 * FIELD_Q)
.endm

@ Plantard's multiplication by a constant c.
@
@ c is stored as the fraction c / q, in units of 2^-32. Times a, the whole part falls off
@ the top of the word, and the fraction (a c mod q) / q is left. Times q, its top 16 bits
@ give a c mod q. Those bits were rounded down, which adding 8 q more than makes up for.
@ The result's magnitude is at most 1665, for any a.
.macro FRACTION_OF name, c
    .set \name, ((((\c) << 32) + FIELD_Q / 2) / FIELD_Q) & 0xffffffff
.endm

@ to = word * c mod q, in both halves. `word` is overwritten, and `spare` may be `to`.
.macro TIMES_FRACTION to, word, fraction, spare
    smulwb \spare, \fraction, \word     @ bits 16 and up of fraction * the bottom half
    smulwt \word, \fraction, \word      @ the same for the top half
    smlabb \spare, \spare, modulus, rounding
    smlabb \word, \word, modulus, rounding
    pkhtb  \to, \word, \spare, asr #16  @ packs the two top halves
.endm

@ Emits the fraction of 17^exponent, where the exponent is the 7 bits of i reversed,
@ times `scale`, plus `offset`.
.macro ROOT_FRACTION i, scale=1, offset=0
    .set .Lexponent, 0
    .irp bit, 0, 1, 2, 3, 4, 5, 6
    .set .Lexponent, 2 * .Lexponent + (((\i) >> \bit) & 1)
    .endr
    .set .Lexponent, \scale * .Lexponent + \offset
    .set .Lroot, 1
    .irp bit, 7, 6, 5, 4, 3, 2, 1, 0
    .set .Lroot, (.Lroot * .Lroot * (1 + 16 * ((.Lexponent >> \bit) & 1))) % FIELD_Q
    .endr
    FRACTION_OF .Lfraction, .Lroot
    .word .Lfraction
.endm
