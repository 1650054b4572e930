; Zeroes X bytes of stack below SP, and the registers that a callee need not keep.
; In:  X > 0. Out: r25:r24 unchanged. Takes 6 cycles a byte.
ROUTINE wipe_dead_stack
    ; Registers first, or an interrupt could push them onto stack already wiped.
    .irp n, 0, 18, 19, 20, 21, 22, 23
    clr  \n
    .endr
    clt
    in   r30, SPL
    in   r31, SPH
1:  push r1
    sbiw r26, 1
    brne 1b
    sub  r0, r0                         ; sets the half-carry flag to a known value too
    SET_SP 30
    ret
END_ROUTINE wipe_dead_stack
