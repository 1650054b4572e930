; sum += a ⋆ s for a noise element s, by table look-up, with no multiplication of
; bytes. arithmetic.h has the contract, and docs/designs/fast.md the reasoning.
;
; With x = 2^10, let U = a / λ, V = U x^ROWS and W = V x^ROWS, all modulo N. Then
;
;     a ⋆ s = Σ x^k (s[k] U + s[k + ROWS] V + s[k + 2 ROWS] W)   over k < ROWS
;
; where five-valued digits have no W. The bracket has only 25 or 27 values, so they
; are put in a table (table.inc), and each term is one row of additions (rows.inc).
; The digits choose addresses and nothing else.
;
; The work goes in steps. Each adds 25 columns to the table, and then makes a visit
; for each span of digits: it sums in registers what the span's rows give to one
; block, by Horner's rule over the four phases, and adds that block to the sum.
; A longer span needs fewer visits, but more of the table in RAM at once.
;
; Probes: `table-product` has the arguments, and `table-bases` the frame once U, V and W are made.
; `table-columns`, `table-row`, `table-shift` and `table-commit` each start one piece of the work.

.include "common/abi.inc"
.include "common/probe.inc"
.include "threebears/fast/layout.inc"

.set SPAN_BLOCKS, 3                     ; 2 to 4
.set SPAN_GROUPS, SPAN_BLOCKS * BLOCK_GROUPS
.set SPANS, (GROUPS + SPAN_GROUPS - 1) / SPAN_GROUPS

; Step i reads columns from 25 i − (5 SPAN_GROUPS − 2) up to 25 i + 24.
.set ENTRY_STRIDE, GROUP_BYTES * SPAN_GROUPS - 2 + BLOCK_BYTES
.set TABLE_STEPS, WIDE_BYTES / BLOCK_BYTES
.set ENTRY_GROUPS, ELEMENT_BYTES / GROUP_BYTES
.set LEAD_BYTES, 3                      ; zeros before column 0, for phases 1 to 3

; The frame of add_noise_product, as offsets from SP.
.set at_sum, 1
.set at_base_v, at_sum + 2
.set at_carries, at_base_v + 2
.set at_addresses, at_carries + 4
.set at_table, at_addresses + 2 * ROWS + LEAD_BYTES
.set at_base_u, at_table + ENTRY_STRIDE * (ENTRIES - 1)
.set at_shifted, at_base_u + WIDE_BYTES ; V and W. With no W, V is a itself.
.set FRAME_BYTES, at_shifted + (WINDOW - 2) * 2 * WIDE_BYTES - 1

.include "threebears/fast/rows.inc"
.include "threebears/fast/table.inc"

; The pair `low` = SP + offset.
.macro POINT_FROM_SP low, offset
    in   \low, SPL
    in   \low + 1, SPH
    ADVANCE \low, \offset
.endm

; `result` = the lesser or the greater of itself and `limit`.
.macro AT_MOST result, limit
    .if \result > \limit
    .set \result, \limit
    .endif
.endm

.macro AT_LEAST result, limit
    .if \result < \limit
    .set \result, \limit
    .endif
.endm

; ---- The table ----

.macro CLEAR_BLOCK
    clr  r0
    clr  r1
    .irp pair, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24
    movw \pair, r0
    .endr
.endm

; Adds 25 columns to every entry.
; In:  Y = the frame, X = the first of those columns.
; Out: the block cleared. Clobbers every register.
ROUTINE noise_table_extend
    PROBE table-columns
    PROBE_REGISTERS column, ptr_x, 2
    push r28
    push r29
    .irp n, 0, 1, 2, 3
    ldd  carries + \n, Y + at_carries + \n
    .endr
    ldd  r30, Y + at_base_v
    ldd  r31, Y + at_base_v + 1
    add  r30, r26
    adc  r31, r27
    add  r26, r28
    adc  r27, r29
    ADVANCE ptr_x, at_table
    movw ptr_y, ptr_z
    .if WINDOW == 3
    ADVANCE ptr_z, WIDE_BYTES
    .endif
    .set .Lnumber, 0
    .set .Lstart, 0
    STRIP 8
    STRIP 8
    STRIP 9
    pop  r29
    pop  r28
    .irp n, 0, 1, 2, 3
    std  Y + at_carries + \n, carries + \n
    .endr
    CLEAR_BLOCK
    ret
END_ROUTINE noise_table_extend

; Lists where each row starts in step 0, less one, in the order of the windows.
; In:  X = the windows, Y = the frame. Clobbers r0, r18-r25, X, Z.
ROUTINE noise_row_addresses
    POINT ptr_z, ptr_y, at_addresses
    POINT 22, ptr_y, (at_table - 1 - 3)         ; phase 3 starts three bytes into a group
    ldi  r18, ENTRY_STRIDE
    ldi  r21, 4
