; Two ways to repeat code: the assembler writes it out many times, or the chip goes round it.

.ifndef .Lloops_included
.set .Lloops_included, 1

; Assembles `statement` for byte = first ... first + count - 1.
.macro EACH_BYTE first, count, statement:vararg
    .set byte, \first
    .rept \count
    \statement
    .set byte, byte + 1
    .endr
.endm

; Ends a loop whose body is too long for a branch to span. The register `counter` holds
; the passes that are left. Spares the carry flag. 4 cycles, or 3 on the last pass.
.macro REPEAT_FROM start, counter=count
    dec  \counter
    breq .Ldone\@
    rjmp \start
.Ldone\@:
.endm

.endif
