; The tuned multiply-accumulate: Toom-Cook (tuned.inc) over Karatsuba, with 81 leaves of 20 bytes.
; mac.h has the contract. Always 299,878 cycles and 2,722 bytes of stack on the ATmega1284.

.include "common/abi.inc"
.include "multiply/leaf.inc"
.include "multiply/node.inc"

LEAF_MULTIPLIER 20
KARATSUBA_MULTIPLIER 40, 20, 20
KARATSUBA_MULTIPLIER 80, 40, 40

.include "threebears/mac/tuned.inc"
