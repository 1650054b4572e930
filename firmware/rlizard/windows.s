; The inner loops of the constant-time sparse product. windows.h has the contracts, and
; product-ct.c explains the tables.
;
; The sums stay in registers while all the terms go by, so an update is a load and an
; addition. A secret position only ever becomes an address.

.include "common/abi.inc"
.include "common/loops.inc"

.set WEIGHT, 128
.set GROUP, 4                   ; terms in one pass of a loop

.set loaded, 0                  ; r0
.set passes, 1                  ; r1       counts down to the 0 that C expects
.set sums, 2                    ; r17:r2
.set group_sums, 18             ; r25:r18  nibble windows only
.set starts, 26                 ; X
.set table, 28                  ; Y
.set window, 30                 ; Z

; Takes the arguments (sums, table, starts), and clears the sums.
.macro BEGIN terms
    PUSH_CALL_SAVED
    push r24
    push r25
    movw table, r22
    movw starts, r20
    clr  sums
    clr  sums + 1
    .irp n, 2, 4, 6, 8, 10, 12, 14
    movw sums + \n, sums
    .endr
    ldi  r18, \terms / GROUP
    mov  passes, r18
.endm

; Stores the sums and returns.
.macro FINISH
    pop  window + 1
    pop  window
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    st   Z+, sums + \n
    .endr
    POP_CALL_SAVED
    ret
.endm

; Z = table + the next start. 6 cycles.
.macro NEXT_WINDOW
    ld   window, X+
    ld   window + 1, X+
    add  window, table
    adc  window + 1, table + 1
.endm

; Adds the next window of `bytes` bytes to the registers from `first`. 6 cycles, and 3 a byte.
.macro ADD_WINDOW first, bytes
    NEXT_WINDOW
    .set .Lregister, \first
    .rept \bytes
    ld   loaded, Z+
    add  .Lregister, loaded
    .set .Lregister, .Lregister + 1
    .endr
.endm

; 220 cycles a pass: 3.4 for each update.
.global sum_byte_windows
ROUTINE sum_byte_windows
    BEGIN WEIGHT
1:  .rept GROUP
    ADD_WINDOW sums, 16
    .endr
    REPEAT_FROM 1b, passes
    FINISH
END_ROUTINE sum_byte_windows

; Four nibbles of at most 3 cannot carry, so a group adds whole bytes, two updates at once.
; Its sum goes into U as it is and into V with its nibbles swapped, which needs no masks:
;
;     U = low + 16 high,   V = high + 16 low,   so   low = U - 16 V,   high = V - 16 U   (mod 256)
;
; 140 cycles a pass: 2.2 for each update.
.set U, sums
.set V, sums + 8

; to = 16 * from (mod 256), for `to` in r16-r31. 3 cycles.
.macro TIMES_16 to, from
    mov  \to, \from
    swap \to
    andi \to, 0xf0
.endm

.global sum_nibble_windows
ROUTINE sum_nibble_windows
    BEGIN (WEIGHT / 2)
1:  NEXT_WINDOW
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ld   group_sums + \n, Z+
    .endr
    .rept GROUP - 1
    ADD_WINDOW group_sums, 8
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    add  U + \n, group_sums + \n
    swap group_sums + \n
    add  V + \n, group_sums + \n
    .endr
    REPEAT_FROM 1b, passes

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    TIMES_16 r18, (U + \n)
    TIMES_16 r19, (V + \n)
    sub  U + \n, r19
    sub  V + \n, r18
    .endr
    FINISH
END_ROUTINE sum_nibble_windows