.Lnext_phase:
    ldi  r20, GROUPS - (SPANS - 1) * SPAN_GROUPS
    ldi  r19, SPANS
.Lnext_span:
    movw r24, r22
    adiw r24, GROUP_BYTES
    .rept GROUP_BYTES
    sub  r24, r20
    sbci r25, 0
    .endr
.Lnext_group:
    ld   r0, X+
    mul  r0, r18
    add  r0, r24
    adc  r1, r25
    st   Z+, r0
    st   Z+, r1
    adiw r24, GROUP_BYTES
    dec  r20
    brne .Lnext_group
    ldi  r20, SPAN_GROUPS
    dec  r19
    brne .Lnext_span
    ADVANCE 22, 1
    dec  r21
    brne .Lnext_phase
    clr  r1
    ret
END_ROUTINE noise_row_addresses

; ---- Visits ----

ROW_ROUTINE noise_first_rows, FIRST_ROW, 0, BLOCK_GROUPS
ROW_ROUTINE noise_low_rows, WHOLE_ROW, 0, SPAN_GROUPS
ROW_ROUTINE noise_high_rows, WHOLE_ROW, 1, SPAN_GROUPS
ROW_ROUTINE noise_last_rows, LAST_ROW, 1, BLOCK_GROUPS
; An entry is 15.6 blocks long, so only groups 0 and 1 end in step 15.
ROW_ROUTINE noise_early_last_rows, LAST_ROW, 1, 2, 3

; Horner's step from one phase to the next: the block and `top` *= 4. 56 cycles.
ROUTINE noise_next_phase
    PROBE table-shift
    PROBE_REGISTERS block, 0, BLOCK_BYTES
    .rept 2
    lsl  r0
    .set .Lat, 1
    .rept BLOCK_BYTES
    rol  .Lat
    .set .Lat, .Lat + 1
    .endr
    .endr
    ret
END_ROUTINE noise_next_phase

; Counted in units of `top`, a row takes less than 1 from the block, or gives it at most 1/256.
; A phase has at most n = SPAN_GROUPS rows, so four could take (64 + 16 + 4 + 1) n, which is no
; byte. Two take at most 5 n = 75. Then `top` is set aside, signed, and starts again from this
; bias b. The other two leave it at least 16 b − 5 n >= 0 and below 16 (b + 1) + 1 = 97.
.set TOP_BIAS, (5 * SPAN_GROUPS + 15) / 16

; The rows were subtracted, so subtracting the block adds them to the sum.
; In one product a block meets at most GROUPS <= 39 rows of each phase, in at most three visits,
; so its overflow gains at most 85 * 39 + 3. Eight products and eight elements stay below 2^15.
; In:  X = the sum's block, r30 = the `top` that was set aside.
; Out: the block cleared. Clobbers X, r30, `row_byte`.
ROUTINE noise_commit_block
    PROBE table-commit
    PROBE_REGISTERS block, 0, BLOCK_BYTES
    PROBE_MEMORY target, ptr_x, 0, BLOCK_BYTES
    clc
    .set .Lat, 0
    .rept BLOCK_BYTES
    ld   row_byte, X
    sbc  row_byte, .Lat
    st   X+, row_byte
    .set .Lat, .Lat + 1
    .endr
    ld   r16, X+
    ld   r17, X
    sbc  r16, top
    sbci r17, 0
    subi r30, TOP_BIAS
    ldi  r18, -16
    muls r30, r18
    add  r16, r0
    adc  r17, r1
    st   X, r17
    st   -X, r16
    CLEAR_BLOCK
    ret
END_ROUTINE noise_commit_block

; One phase of a visit. Its rows come from the highest group down.
.macro PHASE_ROWS
    CALL_ROWS noise_first_rows, .Lfirst_rows
    .if BLOCK_BYTES * .Lstep < 256
    CALL_ROWS noise_low_rows, .Lwhole_rows
    .else
    CALL_ROWS noise_high_rows, .Lwhole_rows
    .endif
    .if .Lending < 0
    CALL_ROWS noise_early_last_rows, .Llast_rows
    .else
    CALL_ROWS noise_last_rows, .Llast_rows
    .endif
.endm

.macro NEXT_PHASE
    call noise_next_phase
    ADVANCE ptr_x, (2 * (GROUPS - .Lrows))
.endm

