; Eight noise digits times a whole packed noise element, for the CCA check.
; row.h has the contract.
;
; With both operands tiny, this is a product of polynomials. A coefficient is a sum
; of eight products of signed digits, so it lies in [-32, 32] and the low bytes of
; plain MULs give it exactly: 3 cycles a product, with no carry and no bias. Only
; then is it shifted to its place, as in row.s, and added to the sum.
;
; Only a counter steers branches. Costs are for a 16-bit program counter.

.include "common/abi.inc"
.include "threebears/tiny/row-probe.inc"
.include "threebears/tiny/scan.inc"

.set CHUNK_DIGITS, 8

.set CHUNK, 2                           ; r2-r9
.set DIGITS, 10                         ; r10-r17: packed digit k is in number k mod 8
.set COLUMN, 18                         ; r18-r19: they take turns as the low byte
.set COEFFICIENT, SCRATCH
.set WEIGHTS, 21                        ; r21-r23: 4, 16 and 64, for classes 1 to 3
.set BIAS, 24

; Sets LOW and MIDDLE to the registers of column n's sum. The carry into it is a
; signed byte in LOW, at most 10 in size: a column adds a byte and at most 32 * 64 to it, which
; leaves a carry of at most (10 + 255 + 2048) / 256, or 9, and the top carry is at most 1 more.
.macro FIND_NOISE_COLUMN n
    .set LOW, COLUMN + (\n) % 2
    .set MIDDLE, COLUMN + ((\n) + 1) % 2
.endm

; The carry into column n += r0, which is signed. 1 cycle.
.macro ADD_TO_NOISE_CARRY n
    FIND_NOISE_COLUMN \n
    add  LOW, r0
.endm

; COEFFICIENT = the product's coefficient number k, which starts in byte n.
; Clobbers r1:r0. 24 cycles and the unpacking.
.macro SUM_COEFFICIENT k, n
    .if \k < ELEMENT_DIGITS
        UNPACK (DIGITS+\k%CHUNK_DIGITS), \n
        sub  DIGITS + \k % CHUNK_DIGITS, BIAS
    .endif
    .set TERMS, 0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if \k - \i >= 0 && \k - \i < ELEMENT_DIGITS
            mul  CHUNK + \i, DIGITS + (\k - \i) % CHUNK_DIGITS
            .if TERMS == 0
                mov  COEFFICIENT, r0
            .else
                add  COEFFICIENT, r0
            .endif
            .set TERMS, TERMS + 1
        .endif
    .endr
.endm

; Column n += the byte in r0 and the coefficient that starts there, if one does.
; LOW is then byte n of the result, and MIDDLE the carry into the next column.
; Clobbers r1:r0, COEFFICIENT. 5 cycles, and 4 more and its sum for a coefficient.
.macro SUM_NOISE_COLUMN n
    FIND_NOISE_COLUMN \n
    mov  MIDDLE, LOW
    lsl  MIDDLE
    sbc  MIDDLE, MIDDLE                 ; the carry's sign, as a byte
    add  LOW, r0
    adc  MIDDLE, ZERO

    .set CLASS, (\n) % 5
    .set NUMBER, 4 * ((\n) / 5) + CLASS
    .if CLASS < 4 && NUMBER < ELEMENT_DIGITS + CHUNK_DIGITS - 1
        SUM_COEFFICIENT NUMBER, \n
        .if CLASS == 0
            add  LOW, COEFFICIENT
            adc  MIDDLE, ZERO
            lsl  COEFFICIENT
            sbc  MIDDLE, ZERO           ; a negative one was read as 256 too large
        .else
            mulsu COEFFICIENT, WEIGHTS + CLASS - 1
            add  LOW, r0
            adc  MIDDLE, r1
        .endif
    .endif
.endm

.macro LOAD_CHUNK_DIGIT i
    ldd  CHUNK + \i, Y + CHUNK_AT + CHUNK_BYTES - CHUNK_DIGITS + \i
.endm

; Byte i of q * lambda leaves the sum at Z, which moves on. The borrow is live
; from byte to byte. Clobbers r0, SCRATCH. 7 cycles.
.macro SUBTRACT_Q_BYTE i
    ld   r0, Z
    ldd  SCRATCH, Y + CHUNK_AT + \i
    sbc  r0, SCRATCH
    st   Z+, r0
.endm

; void tiny_noise_row(uint8_t sum[390], row_operands *operands)
; Always 14,382 cycles, 21 bytes of stack.
.global tiny_noise_row
ROUTINE tiny_noise_row
    PROBE_STREAM_ROW 1
    PUSH_CALL_SAVED
    movw SUM, r24
    movw OPERANDS, r22
    EACH_BYTE 0, CHUNK_DIGITS, LOAD_CHUNK_DIGIT byte
    clr  COLUMN
    ldi  WEIGHTS, 4
    ldi  WEIGHTS + 1, 16
    ldi  WEIGHTS + 2, 64
    ldi  BIAS, 2
    SCAN_SUM SUM_NOISE_COLUMN, ADD_TO_NOISE_CARRY

    ldd  r0, Y + MIDDLE_CARRY_AT        ; 0 or -1
    lsl  r0
    EACH_BYTE 0, CHUNK_BYTES, SUBTRACT_Q_BYTE byte
    sbc  r0, r0
    std  Y + MIDDLE_CARRY_AT, r0

    clr  r1
    POP_CALL_SAVED
    ret
END_ROUTINE tiny_noise_row
