; The sizes of a number modulo N = lambda^2 - lambda - 1, where lambda = 2^1560.
; params.h gives them to C.

.set HALF_BYTES, 195            ; the bytes below lambda
.set ELEMENT_BYTES, 2 * HALF_BYTES
.set ELEMENT_DIGITS, 312        ; of 10 bits each
