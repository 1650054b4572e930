; Rows: each subtracts 25 bytes of one table entry from a block held in registers.
; Subtracting lets `sbci` count borrows with no register kept at zero.
;
; Every routine here has the same contract.
; In:  X = the next of the rows' addresses; r24:r0 and `top` = the block; `column_offset` =
;      the low byte of −(25 * step + 1), whose high byte is built into the routine.
; Out: the block less the rows, X past their addresses. Clobbers Z, `row_byte`, SREG.
; A caller that wants only the last n rows enters at the label NAME_n.

.include "common/probe.inc"

.set top, 25                            ; byte 25 of the block
.set row_byte, 28
.set column_offset, 29

; Z = where the next row starts. This is the only use of the secret. 6 cycles.
.macro FIND_ROW page
    ld   r30, X+
    ld   r31, X+
    sub  r30, column_offset
    sbci r31, ~\page & 0xff
    PROBE table-row
    PROBE_REGISTERS block, 0, BLOCK_BYTES
    PROBE_REGISTERS next, ptr_x, 2
    PROBE_REGISTERS row, ptr_z, 2
.endm

; Bytes `first` to `last` of the block −= those of the row. 3 cycles each.
.macro SUBTRACT_BYTES first, last
    ldd  row_byte, Z + \first
    sub  \first, row_byte
    .set .Lat, \first + 1
    .rept \last - \first
    ldd  row_byte, Z + .Lat
    sbc  .Lat, row_byte
    .set .Lat, .Lat + 1
    .endr
.endm

; A row that lies wholly within its entry. 82 cycles.
.macro WHOLE_ROW page, left
    FIND_ROW \page
    SUBTRACT_BYTES 0, (BLOCK_BYTES - 1)
    sbci top, 0
.endm

; A row whose entry starts `left` − 1 groups into the block.
.macro FIRST_ROW page, left
    FIND_ROW \page
    SUBTRACT_BYTES (GROUP_BYTES * (\left - 1)), (BLOCK_BYTES - 1)
    sbci top, 0
.endm

; A row whose entry ends within the block's first `left` groups. The last byte read
; is past the entry's end, so it is the sign, and serves for all bytes above it.
.macro LAST_ROW page, left
    FIND_ROW \page
    SUBTRACT_BYTES 0, (GROUP_BYTES * \left - 1)
    .rept BLOCK_BYTES + 1 - GROUP_BYTES * \left
    sbc  .Lat, row_byte
    .set .Lat, .Lat + 1
    .endr
.endm

; A routine of `count` rows of one kind, numbered down to `skipped` + 1.
.macro ROW_ROUTINE name, row, page, count, skipped=0
ROUTINE \name
    .irp left, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
    .if \left <= \count
    ROW_LABEL \name, \left, \count
    \row \page, (\left + \skipped)
    .endif
    .endr
    ret
END_ROUTINE \name
.endm

; An entry part of the way down has a name too, for the profiler to show.
.macro ROW_LABEL name, left, count
.L\name\()_\left:
    .if \left < \count
\name\()_\left:
    .endif
.endm

; Runs the last `count` rows of a routine, if that is any.
.macro CALL_ROWS name, count
    .irp left, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
    .if \left == \count
    CALL_ROW_LABEL \name, \left
    .endif
    .endr
.endm

.macro CALL_ROW_LABEL name, left
    call .L\name\()_\left
.endm
