; Linear combinations of long numbers, in one pass over memory.
;
; A stream is a loop that holds one block of a number in registers and does a series of
; steps to it: add, subtract, shift, multiply or divide by a byte. Each step keeps its own
; carry from block to block, so the series acts on the whole number, modulo 2^(8 * length),
; and only its result is stored. A stream may have 8 steps that carry a bit, and 4 that
; carry a byte. It clobbers every register but zero. Costs below are cycles a byte.

.include "multiply/chains.inc"

.set value, 2                   ; from r2: the block, of `block_bytes` bytes, at most 16
.set byte_carries, 18           ; r21:r18
.set bit_carries, 22            ; a queue: out at the top, in at the bottom
.set spare, 23
.set blocks_left, 24

; Goes on with the carries of the last stream, whose steps must have been of the same kinds.
.macro RESUME_STREAM blocks
    .set bit_steps, 0
    .set byte_carry, byte_carries - 1
    ldi  blocks_left, \blocks
1:
.endm

.macro BEGIN_STREAM blocks, bytes
    .set block_bytes, \bytes
    clr  bit_carries
    EACH_BYTE 0, 4, clr byte_carries + byte
    RESUME_STREAM (\blocks)
.endm

; Moves Y on by `stride`, and goes back to label 1 while blocks are left.
.macro NEXT_BLOCK stride
    adiw ptr_y, \stride
    dec  blocks_left
    breq 2f
    rjmp 1b
2:
.endm

.macro END_STREAM stride=block_bytes
    .if bit_steps > 8 || byte_carry >= bit_carries
    .error "too many steps in one stream"
    .endif
    .if bit_steps > 0 && bit_steps <= 4
    swap bit_carries
    .endif
    .rept (8 - bit_steps) % 4   ; brings the first step's carry to the top
    lsl  bit_carries
    .endr
    NEXT_BLOCK \stride
.endm

; Assembles a chain between taking its carry from the queue and putting it back.
.macro CARRYING chain:vararg
    .set bit_steps, bit_steps + 1
    lsl  bit_carries
    \chain
    adc  bit_carries, zero
.endm

; The steps that reach memory name a number by where it is when Y = 0. They use Z.

; value = the number at `at`. 2.
.macro TAKE at
    POINT ptr_z, ptr_y, \at
    LOAD value, block_bytes, Z+
.endm

; value = half the number at `at`. 3.
.macro TAKE_HALF at
    TAKE \at
    ld   r0, Z                  ; the next block's lowest bit
    lsr  r0
    EACH_BYTE 1, block_bytes, ror value + block_bytes - byte
.endm

; The number at `at` = value. 2.
.macro PUT at
    POINT ptr_z, ptr_y, \at
    STORE value, block_bytes, Z+
.endm

; value += the number at `at`. 3.
.macro PLUS at
    POINT ptr_z, ptr_y, \at
    CARRYING CHAIN adc, value, block_bytes, Z+
.endm

; value -= the number at `at`. 3.
.macro MINUS at
    POINT ptr_z, ptr_y, \at
    CARRYING CHAIN sbc, value, block_bytes, Z+
.endm

; run *= 2^bits. 1 for each bit.
.macro SHIFT_LEFT bits, run=value
    .if \bits == 1
    CARRYING CHAIN_RUNS adc, \run, block_bytes, \run
    .elseif \bits > 1
    .set byte_carry, byte_carry + 1
    clr  spare
    .rept \bits
    CHAIN_RUNS adc, \run, block_bytes, \run, fresh=1
    rol  spare
    .endr
    or   \run, byte_carry
    mov  byte_carry, spare
    .endif
.endm

; The high byte's product is set aside in X, so that one chain adds both.
; The next carry fits a byte, as 65535 * 255 + 255 < 2^24.
.macro MULTIPLY_PAIR pair
    mul  \pair + 1, spare
    movw ptr_x, r0
    mul  \pair, spare
    add  r0, byte_carry
    adc  r1, ptr_x
    adc  ptr_x + 1, zero
    movw \pair, r0
    mov  byte_carry, ptr_x + 1
.endm

; value *= factor, a byte. Uses X. 5.
.macro TIMES factor
    .set byte_carry, byte_carry + 1
    ldi  spare, \factor
    EACH_BYTE 0, (block_bytes / 2), MULTIPLY_PAIR (value + 2 * byte)
.endm

; A byte of the quotient is the one that cancels this byte of what is left of the dividend.
; r1 - byte_carry is what the bytes below still take away from it. That fits a byte: r1 is the
; high byte of a product, at most 254, and -byte_carry is a borrow, at most 1.
.macro DIVIDE_BYTE register
    sub  r1, byte_carry
    sub  \register, r1
    SAVE_CARRY byte_carry
    mul  \register, ptr_x
    mov  \register, r0
    mul  \register, spare
.endm

; value /= divisor, an odd byte that divides it exactly. Works from the low end, as
; Jebelean's exact division does. Uses X. 8.
.macro OVER divisor
    .set byte_carry, byte_carry + 1
    .set inverse, \divisor      ; right in 3 bits, and each Newton step doubles that
    .rept 2
    .set inverse, (inverse * (2 - \divisor * inverse)) & 0xff
    .endr
    ldi  spare, \divisor
    ldi  ptr_x, inverse
    clr  r1
    EACH_BYTE 0, block_bytes, DIVIDE_BYTE (value + byte)
    sub  byte_carry, r1
.endm

; value /= -255, exactly. The quotient is value + 256 * itself, so it is a running sum. 1.
.macro OVER_MINUS_255
    .set byte_carry, byte_carry + 1
    CARRYING EACH_BYTE 0, block_bytes, ADD_BYTE_BELOW
    mov  byte_carry, value + block_bytes - 1
.endm

.macro ADD_BYTE_BELOW
    .if byte == 0
    adc  value, byte_carry
    .else
    adc  value + byte, value + byte - 1
    .endif
.endm
