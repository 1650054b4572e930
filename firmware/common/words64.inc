; 64-bit words, as Keccak and SHA-512 use them. A word in registers is named by the number
; of the first of its eight, which holds the least significant byte.

; word = the word at `pointer` + offset, where `pointer` is Y or Z. 16 cycles.
.macro LOAD_64 word, pointer, offset
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldd  \word + \n, \pointer + \offset + \n
    .endr
.endm

; The reverse of LOAD_64. 16 cycles.
.macro STORE_64 word, pointer, offset
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    std  \pointer + \offset + \n, \word + \n
    .endr
.endm

; to = from. Both start at an even register. 4 cycles.
.macro COPY_64 to, from
    .irp n, 0, 2, 4, 6
    movw \to + \n, \from + \n
    .endr
.endm

; word <<<= bits. Needs r1 = 0. Clobbers SREG. 9 cycles a bit.
.macro ROTATE_LEFT_64 word, bits
    .rept \bits
    lsl  \word
    .irp n, 1, 2, 3, 4, 5, 6, 7
    rol  \word + \n
    .endr
    adc  \word, r1              ; carry = the old bit 63
    .endr
.endm

; word >>>= bits, for at most 8. r0 feeds in the bits that leave at the bottom.
; Clobbers r0 and SREG. 9 cycles a bit, and 1.
.macro ROTATE_RIGHT_64 word, bits
    mov  r0, \word
    .rept \bits
    lsr  r0
    .irp n, 7, 6, 5, 4, 3, 2, 1, 0
    ror  \word + \n
    .endr
    .endr
.endm
