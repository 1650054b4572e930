; Reverse product scanning (RPS) on 32-bit words: what both MAC kernels share.
; AVR paper, Sections 3.2 and 3.3.
;
; Product scanning builds a product one column at a time. A column is the sum of
; the word products A_j * B_k that have the same j + k, so its loop walks up A and
; down B, and adds into an accumulator that never leaves the registers.

.include "common/loops.inc"
.include "common/pointers.inc"

; The aligned form: L, then H, each with a top byte above its 1560 bits.
.set HALF_WORDS, 49             ; the paper's l
.set ALIGNED_HALF_BYTES, 4 * HALF_WORDS
.set TOP_BYTE, ALIGNED_HALF_BYTES - 1   ; has weight lambda = 2^1560 within its half
.set L, 0                       ; where each half starts
.set H, ALIGNED_HALF_BYTES

; An RPS loop takes all 32 registers. MUL writes r1:r0, so zero lives elsewhere.
.set acc, 2                     ; r10:r2   the accumulator, 72 bits
.set extra, 11                  ; r11      left to the kernel
.set p, 12                      ; r15:r12  one factor
.set q, 16                      ; r19:r16  the other factor
.set tmp, 20                    ; r23:r20  scratch
.set zero, 24                   ; r24      0, until the kernel returns
.set count, 25                  ; r25      passes left in a loop

; pair += the register `bytes`. Clobbers SREG. 2 cycles.
.macro ADVANCE_BY pair, bytes
    add  \pair, \bytes
    adc  \pair + 1, zero
.endm

; ---- The parts of an RPS loop ----

; word = the word at `pointer`, which moves up to the next. 8 cycles.
.macro LOAD_WORD_UP word, pointer
    .irp n, 0, 1, 2, 3
    ld   \word + \n, \pointer+
    .endr
.endm

; `pointer` moves down one word; word = the word there. 8 cycles.
.macro LOAD_WORD_DOWN word, pointer
    .irp n, 3, 2, 1, 0
    ld   \word + \n, -\pointer
    .endr
.endm

; Four of a word product's 16 byte products: byte n of p times all of q.
; Out: acc[n ... n+3] += p[n] * q, and the fifth byte of that sum replaces p[n].
; Clobbers r1:r0, tmp and SREG. 20 cycles.
;
; MUL overwrites the carry flag, so a chain of additions cannot span one. Hence
; the reverse order: a high product is taken first and set aside, then the one two
; bytes below it, and a single chain adds both. Each chain ends in the high byte
; of the top product, not at the far end of acc. That byte cannot overflow, as
; (2^32 - 1) + 255 * (2^32 - 1) < 2^40.
.macro BYTE_TIMES_WORD n
    mul  p + \n, q + 3
    movw tmp + 2, r0            ; tmp[3] is the fifth byte
    mul  p + \n, q + 1
    add  acc + \n + 1, r0
    adc  acc + \n + 2, r1
    adc  acc + \n + 3, tmp + 2
    adc  tmp + 3, zero          ; catches the first chain's carry
    mul  p + \n, q + 2
    movw tmp, r0
    mul  p + \n, q
    add  acc + \n, r0
    adc  acc + \n + 1, r1
    adc  acc + \n + 2, tmp
    adc  acc + \n + 3, tmp + 1
    adc  tmp + 3, zero          ; and the second's
    mov  p + \n, tmp + 3
.endm

; acc += word * 2^32 (mod 2^72). Clobbers SREG. 5 cycles.
.macro ADD_HIGH_WORD word
    add  acc + 4, \word
    adc  acc + 5, \word + 1
    adc  acc + 6, \word + 2
    adc  acc + 7, \word + 3
    adc  acc + 8, zero
.endm

; The word-level MAC: acc += p * q (mod 2^72), for unsigned p and q.
; acc may be signed. Keeps q; clobbers p, r1:r0, tmp and SREG. 85 cycles.
.macro WORD_PRODUCT
    BYTE_TIMES_WORD 0
    BYTE_TIMES_WORD 1
    BYTE_TIMES_WORD 2
    BYTE_TIMES_WORD 3
    ADD_HIGH_WORD p             ; the four fifth bytes belong at acc[4 ... 7]
.endm

; Stores acc mod 2^32 at Z, which moves up to the next word. 8 cycles.
.macro STORE_LOW_WORD
    .irp n, 0, 1, 2, 3
    st   Z+, acc + \n
    .endr
.endm

; acc = floor(acc / 2^32), the carry into the next column. 7 cycles.
.macro DROP_LOW_WORD
    movw acc, acc + 4
    movw acc + 2, acc + 6
    mov  acc + 4, acc + 8
    .irp n, 5, 6, 7, 8
    clr  acc + \n
    .endr
.endm

; ---- Probes ----

; At a kernel's first instruction: the three pointers that C passed.
.macro PROBE_MAC
    PROBE mac
    PROBE_REGISTERS r, 24, 2
    PROBE_REGISTERS a, 22, 2
    PROBE_REGISTERS b, 20, 2
.endm
