; The avr-gcc calling convention, for routines written in assembly.
;
; Arguments arrive in r25:r24, r23:r22, r21:r20 and so on. A routine must keep
; r2-r17 and r28-r29, and return with r1 = 0.

.ifndef SPL

; I/O addresses
.set SPL, 0x3d
.set SPH, 0x3e
.set SREG, 0x3f

; Each routine has a section of its own, so that the linker can drop it, and a
; type and size, so that a profiler can name it.
.macro ROUTINE name
    .section .text.\name, "ax", @progbits
    .type \name, @function
\name:
.endm

.macro END_ROUTINE name
    .size \name, . - \name
.endm

.macro PUSH_CALL_SAVED
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push \n
    .endr
.endm

.macro POP_CALL_SAVED
    .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop \n
    .endr
.endm

; SP = the register pair that starts at number `low`. Clobbers r0.
; An interrupt between the two halves would push to a wrong address, so they are
; masked. Restoring SREG unmasks them only after one more instruction.
.macro SET_SP low
    in   r0, SREG
    cli
    out  SPH, \low + 1
    out  SREG, r0
    out  SPL, \low
.endm

; Reserves `bytes` of stack at Y+1 ... Y+bytes. Clobbers r0.
.macro OPEN_FRAME bytes
    in   r28, SPL
    in   r29, SPH
    subi r28, lo8(\bytes)
    sbci r29, hi8(\bytes)
    SET_SP 28
.endm

; Undoes OPEN_FRAME, wherever Y has moved since. Clobbers r0 and Y.
.macro CLOSE_FRAME bytes
    OPEN_FRAME -(\bytes)
.endm

.endif
