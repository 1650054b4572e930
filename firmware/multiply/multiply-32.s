; The 256-bit multiplier of X25519, which threebears/mac/tuned-shared.s uses too.

.include "common/abi.inc"
.include "multiply/leaf.inc"
.include "multiply/node.inc"

.global multiply_16, multiply_32
LEAF_MULTIPLIER 16
KARATSUBA_MULTIPLIER 32, 16, 16
