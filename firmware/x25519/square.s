; field_square with a squarer of its own. field.h has the contract.

.include "x25519/product.inc"
.include "multiply/square.inc"

LEAF_SQUARER 16
KARATSUBA_SQUARER 32, 16

.global field_square
ROUTINE field_square
    REDUCED_PRODUCT square_32
END_ROUTINE field_square
