; Public entry points that do their work, then wipe what it left behind.
;
; C cannot wipe its own spilled registers, so the whole stack that the work used
; is overwritten. The linker supplies each depth as a symbol, for example
; --defsym=bears_keygen_stack_bytes=1500. The build measures it, and as the code
; is constant time one run gives it for all inputs. Any larger value is safe.
;
; After its entry points, a file includes common/wipe-stack.inc.

.include "common/abi.inc"

.macro WIPING_ENTRY name, work
.global \name
ROUTINE \name
    call \work                          ; the arguments pass straight through
    ldi  r26, lo8(\work\()_stack_bytes)
    ldi  r27, hi8(\work\()_stack_bytes)
    jmp  wipe_dead_stack
END_ROUTINE \name
.endm
