; Carry chains between memory and runs of registers: what every multiplier is made of.
; A run is named by the number of its first register, and holds a number's low byte first.

.ifndef zero

.include "common/loops.inc"
.include "common/pointers.inc"

.set zero, 25                   ; r25 is 0 throughout, as MUL takes r1

; `opcode` is adc or sbc. The first link of a chain must not take a carry in.
.macro LINK opcode, is_first, to, from
    .if !(\is_first)
    \opcode \to, \from
    .else
    .ifc \opcode, adc
    add  \to, \from
    .else
    sub  \to, \from
    .endif
    .endif
.endm

; The four macros below take `place` as X+, Y+ or Z+, which moves the pointer along,
; or as Y or Z with an `offset`, which does not.

; One byte at `place`. 2 cycles.
.macro LOAD_BYTE register, place, offset
    .ifb \offset
    ld   \register, \place
    .else
    ldd  \register, \place + \offset + byte
    .endif
.endm

; run = the number at `place`. 2 cycles a byte.
.macro LOAD run, bytes, place, offset
    EACH_BYTE 0, \bytes, LOAD_BYTE (\run + byte), \place, \offset
.endm

; The number at `place` = run. 2 cycles a byte.
.macro STORE run, bytes, place, offset
    .ifb \offset
    EACH_BYTE 0, \bytes, st \place, \run + byte
    .else
    EACH_BYTE 0, \bytes, std \place + \offset + byte, \run + byte
    .endif
.endm

; run += (adc) or -= (sbc) the number at `place`, xor `flip` if that register is given.
; The carry flag goes in unless `fresh`, and comes out. Clobbers r0. 3 or 4 cycles a byte.
.macro CHAIN opcode, run, bytes, place, offset, fresh=0, flip
    .set byte, 0
    .rept \bytes
    LOAD_BYTE r0, \place, \offset
    .ifnb \flip
    eor  r0, \flip
    .endif
    LINK \opcode, (\fresh && byte == 0), (\run + byte), r0
    .set byte, byte + 1
    .endr
.endm

; The same from another run. 1 cycle a byte.
.macro CHAIN_RUNS opcode, run, bytes, other, fresh=0
    EACH_BYTE 0, \bytes, LINK \opcode, (\fresh && byte == 0), (\run + byte), (\other + byte)
.endm

; register = -carry, which RESTORE_CARRY turns back into the flag. 1 cycle each.
.macro SAVE_CARRY register
    sbc  \register, \register
.endm

.macro RESTORE_CARRY register
    lsl  \register
.endm

; A byte of (x xor mask) - mask, which is -x if mask is all ones and x if it is 0.
.macro NEGATE_BYTE_IF mask, is_first, register
    eor  \register, \mask
    LINK sbc, \is_first, \register, \mask
.endm

; run = -run if mask is all ones. 2 cycles a byte.
.macro NEGATE_IF mask, run, bytes, fresh=1
    EACH_BYTE 0, \bytes, NEGATE_BYTE_IF \mask, (\fresh && byte == 0), (\run + byte)
.endm

; extension = the sign of `register` in every bit. 3 cycles.
.macro SIGN_OF extension, register
    mov  \extension, \register
    lsl  \extension
    sbc  \extension, \extension
.endm

.endif