; The visit of step .Lstep to span .Lspan. Counting within the span, the five groups
; from .Lstarting have their first row now, and the five from .Lending their last.
.macro VISIT
    .set .Lstarting, BLOCK_GROUPS * .Lstep
    .set .Lending, .Lstarting - ENTRY_GROUPS
    .set .Lhigh, GROUPS - SPAN_GROUPS * .Lspan
    AT_MOST .Lhigh, SPAN_GROUPS
    AT_MOST .Lhigh, (.Lstarting + BLOCK_GROUPS)
    .set .Llow, .Lending
    AT_LEAST .Llow, 0
    .set .Lrows, .Lhigh - .Llow
    .set .Lfirst_rows, .Lhigh - .Lstarting
    AT_LEAST .Lfirst_rows, 0
    .set .Llast_rows, .Lending + BLOCK_GROUPS - .Llow
    AT_MOST .Llast_rows, .Lrows
    AT_LEAST .Llast_rows, 0
    .set .Lwhole_rows, .Lrows - .Lfirst_rows - .Llast_rows

    .if .Lrows > 0
    POINT_FROM_SP ptr_x, (at_addresses + 2 * (GROUPS - SPAN_GROUPS * .Lspan - .Lhigh))
    PHASE_ROWS
    NEXT_PHASE
    PHASE_ROWS
    push top
    ldi  top, TOP_BIAS
    NEXT_PHASE
    PHASE_ROWS
    NEXT_PHASE
    PHASE_ROWS
    POINT_FROM_SP ptr_z, 0
    ldd  r26, Z + 1 + at_sum            ; `top` is still on the stack
    ldd  r27, Z + 1 + at_sum + 1
    ADD_CONSTANT r26, r27, (BLOCK_STRIDE * (SPAN_BLOCKS * .Lspan + .Lstep))
    pop  r30
    call noise_commit_block
    .endif
.endm

; ---- The product ----

; void add_noise_product(product_sum *sum, const wide_element *a, const noise_windows *s)
.global add_noise_product
ROUTINE add_noise_product
    PROBE table-product
    PROBE_MEMORY sum, 24, 0, (SUM_BLOCKS * BLOCK_STRIDE)
    PROBE_MEMORY a, 22, 0, WIDE_BYTES
    PROBE_MEMORY windows, 20, 0, ROWS
    PUSH_CALL_SAVED
    OPEN_FRAME FRAME_BYTES
    std  Y + at_sum, r24
    std  Y + at_sum + 1, r25
    .irp n, 0, 1, 2, 3
    std  Y + at_carries + \n, r1
    .endr
    movw r16, r22
    movw ptr_x, r20
    call noise_row_addresses

    POINT 24, ptr_y, at_base_u
    movw r22, r16
    call wide_clarify
    .if WINDOW == 3
    POINT 24, ptr_y, (at_shifted + WIDE_BYTES)
    movw r22, r16
    call wide_shift_65_bytes            ; W = a x^208 / x^156
    POINT 16, ptr_y, at_shifted
    movw r24, r16
    POINT 22, ptr_y, at_base_u
    call wide_shift_130_bytes           ; V = U x^104
    .endif
    std  Y + at_base_v, r16
    std  Y + at_base_v + 1, r17
    PROBE table-bases
    PROBE_CONSTANT stride, ENTRY_STRIDE
    PROBE_MEMORY addresses, ptr_y, at_addresses, (2 * ROWS)
    PROBE_MEMORY table, ptr_y, at_table, (at_shifted - at_table)
    PROBE_MEMORY U, PROBE_SP, at_base_u, WIDE_BYTES
    PROBE_MEMORY V, 16, 0, WIDE_BYTES
    .if WINDOW == 3
    PROBE_MEMORY W, 16, WIDE_BYTES, WIDE_BYTES
    .endif

    POINT ptr_z, ptr_y, (at_table - LEAD_BYTES)
    ldi  r18, ENTRIES
1:  .rept LEAD_BYTES
    st   Z+, r1
    .endr
    ADVANCE ptr_z, (ENTRY_STRIDE - LEAD_BYTES)
    dec  r18
    brne 1b

    .set .Lstep, 0
    .rept TABLE_STEPS + SPAN_BLOCKS
    .if .Lstep < TABLE_STEPS
    FIND_FRAME
    ldi  r26, lo8(BLOCK_BYTES * .Lstep)
    ldi  r27, hi8(BLOCK_BYTES * .Lstep)
    call noise_table_extend
    .endif
    ldi  column_offset, lo8(-(BLOCK_BYTES * .Lstep + 1))
    .set .Lspan, 0
    .rept SPANS
    VISIT
    .set .Lspan, .Lspan + 1
    .endr
    .set .Lstep, .Lstep + 1
    .endr

    CLOSE_FRAME FRAME_BYTES
    POP_CALL_SAVED
    ret
END_ROUTINE add_noise_product
