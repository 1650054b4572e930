; field_square for an image that keeps to one multiplier. field.h has the contract.

.include "common/abi.inc"

.global field_square
ROUTINE field_square
    movw r20, r22
    jmp  field_multiply
END_ROUTINE field_square
