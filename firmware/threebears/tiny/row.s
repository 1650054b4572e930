; Ten bytes of one operand times a whole packed noise element. row.h has the
; contract, and docs/designs/low-ram.md the reasons.
;
; Four 10-bit digits fill five bytes. So a digit starts in each byte whose
; position p has p mod 5 = 0, 1, 2 or 3, which is called its class, and it starts
; 2 * class bits into that byte. Shifted so, a digit is one operand of MUL, and
; the fifth byte needs no products at all.
;
; The product is scanned by columns. The chunk stays in registers, and so do the
; eight digits that reach the current column, two of each class. scan.inc has the
; walk along the sum.
;
; Only a counter steers branches. Costs are for a 16-bit program counter.

.include "common/abi.inc"
.include "threebears/tiny/row-probe.inc"
.include "threebears/tiny/scan.inc"

; Registers go by number, so that macros can count through a group of them.
.set CHUNK, 2                           ; r2-r11: bytes 0, 5, 1, 6, 2, 7, 3, 8, 4, 9
.set DIGITS, 12                         ; r12-r19: two of each class
.set PAIR, 20                           ; r20-r21: scratch that FMUL can reach
.set COLUMN, 22                         ; r22-r24: they take turns as the low byte


; ---- One column -------------------------------------------------------------

; Sets `symbol` to the register of the digit that starts in byte `position`.
.macro FIND_DIGIT symbol, position
    .set \symbol, DIGITS + 2 * ((\position) % 5) + ((\position) / 5) % 2
.endm

; Sets LOW, MIDDLE and HIGH to the registers of column n's sum.
.macro FIND_COLUMN n
    .set LOW, COLUMN + (\n) % 3
    .set MIDDLE, COLUMN + ((\n) + 1) % 3
    .set HIGH, COLUMN + ((\n) + 2) % 3
.endm

; Unpacks the digit that starts in byte n, if one does, times 1, 4, 16 or 32.
; Class 3 should have 64, but 4 * 64 is no byte: FMUL supplies the last factor 2.
; Clobbers r1:r0. 3 to 8 cycles.
.macro UNPACK_DIGIT n
    .set CLASS, (\n) % 5
    .if CLASS < 4 && (\n) < ELEMENT_BYTES
        FIND_DIGIT DIGIT, \n
        UNPACK DIGIT, \n
        .if CLASS == 1
            lsl  DIGIT
            lsl  DIGIT
        .elseif CLASS >= 2
            swap DIGIT
        .endif
        .if CLASS == 3
            lsl  DIGIT
        .endif
    .endif
.endm

; Column += `factor` * the digit that starts in byte `position`, if there is one.
; The six products of classes 0 to 2 come to at most 2 * 4 * 21 * 255 = 42,840,
; and what the column starts with is below 1,024, so they never carry into HIGH.
; Clobbers r1:r0. 4 cycles, or 5 for class 3.
.macro ADD_PRODUCT position, factor
    .if (\position) >= 0 && (\position) < ELEMENT_BYTES
        FIND_DIGIT DIGIT, \position
        .if (\position) % 5 < 3
            mul  DIGIT, \factor
            add  LOW, r0
            adc  MIDDLE, r1
        .else
            fmul DIGIT, \factor         ; at most 2 * 128 * 255: 16 bits
            add  LOW, r0
            adc  MIDDLE, r1
            adc  HIGH, ZERO
        .endif
    .endif
.endm

; The carry into column n += r0. 2 cycles.
; A column starts with a carry of at most 681, one byte and at most a top carry of 1, which is
; below 1,024. Its products add at most 42,840 + 2 * 65,280, and the total over 256 is 681 again.
.macro ADD_TO_CARRY n
    FIND_COLUMN \n
    add  LOW, r0
    adc  MIDDLE, ZERO
.endm

