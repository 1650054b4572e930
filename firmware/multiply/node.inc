; A level of subtractive Karatsuba above the leaves, fully unrolled. leaf.inc has the
; formula, and says how a multiplier is called.

.include "common/probe.inc"
.include "multiply/chains.inc"

.set block, 2                   ; from r2: a block of a long number
.set DIFFERENCE_BLOCK, 22
.set SUM_BLOCK, 20
.set node_flip, 24
.set carry_t, 22                ; the saved carries of the three chains: h + l1,
.set carry_l, 23                ; the one that adds l0 and then t0,
.set carry_m, 1                 ; and the one that adds -m

; The frame, as offsets from Y.
.set node_a, 1
.set node_b, node_a + 2
.set node_z, node_b + 2
.set node_sign, node_z + 2
.set node_m, node_sign + 1

; symbol = x limited to the range from 0 to `most`.
.macro CLAMP symbol, x, most
    .set \symbol, \x
    .if \symbol < 0
    .set \symbol, 0
    .elseif \symbol > \most
    .set \symbol, \most
    .endif
.endm

; register = byte `byte` of L - H, for L at X and the H of `high` bytes at Y.
.macro DIFFERENCE_BYTE register, high
    ld   \register, X+
    .if byte < \high
    ld   r0, Y+
    LINK sbc, (byte == 0), \register, r0
    .else
    sbc  \register, zero
    .endif
.endm

.macro SUBTRACT_AND_SPILL high
    DIFFERENCE_BYTE r1, \high
    std  Z + byte, r1
.endm

.macro NEGATE_SPILLED
    ld   r0, Z
    NEGATE_BYTE_IF node_flip, (byte == 0), r0
    st   Z+, r0
.endm

; The `low` bytes at Z = |L - H|, for the number at X with halves of `low` and `high` bytes.
; Out: node_flip = all ones if L < H; Z is past the end.
; 9 cycles a byte for those that wait for the sign in registers, 13 for the rest.
.macro ABSOLUTE_DIFFERENCE low, high
    CLAMP spilled, (\low - DIFFERENCE_BLOCK), \low
    POINT ptr_y, ptr_x, \low
    EACH_BYTE 0, spilled, SUBTRACT_AND_SPILL \high
    EACH_BYTE spilled, (\low - spilled), DIFFERENCE_BYTE (block + byte - spilled), \high
    SAVE_CARRY node_flip
    EACH_BYTE 0, spilled, NEGATE_SPILLED
    NEGATE_IF node_flip, block, (\low - spilled), fresh=(spilled == 0)
    STORE block, (\low - spilled), Z+
.endm

; block += the next bytes of -m, which are at Y. Without `flip`, m is always subtracted.
.macro ADD_MIDDLE flip
    RESTORE_CARRY carry_m
    .ifb \flip
    CHAIN sbc, block, width, Y+
    .else
    CHAIN adc, block, width, Y+, flip=\flip
    .endif
    SAVE_CARRY carry_m
.endm

; A block of z1 = t0 + l0 - m0. t0 replaces h0. 16 cycles a byte.
.macro SECOND_QUARTER low, flip
    LOAD block, width, Z, 0
    .if done
    RESTORE_CARRY carry_t
    .endif
    CHAIN adc, block, width, Z, \low, fresh=(done == 0)
    SAVE_CARRY carry_t
    STORE block, width, Z, \low
    .if done
    RESTORE_CARRY carry_l
    .endif
    CHAIN adc, block, width, X+, fresh=(done == 0)
    SAVE_CARRY carry_l
    ADD_MIDDLE \flip
    STORE block, width, Z+
.endm

; A block of z2 = t1 + t0 - m1, where h1 has `h1_bytes`. 12 cycles a byte.
.macro THIRD_QUARTER low, h1_bytes, flip
    CLAMP present, (\h1_bytes - done), width
    LOAD block, present, Z, \low
    EACH_BYTE present, (width - present), clr block + byte
    RESTORE_CARRY carry_t
    EACH_BYTE 0, width, adc block + byte, zero
    SAVE_CARRY carry_t
    RESTORE_CARRY carry_l
    CHAIN adc, block, width, Z, 0
    SAVE_CARRY carry_l
    ADD_MIDDLE \flip
    STORE block, width, Z+
