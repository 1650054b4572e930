; The tables of melas.c, worked out by the assembler.

.set GENERATOR, 0x46231
.set FIELD_POLYNOMIAL, 0x211
.set FIELD_ONE, 0x100
.set FIELD_SIZE, 512

.macro TABLE name
    .section .progmem.\name, "a", @progbits
    .global \name
    .type \name, @object
\name:
.endm

.macro END_TABLE name
    .size \name, . - \name
.endm

; One step of a shift register: division by t modulo the polynomial.
.macro DIVIDE_BY_T polynomial
    .set .Lvalue, (.Lvalue ^ ((.Lvalue & 1) * \polynomial)) >> 1
.endm

; What eight steps make of each byte.
TABLE melas_byte_steps
    .set .Lbyte, 0
    .rept 256
    .set .Lvalue, .Lbyte
    .rept 8
    DIVIDE_BY_T GENERATOR
    .endr
    .long .Lvalue
    .set .Lbyte, .Lbyte + 1
    .endr
END_TABLE melas_byte_steps

; Calls `action` with the digits of .Lvalue, from which it can make a symbol's name.
.macro WITH_VALUE action
    .altmacro
    \action %.Lvalue
    .noaltmacro
.endm

.macro NOTE_LOGARITHM number
    .set .Llogarithm_of_\number, .Lexponent % (FIELD_SIZE - 1)
.endm

.macro PUT_LOGARITHM number
    .short .Llogarithm_of_\number
.endm

; The powers 0 to 511 of g, where multiplying by g is one step. The last is 1 again.
TABLE melas_powers
    .set .Lvalue, FIELD_ONE
    .set .Lexponent, 0
    .rept FIELD_SIZE
    .short .Lvalue
    WITH_VALUE NOTE_LOGARITHM
    DIVIDE_BY_T FIELD_POLYNOMIAL
    .set .Lexponent, .Lexponent + 1
    .endr
END_TABLE melas_powers

; The inverse of that. Zero has no logarithm, and its entry is masked by whoever reads it.
TABLE melas_logarithms
    .set .Llogarithm_of_0, 0
    .set .Lvalue, 0
    .rept FIELD_SIZE
    WITH_VALUE PUT_LOGARITHM
    .set .Lvalue, .Lvalue + 1
    .endr
END_TABLE melas_logarithms