; Column n += the byte in r0 and all its products. LOW is then byte n of the
; result, and HIGH:MIDDLE the carry into the next column.
; Clobbers r1:r0, PAIR. 38 cycles and the unpacking.
.macro SUM_ROW_COLUMN n
    ADD_TO_CARRY \n
    clr  HIGH
    UNPACK_DIGIT \n
    .irp class, 0, 1, 2, 3
        ; This class's last two digits meet chunk bytes BACK and BACK + 5.
        .set BACK, ((\n) + 5 - \class) % 5
        .set FACTORS, CHUNK + 2 * BACK
        .if \class == 3
            movw PAIR, FACTORS
            .set FACTORS, PAIR
        .endif
        ADD_PRODUCT (\n-BACK), FACTORS
        ADD_PRODUCT (\n-BACK-5), (FACTORS+1)
    .endr
.endm


; ---- The row ----------------------------------------------------------------

; Sets `symbol` to the register of chunk byte i.
.macro FIND_CHUNK_BYTE symbol, i
    .set \symbol, CHUNK + 2 * ((\i) % 5) + (\i) / 5
.endm

.macro LOAD_CHUNK_BYTE i
    FIND_CHUNK_BYTE CHUNK_BYTE, \i
    ldd  CHUNK_BYTE, Y + CHUNK_AT + \i
.endm

; The digits are done with by the time that these are needed.
.set DIVISION, 16                       ; r17:r16, at most 1023
.set CARRY, 18                          ; r19:r18, signed
.set QUOTIENT, 20
.set FOUR, 21

; CARRY = `byte`, sign-extended. 4 cycles.
.macro SET_CARRY byte
    mov  CARRY, \byte
    mov  CARRY + 1, CARRY
    lsl  CARRY + 1
    sbc  CARRY + 1, CARRY + 1
.endm

; Byte i of (2Q - q) * lambda joins the sum at Z, which moves on.
; As 1023 = 4 * 256 - 1, the byte of Q that clears the low byte of
; chunk + DIVISION is that byte itself, and it carries 4 times itself.
; Clobbers r1:r0, QUOTIENT. 26 cycles.
.macro MIDDLE_BYTE i
    FIND_CHUNK_BYTE CHUNK_BYTE, \i
    add  DIVISION, CHUNK_BYTE
    adc  DIVISION + 1, ZERO
    mov  QUOTIENT, DIVISION
    mul  QUOTIENT, FOUR
    add  r0, DIVISION + 1
    adc  r1, ZERO
    movw DIVISION, r0

    ld   r0, Z
    .irp term, 0, QUOTIENT, QUOTIENT
        add  CARRY, \term
        adc  CARRY + 1, ZERO
    .endr
    ldd  r0, Y + CHUNK_AT + \i
    sub  CARRY, r0
    sbc  CARRY + 1, ZERO
    st   Z+, CARRY
    SET_CARRY CARRY+1
.endm

; void tiny_row(uint8_t sum[390], row_operands *operands)
; Always 18,759 cycles, 21 bytes of stack.
.global tiny_row
ROUTINE tiny_row
    PROBE_STREAM_ROW 0
    PUSH_CALL_SAVED
    movw SUM, r24
    movw OPERANDS, r22
    EACH_BYTE 0, CHUNK_BYTES, LOAD_CHUNK_BYTE byte
    clr  COLUMN
    clr  COLUMN + 1
    SCAN_SUM SUM_ROW_COLUMN, ADD_TO_CARRY

    ldi  FOUR, 4
    ldd  DIVISION, Y + DIVISION_CARRY_AT
    ldd  DIVISION + 1, Y + DIVISION_CARRY_AT + 1
    ldd  r0, Y + MIDDLE_CARRY_AT
    SET_CARRY r0
    EACH_BYTE 0, CHUNK_BYTES, MIDDLE_BYTE byte
    std  Y + DIVISION_CARRY_AT, DIVISION
    std  Y + DIVISION_CARRY_AT + 1, DIVISION + 1
    std  Y + MIDDLE_CARRY_AT, CARRY

    clr  r1
    POP_CALL_SAVED
    ret
END_ROUTINE tiny_row
