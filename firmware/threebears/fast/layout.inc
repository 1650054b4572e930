; The forms in which the fast images keep numbers. arithmetic.h describes them for C.
; The build gives BEARS_VARIANCE as an assembler symbol.

.include "common/pointers.inc"
.include "threebears/params.inc"

.set WIDE_BYTES, 400                    ; an element, its carry byte and zeros

; A noise digit has RADIX values, and a window is WINDOW digits that lie ROWS apart.
.if BEARS_VARIANCE > 64
.set RADIX, 5
.set WINDOW, 2
.set ENTRIES, 25
.else
.set RADIX, 3
.set WINDOW, 3
.set ENTRIES, 27
.endif
.set ZERO_ENTRY, (ENTRIES - 1) / 2
.set ROWS, ELEMENT_DIGITS / WINDOW

; Four digits fill a group of five bytes. Digit 4g + r starts at bit 2r of byte
; 5g + r, and r is its phase.
.set GROUP_BYTES, 5
.set GROUPS, ROWS / 4

; A sum is a list of blocks. Each is followed by its own signed 16-bit overflow.
.set BLOCK_BYTES, 25
.set BLOCK_GROUPS, BLOCK_BYTES / GROUP_BYTES
.set BLOCK_STRIDE, BLOCK_BYTES + 2
.set SUM_BLOCKS, 24