.endm

; Assembles `statement` for each block of a quarter, with `done` bytes before it and `width` in it.
.macro EACH_BLOCK low, statement:vararg
    CLAMP widest, (64 - \low), SUM_BLOCK    ; LDD reaches 63 bytes
    .set done, 0
    .rept \low
    CLAMP width, (\low - done), widest
    .if width
    \statement
    .endif
    .set done, done + width
    .endr
.endm

.macro CARRY_INTO_BYTE carries, extension
    ld   r0, Z
    .if byte == 0
    add  r0, \carries
    .else
    adc  r0, \extension
    .endif
    st   Z+, r0
.endm

; Turns l + h W^2 at X into the whole product, with |m| at Y. m is subtracted if `flip` is
; all ones or is not given. About 33 cycles for each of the `low` bytes of a quarter.
;
; Three chains carry 0 or 1 into z3: that of t0, that of l and that of the complement of m, whose
; sign adds 0 or -1. So the total is from -1 to 3. Nothing carries out of t1, as leaf.inc shows.
.macro RECOMBINE low, high, flip
    POINT ptr_z, ptr_x, \low
    .ifb \flip
    clr  carry_m
    .else
    mov  carry_m, \flip         ; -m is its complement plus 1
    .endif
    EACH_BLOCK \low, SECOND_QUARTER \low, \flip
    clr  ptr_x                  ; gathers the carries into z3
    sub  ptr_x, carry_t
    EACH_BLOCK \low, THIRD_QUARTER \low, (2 * \high - \low), \flip
    sub  ptr_x, carry_l
    .ifb \flip
    add  ptr_x, carry_m
    .else
    sub  ptr_x, carry_m
    add  ptr_x, \flip
    .endif
    SIGN_OF (ptr_x + 1), ptr_x
    EACH_BYTE 0, (2 * \high - \low), CARRY_INTO_BYTE ptr_x, (ptr_x + 1)
.endm

; Defines multiply_BYTES from multiply_LOW and multiply_HIGH, where
; BYTES = LOW + HIGH and LOW / 2 <= HIGH <= LOW. Takes 2 * LOW + 7 bytes of stack.
.macro KARATSUBA_MULTIPLIER bytes, low, high
ROUTINE multiply_\bytes
    PROBE multiply
    PROBE_MEMORY a, ptr_y, 0, \bytes
    PROBE_MEMORY b, ptr_x, 0, \bytes
    PROBE_REGISTERS z, ptr_z, 2
    movw block, ptr_y
    OPEN_FRAME (node_m - 1 + 2 * \low)
    SAVE_POINTER node_a, block
    SAVE_POINTER node_b, ptr_x
    SAVE_POINTER node_z, ptr_z

    ; m comes first, while z is free to hold the two differences.
    ABSOLUTE_DIFFERENCE \low, \high
    FIND_FRAME
    std  Y + node_sign, node_flip
    RECALL ptr_x, node_a
    ABSOLUTE_DIFFERENCE \low, \high
    FIND_FRAME
    ldd  r0, Y + node_sign
    eor  node_flip, r0
    com  node_flip              ; equal signs make m positive
    std  Y + node_sign, node_flip
    POINT ptr_x, ptr_z, (-\low)
    POINT ptr_z, ptr_y, node_m
    POINT ptr_y, ptr_x, (-\low)
    call multiply_\low

    FIND_FRAME
    RECALL ptr_z, node_z
    RECALL ptr_x, node_b
    RECALL ptr_y, node_a
    call multiply_\low

    FIND_FRAME
    RECALL ptr_z, node_z, (2 * \low)
    RECALL ptr_x, node_b, \low
    RECALL ptr_y, node_a, \low
    call multiply_\high

    FIND_FRAME
    ldd  node_flip, Y + node_sign
    RECALL ptr_x, node_z
    adiw ptr_y, node_m
    RECOMBINE \low, \high, node_flip
    sbiw ptr_y, 1               ; m was the last thing in the frame
    SET_SP ptr_y
    PROBE multiplied
    ret
END_ROUTINE multiply_\bytes
.endm
