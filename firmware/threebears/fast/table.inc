; The table: an entry for each value that a window of digits can have.
;
; With bases U, V (and W), the entry for digits u, v (and w) is uU + vV (+ wW), in
; two's complement. It is number ZERO_ENTRY + u + RADIX v (+ RADIX² w).
;
; Column c of entry e is at table + ENTRY_STRIDE * e + c. The stride is much less
; than an entry's length, so each entry's new columns overwrite the next entry's
; oldest, which no row needs any more. Nothing is ever moved.

.set STRIP_BYTES, 9                     ; at most
.set entry, 2                           ; r2-r10: a strip of the entry being made
.set base_u, 12                         ; r12-r20: the same strip of U
.set carries, 21                        ; r21-r24: a bit for each entry, between strips

; Turns X from the end of the last strip stored to the same strip of entry `number`.
.macro STORE_STRIP width, number
    ADVANCE ptr_x, (ENTRY_STRIDE * (\number - .Lnumber) - .Lpast)
    .set .Lnumber, \number
    .set .Lpast, \width
    .set .Lat, 0
    .rept \width
    st   X+, entry + .Lat
    .set .Lat, .Lat + 1
    .endr
.endm

.macro CLEAR_STRIP
    clr  entry
    clr  entry + 1
    .irp pair, 2, 4, 6, 8
    movw entry + \pair, entry
    .endr
    .set .Lmade, ZERO_ENTRY
.endm

.macro ADD_OR_SUBTRACT sign, to, from
    .if \sign > 0
    adc  \to, \from
    .else
    sbc  \to, \from
    .endif
.endm

; Makes and stores the next entry: the last one plus or minus base number `base`.
; U is in registers, V at Y and W at Z. 4 cycles, and 3 a byte for U or 5 otherwise.
.macro STEP width, base, sign
    lsl  carries + .Lsteps / 8
    .set .Lat, 0
    .rept \width
    .if \base == 0
    ADD_OR_SUBTRACT \sign, (entry + .Lat), (base_u + .Lat)
    .else
    .if \base == 1
    ldd  r0, Y + .Lstart + .Lat
    .else
    ldd  r0, Z + .Lstart + .Lat
    .endif
    ADD_OR_SUBTRACT \sign, (entry + .Lat), r0
    .endif
    .set .Lat, .Lat + 1
    .endr
    adc  carries + .Lsteps / 8, r1
    .set .Lsteps, .Lsteps + 1
    .if \base == 0
    .set .Lmade, .Lmade + \sign
    .elseif \base == 1
    .set .Lmade, .Lmade + \sign * RADIX
    .else
    .set .Lmade, .Lmade + \sign * RADIX * RADIX
    .endif
    STORE_STRIP \width, (.Lmade + 0)
.endm

.macro STEPS width, base, sign, count
    .rept \count
    STEP \width, \base, \sign
    .endr
.endm

; Snakes from zero through half of the entries, by steps of U wherever it can.
; The other sign gives the other half.
.macro HALF_WALK width, sign
    .if WINDOW == 2
    STEPS \width, 0, \sign, 2
    STEP  \width, 1, \sign
    STEPS \width, 0, (-\sign), 4
    STEP  \width, 1, \sign
    STEPS \width, 0, \sign, 4
    .else
    STEP  \width, 0, \sign
    STEP  \width, 1, \sign
    STEPS \width, 0, (-\sign), 2
    STEP  \width, 2, \sign
    STEPS \width, 0, \sign, 2
    STEP  \width, 1, (-\sign)
    STEPS \width, 0, (-\sign), 2
    STEP  \width, 1, (-\sign)
    STEPS \width, 0, \sign, 2
    .endif
.endm

; Makes the next `width` columns of every entry. U lies where the last entry will,
; and is read just before that overwrites it.
.macro STRIP width
    ADVANCE ptr_x, (ENTRY_STRIDE * (ENTRIES - 1 - .Lnumber))
    .set .Lat, 0
    .rept \width
    ld   base_u + .Lat, X+
    .set .Lat, .Lat + 1
    .endr
    .set .Lnumber, ENTRIES - 1
    .set .Lpast, \width
    .set .Lsteps, 0
    CLEAR_STRIP
    STORE_STRIP \width, ZERO_ENTRY
    HALF_WALK \width, 1
    CLEAR_STRIP
    HALF_WALK \width, (-1)
    .if WINDOW == 3                     ; two steps have not turned the fourth byte full circle
    swap carries + 3
    lsl  carries + 3
    lsl  carries + 3
    .endif
    .set .Lstart, .Lstart + \width
.endm
