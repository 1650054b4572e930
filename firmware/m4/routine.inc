@ The ARM calling convention, for routines written in assembly.
@
@ Arguments arrive in r0 to r3. A routine must keep r4 to r11. None of ours uses the
@ floating-point unit, which is off after a reset and which some Cortex-M4s lack.

.syntax unified
.thumb

@ Each routine has a section of its own, so that the linker can drop it.
.macro THUMB_ROUTINE name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
.endm

.macro END_THUMB_ROUTINE name
    .size \name, . - \name
    .ltorg                              @ the constants of its `ldr rN, =value`
.endm
