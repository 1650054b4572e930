; Probes: notes for a debugger that cost no cycles and no flash.
;
; PROBE names the address of the next instruction. The PROBE_* lines after it
; say where values live just before that instruction runs. All of it goes into
; .debug_probes, which is never loaded. docs/developing/firmware.md gives the format.
;
; Values are little-endian. Repeating a name appends more significant bytes, so
; a value may be split between registers and the stack; its last piece says
; whether it is signed. Assemble with --defsym NO_PROBES=1 to leave probes out.

.ifndef PROBE_SP

; The stack pointer's data address, for use as the `pointer` of PROBE_MEMORY.
.set PROBE_SP, 0x5d

.macro PROBE name
.ifndef NO_PROBES
.Lprobe\@:
    .pushsection .debug_probes, "", @progbits
    .byte 1
    .asciz "\name"
    .long .Lprobe\@
    .popsection
.endif
.endm

.macro PROBE_PIECE tag, name, signed, bytes, base, offset
.ifndef NO_PROBES
    .pushsection .debug_probes, "", @progbits
    .byte \tag
    .asciz "\name"
    .byte \signed, \base
    .short \bytes, \offset
    .popsection
.endif
.endm

; A number known at assembly time, in [0, 65535].
.macro PROBE_CONSTANT name, value, bytes=2
    PROBE_PIECE 2, \name, 0, \bytes, 0, \value
.endm

; `bytes` consecutive registers, from register number `first`.
.macro PROBE_REGISTERS name, first, bytes, signed=0
    PROBE_PIECE 3, \name, \signed, \bytes, \first, 0
.endm

; `bytes` bytes of SRAM at `offset` from where register pair `pointer` points.
.macro PROBE_MEMORY name, pointer, offset, bytes, signed=0
    PROBE_PIECE 4, \name, \signed, \bytes, \pointer, \offset
.endm

.endif

; Declarations for the constant-time check (docs/your-code/constant-time.md): from here on,
; this value is no secret. Each takes one cycle. Its NOP gives the probe an
; address of its own, which no jump to the code after it can pass through.
.ifndef PROBE_DECLARATIONS
.set PROBE_DECLARATIONS, 1

.macro DECLARE_PUBLIC_REGISTERS first, bytes=1
    PROBE public
    PROBE_REGISTERS value, \first, \bytes
    nop
.endm

.macro DECLARE_PUBLIC_MEMORY pointer, offset, bytes
    PROBE public
    PROBE_MEMORY value, \pointer, \offset, \bytes
    nop
.endm

; The same at no cost. With no address of its own, a note counts only when control
; comes from the instruction above it, so put none straight after a jump's label.
.macro NOTE_PUBLIC_REGISTERS first, bytes=1
    PROBE public-note
    PROBE_REGISTERS value, \first, \bytes
.endm

.macro NOTE_PUBLIC_MEMORY pointer, offset, bytes
    PROBE public-note
    PROBE_MEMORY value, \pointer, \offset, \bytes
.endm

.endif
