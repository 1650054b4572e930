; The tuned multiply-accumulate: Toom-Cook in five pieces, over three levels of Karatsuba
; whose 81 leaves have 20 bytes. mac.h has the contract, and tuned.inc the top level.

.include "common/abi.inc"
.include "multiply/leaf.inc"
.include "multiply/node.inc"

LEAF_MULTIPLIER 20
KARATSUBA_MULTIPLIER 40, 20, 20
KARATSUBA_MULTIPLIER 80, 40, 40

.include "threebears/mac/tuned.inc"
