; The tuned multiply-accumulate with no leaf of its own: it calls X25519's multiplier,
; multiply/multiply-32.s. Five limbs of 16 bytes do not halve, so an 80-byte product takes
; 17 of its leaves, where tuned.s takes 9 of 20 bytes.

.include "common/abi.inc"
.include "multiply/node.inc"

KARATSUBA_MULTIPLIER 48, 32, 16
KARATSUBA_MULTIPLIER 80, 48, 32

.include "threebears/mac/tuned.inc"
