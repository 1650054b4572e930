@ The C library's copying and filling, for images that link no library. Each works a word
@ at a time, since a Cortex-M4 can load and store one at any address.

#include "m4/routine.inc"

@ void __aeabi_memcpy(void *to, const void *from, size_t bytes), which the compiler calls
@ for memcpy. It goes upward, so `to` may overlap `from` from below.
THUMB_ROUTINE __aeabi_memcpy
    b    2f
1:  .rept 4
    ldr  r3, [r1], #4
    str  r3, [r0], #4
    .endr
2:  subs r2, #16
    bhs  1b
    adds r2, #16
    b    4f
3:  ldrb r3, [r1], #1
    strb r3, [r0], #1
4:  subs r2, #1
    bhs  3b
    bx   lr
END_THUMB_ROUTINE __aeabi_memcpy

THUMB_ROUTINE __aeabi_memmove
    cmp  r0, r1
    bls  __aeabi_memcpy
    b    2f
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
2:  subs r2, #1
    bhs  1b
    bx   lr
END_THUMB_ROUTINE __aeabi_memmove

@ void __aeabi_memclr(void *to, size_t bytes)
THUMB_ROUTINE __aeabi_memclr
    movs r2, #0
    b    2f
1:  .rept 8
    str  r2, [r0], #4
    .endr
2:  subs r1, #32
    bhs  1b
    adds r1, #32
    b    4f
3:  str  r2, [r0], #4
4:  subs r1, #4
    bhs  3b
    adds r1, #4
    b    6f
5:  strb r2, [r0], #1
6:  subs r1, #1
    bhs  5b
    bx   lr
END_THUMB_ROUTINE __aeabi_memclr

@ The compiler's names for the same, where it knows that the addresses are aligned.
.irp routine, __aeabi_memcpy, __aeabi_memmove, __aeabi_memclr
.irp alignment, 4, 8
.global \routine\alignment
.thumb_set \routine\alignment, \routine
.endr
.endr
