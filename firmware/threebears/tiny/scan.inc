; What row.s and noise-row.s share: the walk along the sum, a byte column at a time.
;
; Each column is stored ten bytes lower than it was loaded, which divides by 2^80.
; That is exact once qN is added, where q is the first ten columns, because
;     qN = -q - q * lambda + q * lambda^2.
;
; Whoever uses SCAN_SUM gives it the arithmetic, as the names of two macros:
;     sum_column n     adds r0, the carry and the products of column n; sets LOW to
;                      the register with its byte, and MIDDLE to the one with its carry
;     add_to_carry n   adds r0 to the carry into column n
;
; The probe `stream-columns` is passed after the first ten columns and after every
; thirty more, and has where the walk has come to.

.include "common/loops.inc"
.include "common/pointers.inc"
.include "common/probe.inc"
.include "threebears/params.inc"

.set CHUNK_BYTES, 10
.set PACKED_BYTES, 104

; Classes repeat after 5 columns, digit registers after 10, packed bytes after
; 15 and a column's registers after 2 or 3.
.set COLUMN_PERIOD, 30

; Offsets in row_operands
.set CHUNK_AT, 0                        ; holds q once the chunk is in registers
.set DIVISION_CARRY_AT, 10
.set MIDDLE_CARRY_AT, 12
.set TOP_CARRY_AT, 13
.set PACKED_AT, 14

.set SCRATCH, 20                        ; free between columns
.set ZERO, 25
.set FRACTION, 26                       ; what is left of a packed byte
.set FIVE, 27
.set OPERANDS, 28                       ; Y
.set SUM, 30                            ; Z

; Register `digit` = the biased digit that starts in byte n.
; In:  Y at the operands in the first ten columns, later at the next packed byte.
; Clobbers r1:r0. 3 to 6 cycles.
.macro UNPACK digit, n
    .set PLACE, (4 * ((\n) / 5) + (\n) % 5) % 3
    .if PLACE == 0 && (\n) < CHUNK_BYTES
        ldd  FRACTION, Y + PACKED_AT + (4 * ((\n) / 5) + (\n) % 5) / 3
    .elseif PLACE == 0
        ld   FRACTION, Y+
    .endif
    mul  FRACTION, FIVE
    mov  \digit, r1
    .if PLACE < 2
        mov  FRACTION, r0
    .endif
.endm

; The first ten columns are q, which -q cancels.
.macro HEAD_COLUMN n, sum_column
    ldd  r0, Z + \n
    \sum_column \n
    std  Y + CHUNK_AT + \n, LOW
.endm

.macro BODY_COLUMN n, sum_column
    ldd  r0, Z + CHUNK_BYTES
    \sum_column \n
    st   Z+, LOW
.endm

; The last ten lie above the old sum, and take q * lambda^2 in its place.
.macro TAIL_COLUMN n, sum_column
    ldd  r0, Y + CHUNK_AT + \n - ELEMENT_BYTES
    \sum_column \n
    st   Z+, LOW
.endm

; sum = (sum + the products - q + q * lambda^2) / 2^80.
; In:  Y at the operands, Z at the sum, and no carry into column 0.
; Out: Y as it was, and Z at the ten bytes from which q must still be subtracted.
; 1 byte of stack.
.macro SCAN_SUM sum_column, add_to_carry
    clr  ZERO
    ldi  FIVE, 5
    EACH_BYTE 0, CHUNK_BYTES, HEAD_COLUMN byte, \sum_column
    adiw OPERANDS, PACKED_AT + 3        ; its eight digits began three packed bytes

    ; Columns 10 to 389 are 12 periods and 20 columns, so the way out is inside
    ; the period. No register is left for the counter, which lives on the stack.
    ldi  SCRATCH, ELEMENT_BYTES / COLUMN_PERIOD
.Lnext_period\@:
    PROBE stream-columns
    PROBE_REGISTERS next_packed, OPERANDS, 2
    PROBE_REGISTERS next_stored, SUM, 2
    push SCRATCH
    EACH_BYTE CHUNK_BYTES, (COLUMN_PERIOD - CHUNK_BYTES), BODY_COLUMN byte, \sum_column
    pop  SCRATCH
    dec  SCRATCH
    brne 1f
    rjmp .Ltail\@
1:  push SCRATCH
    EACH_BYTE COLUMN_PERIOD, CHUNK_BYTES, BODY_COLUMN byte, \sum_column
    pop  SCRATCH
    rjmp .Lnext_period\@

.Ltail\@:
    ADVANCE OPERANDS, -(PACKED_AT+PACKED_BYTES)
    ldd  r0, Y + TOP_CARRY_AT
    \add_to_carry ELEMENT_BYTES
    EACH_BYTE ELEMENT_BYTES, CHUNK_BYTES, TAIL_COLUMN byte, \sum_column
    std  Y + TOP_CARRY_AT, MIDDLE

    ; What had weight lambda is now ten bytes below it. So is the last row's
    ; carry out of these bytes, which therefore never has to run any further.
    ADVANCE SUM, -(HALF_BYTES+CHUNK_BYTES)
.endm
