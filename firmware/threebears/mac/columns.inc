; The walk over a product's columns, whatever the size of a digit.
;
; Column c sums the digit products A_j * B_k with j + k = c. The columns grow by one product
; at a time up to the operands' length, and then shrink. Summing one takes X up and Z down by
; its length, so the next starts a short step from where this one ends.

.set column_length, extra

; tmp = the bytes that the last column spanned, at most 196.
.macro COLUMN_SPAN digit_bytes
    mov  tmp, column_length
    .rept \digit_bytes / 2      ; for digits of 1, 2 or 4 bytes
    lsl  tmp
    .endr
.endm

; z = a * b, for operands of `count` >= 2 digits, which are kept.
; In:  X = a, Z = b, `product` = z. Keeps zero, and clobbers every other register.
;
; `sum_column` names a macro that adds `count` digit products to acc, walking X up and Z down.
; `emit_digit` names one that moves acc's lowest digit to Y+ and shifts the rest down.
.macro SCAN_COLUMNS digit_bytes, sum_column, emit_digit
    movw ptr_y, product
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8
    clr  acc + \n
    .endr
    clr  column_length
    clt                         ; T is set once the columns shrink

.Lgrow\@:                       ; A starts from its first digit again, and B one digit higher
    COLUMN_SPAN \digit_bytes
    adiw ptr_z, \digit_bytes
    inc  column_length
    push count
    cp   column_length, count
    brne .Lcolumn\@
    pop  count
    set

.Lcolumn\@:                     ; tmp = how far back the pointers go
    sub  ptr_x, tmp
    sbc  ptr_x + 1, zero
    ADVANCE_BY ptr_z, tmp
    mov  count, column_length
    \sum_column
    \emit_digit
    brts .Lshrink\@
    pop  count
    rjmp .Lgrow\@

.Lshrink\@:                     ; B starts from its last digit again, and A one digit higher
    COLUMN_SPAN \digit_bytes
    adiw ptr_x, \digit_bytes
    dec  column_length
    breq .Llast\@
    rjmp .Lcolumn\@
.Llast\@:
    \emit_digit                 ; the last carry is the top digit
.endm
