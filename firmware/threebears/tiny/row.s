; Ten bytes of one operand times a whole packed noise element. row.h has the
; contract, and docs/low-ram.md the reasons.
;
; Four 10-bit digits fill five bytes. So a digit starts in each byte whose
; position p has p mod 5 = 0, 1, 2 or 3, which is called its class, and it starts
; 2 * class bits into that byte. Shifted so, a digit is one operand of MUL, and
; the fifth byte needs no products at all.
;
; The product is scanned by columns. The chunk stays in registers, and so do the
; eight digits that reach the current column, two of each class. Each column is
; stored ten bytes lower than it was loaded, which divides by 2^80. That is
; exact once qN is added, where q is the first ten columns, because
;     qN = -q - q * lambda + q * lambda^2.
;
; Only a counter steers branches. Costs are for a 16-bit program counter.

.include "common/abi.inc"

.set CHUNK_BYTES, 10
.set HALF_BYTES, 195
.set ELEMENT_BYTES, 2 * HALF_BYTES
.set PACKED_BYTES, 104

; Classes repeat after 5 columns, digit registers after 10, packed bytes after
; 15 and the column's registers after 3.
.set PERIOD, 30

; Offsets in row_operands
.set CHUNK_AT, 0                        ; holds q once the chunk is in registers
.set DIVISION_CARRY_AT, 10
.set MIDDLE_CARRY_AT, 12
.set TOP_CARRY_AT, 13
.set PACKED_AT, 14

; Registers go by number, so that macros can count through a group of them.
.set CHUNK, 2                           ; r2-r11: bytes 0, 5, 1, 6, 2, 7, 3, 8, 4, 9
.set DIGITS, 12                         ; r12-r19: two of each class
.set PAIR, 20                           ; r20-r21: scratch that FMUL can reach
.set COLUMN, 22                         ; r22-r24: they take turns as the low byte
.set ZERO, 25
.set FRACTION, 26                       ; what is left of a packed byte
.set FIVE, 27
.set OPERANDS, 28                       ; Y
.set SUM, 30                            ; Z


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
; In:  Y at the operands in the first ten columns, later at the next packed byte.
; Clobbers r1:r0. 3 to 8 cycles.
.macro UNPACK_DIGIT n
    .set CLASS, (\n) % 5
    .set NUMBER, 4 * ((\n) / 5) + CLASS
    .if CLASS < 4 && (\n) < ELEMENT_BYTES
        .if NUMBER % 3 == 0 && (\n) < CHUNK_BYTES
            ldd  FRACTION, Y + PACKED_AT + NUMBER / 3
        .elseif NUMBER % 3 == 0
            ld   FRACTION, Y+
        .endif
        FIND_DIGIT DIGIT, \n
        mul  FRACTION, FIVE
        mov  DIGIT, r1
        .if NUMBER % 3 < 2
            mov  FRACTION, r0
        .endif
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

; Column n += the byte in r0 and all its products. LOW is then byte n of the
; result, and HIGH:MIDDLE the carry into the next column.
; Clobbers r1:r0, PAIR. 38 cycles and the unpacking.
.macro SUM_COLUMN n
    FIND_COLUMN \n
    clr  HIGH
    add  LOW, r0
    adc  MIDDLE, ZERO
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


; ---- The parts of a row -----------------------------------------------------

; Runs the macro `step` for n = first ... end - 1.
.macro FOR_EACH step, first, end
    .set N, \first
    .rept \end - \first
        \step N
        .set N, N + 1
    .endr
.endm

; Sets `symbol` to the register of chunk byte i.
.macro FIND_CHUNK_BYTE symbol, i
    .set \symbol, CHUNK + 2 * ((\i) % 5) + (\i) / 5
.endm

.macro LOAD_CHUNK_BYTE i
    FIND_CHUNK_BYTE BYTE, \i
    ldd  BYTE, Y + CHUNK_AT + \i
.endm

; The first ten columns are q, which -q cancels.
.macro HEAD_COLUMN n
    ldd  r0, Z + \n
    SUM_COLUMN \n
    std  Y + CHUNK_AT + \n, LOW
.endm

.macro BODY_COLUMN n
    ldd  r0, Z + CHUNK_BYTES
    SUM_COLUMN \n
    st   Z+, LOW
.endm

; The last ten lie above the old sum, and take q * lambda^2 in its place.
.macro TAIL_COLUMN n
    ldd  r0, Y + CHUNK_AT + \n - ELEMENT_BYTES
    SUM_COLUMN \n
    st   Z+, LOW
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
    FIND_CHUNK_BYTE BYTE, \i
    add  DIVISION, BYTE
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

; pair += bytes, which may be negative. Needs: r16 or above. 2 cycles.
.macro ADVANCE pair, bytes
    subi \pair, lo8(-(\bytes))
    sbci \pair + 1, hi8(-(\bytes))
.endm

; void tiny_row(uint8_t sum[390], row_operands *operands)
; Always 18,759 cycles, 21 bytes of stack.
.global tiny_row
ROUTINE tiny_row
    PUSH_CALL_SAVED
    movw SUM, r24
    movw OPERANDS, r22
    FOR_EACH LOAD_CHUNK_BYTE, 0, CHUNK_BYTES
    clr  ZERO
    clr  COLUMN
    clr  COLUMN + 1
    ldi  FIVE, 5

    FOR_EACH HEAD_COLUMN, 0, CHUNK_BYTES
    adiw OPERANDS, PACKED_AT + 3        ; its eight digits began three packed bytes

    ; Columns 10 to 389 are 12 periods and 20 columns, so the way out is inside
    ; the period. No register is left for the counter, which lives on the stack.
    ldi  PAIR, ELEMENT_BYTES / PERIOD
.Lnext_period:
    push PAIR
    FOR_EACH BODY_COLUMN, CHUNK_BYTES, PERIOD
    pop  PAIR
    dec  PAIR
    brne 1f
    rjmp .Ltail
1:  push PAIR
    FOR_EACH BODY_COLUMN, PERIOD, (PERIOD+CHUNK_BYTES)
    pop  PAIR
    rjmp .Lnext_period

.Ltail:
    ADVANCE OPERANDS, -(PACKED_AT+PACKED_BYTES)
    FIND_COLUMN ELEMENT_BYTES
    ldd  r0, Y + TOP_CARRY_AT
    add  LOW, r0
    adc  MIDDLE, ZERO
    FOR_EACH TAIL_COLUMN, ELEMENT_BYTES, (ELEMENT_BYTES+CHUNK_BYTES)
    std  Y + TOP_CARRY_AT, MIDDLE       ; at most 1, as S < lambda^2 / 128

    ; What had weight lambda is now ten bytes below it. So is the last row's
    ; carry out of these bytes, which therefore never has to run any further.
    ADVANCE SUM, -(HALF_BYTES+CHUNK_BYTES)
    ldi  FOUR, 4
    ldd  DIVISION, Y + DIVISION_CARRY_AT
    ldd  DIVISION + 1, Y + DIVISION_CARRY_AT + 1
    ldd  r0, Y + MIDDLE_CARRY_AT
    SET_CARRY r0
    FOR_EACH MIDDLE_BYTE, 0, CHUNK_BYTES
    std  Y + DIVISION_CARRY_AT, DIVISION
    std  Y + DIVISION_CARRY_AT + 1, DIVISION + 1
    std  Y + MIDDLE_CARRY_AT, CARRY

    clr  r1
    POP_CALL_SAVED
    ret
END_ROUTINE tiny_row
