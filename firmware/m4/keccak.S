@ Keccak-f[1600] on a Cortex-M4. keccak/fast.h has the contract, and keccak/portable.c the steps.
@
@ Two ideas make rho's rotations free.
@
@ Interleaving: a 64-bit lane is kept as two halves, its even bits and its odd bits.
@ Rotating the lane then only rotates each half, and swaps them if the count is odd.
@
@ Owing: an instruction can rotate its last operand at no cost. So rho rotates nothing.
@ Each half is stored as it is and "owes" its rotation, which whatever reads it applies.
@
@ While the rounds run, the 25 even halves lie in the first 100 bytes of the caller's
@ state, and the 25 odd halves on the stack. A round is two passes over them. The first
@ adds theta's effect and makes pi's moves. The second does chi and iota a row at a time,
@ and sums the columns for the next round's theta.

#include "m4/routine.inc"

.set EVEN_HALF, 0
.set ODD_HALF, 1
.set HALVES_BYTES, 100

@ The frame
.set at_odd_parity, 0
.set at_odd_halves, 20
.set at_state, at_odd_halves + HALVES_BYTES
.set at_plain_out, at_state + 4
.set at_last_constant, at_plain_out + 4
.set KECCAK_FRAME, at_last_constant + 4

walker    .req r12                      @ after a pass, just past the even halves
constants .req lr

@ Theta's effect on each column takes the registers of parities that are no longer needed.
even_effect_0 .req r11
even_effect_1 .req r5
even_effect_2 .req r8
even_effect_3 .req r9
even_effect_4 .req r10
odd_effect_0  .req r4
odd_effect_1  .req r0
odd_effect_2  .req r1
odd_effect_3  .req r2
odd_effect_4  .req r3

@ Sets `rho` to the rotation of the lane that pi brings to (x, y), and `name` to what
@ that leaves to one of its halves.
.macro RHO_OF name, x, y, half
    .set .Lindex, 0
    .irp count, 0,44,43,21,14, 28,20,3,45,61, 1,6,25,8,18, 27,36,10,15,56, 62,55,39,41,2
    .if .Lindex == (\x) + 5 * (\y)
    .set rho, \count
    .endif
    .set .Lindex, .Lindex + 1
    .endr
    .set \name, (rho + 1 - (\half)) / 2
.endm

@ Row 0 pays at once, so that the columns' sums, which start from it, owe nothing.
.macro OWED_BY name, x, y, half
    RHO_OF \name, \x, \y, \half
    .if (\y) == 0
    .set \name, 0
    .endif
.endm

@ to = a `op` (b rotated left)
.macro WITH_ROTATED op, to, a, b, left
    .if (\left) & 31
    \op  \to, \a, \b, ror #(32 - ((\left) & 31))
    .else
    \op  \to, \a, \b
    .endif
.endm

.macro ROTATE_WORD word, left
    .if (\left) & 31
    ror  \word, \word, #(32 - ((\left) & 31))
    .endif
.endm

@ ---- Theta, rho and pi ----

.macro ACCESS_HALF op, word, x, y, half
    .if (\half) == EVEN_HALF
    \op  \word, [walker, #(4 * ((\x) + 5 * (\y)) - HALVES_BYTES)]
    .else
    \op  \word, [sp, #(4 * ((\x) + 5 * (\y)) + at_odd_halves)]
    .endif
.endm

.macro LOAD_WITH_EFFECT word, x, y, half
    ACCESS_HALF ldr, \word, \x, \y, \half
    OWED_BY owed, \x, \y, \half
    .irp column, 0, 1, 2, 3, 4
    .if (\x) == \column && (\half) == EVEN_HALF
    WITH_ROTATED eor, \word, even_effect_\column, \word, owed
    .elseif (\x) == \column
    WITH_ROTATED eor, \word, odd_effect_\column, \word, owed
    .endif
    .endr
.endm

@ Pi moves 24 lanes round one cycle. Lifting one out leaves a hole, which the next fills.
.macro MOVE_HALVES first_half
    LOAD_WITH_EFFECT r6, 0, 0, \first_half
    ACCESS_HALF str, r6, 0, 0, \first_half

    .set hole_x, 1
    .set hole_y, 0
    .set hole_half, \first_half
    LOAD_WITH_EFFECT r7, hole_x, hole_y, hole_half
    .rept 23
    RHO_OF owed, hole_x, hole_y, hole_half
    .set from_x, (hole_x + 3 * hole_y) % 5
    .set from_y, hole_x
    .set from_half, hole_half ^ (rho & 1)
    LOAD_WITH_EFFECT r6, from_x, from_y, from_half
    ACCESS_HALF str, r6, hole_x, hole_y, hole_half
    .set hole_x, from_x
    .set hole_y, from_y
    .set hole_half, from_half
    .endr
    ACCESS_HALF str, r7, hole_x, hole_y, hole_half
.endm

@ In: the columns' parities, even in r7-r11 and odd on the stack.
.macro THETA_AND_PI
    ldm  sp, {r0-r4}
    eor  even_effect_1, r7, r2, ror #31 @ column x - 1, and column x + 1 rotated by one
    eor  odd_effect_3, r2, r11
    eor  even_effect_0, r11, r1, ror #31
    eor  odd_effect_2, r1, r10
    eor  even_effect_4, r10, r0, ror #31
    eor  odd_effect_1, r0, r9
    eor  even_effect_3, r9, r4, ror #31
    eor  odd_effect_0, r4, r8
    eor  even_effect_2, r8, r3, ror #31
    eor  odd_effect_4, r3, r7
    MOVE_HALVES EVEN_HALF
    MOVE_HALVES ODD_HALF
.endm

@ ---- Chi, iota and the parities ----

@ a ^= c & ~b, in place. Where c is 1, chi leaves b as it was, so b may be new already,
@ but c must be old. This order keeps all of them so, except for the one put aside in r6.
@ With `paying`, b0, b1 and b2 owe nothing, and b3 and b4 are rotated on the way.
.macro CHI_HALF_ROW b0, b1, b2, b3, b4, paying=0
    WITH_ROTATED bic, r6, \b0, \b4, owed_4-owed_0
    WITH_ROTATED bic, r5, \b2, \b1, owed_1-owed_2
    WITH_ROTATED eor, \b0, \b0, r5, owed_2-owed_0
    WITH_ROTATED bic, r5, \b4, \b3, owed_3-owed_4
    WITH_ROTATED eor, \b2, \b2, r5, owed_4-owed_2
    WITH_ROTATED bic, r5, \b1, \b0, owed_0-owed_1
    .if \paying
    WITH_ROTATED eor, \b4, r5, \b4, owed_4
    .else
    WITH_ROTATED eor, \b4, \b4, r5, owed_1-owed_4
    .endif
    WITH_ROTATED bic, r5, \b3, \b2, owed_2-owed_3
    WITH_ROTATED eor, \b1, \b1, r5, owed_3-owed_1
    .if \paying
    WITH_ROTATED eor, \b3, r6, \b3, owed_3
    .else
    WITH_ROTATED eor, \b3, \b3, r6, owed_0-owed_3
    .endif
.endm

.macro DEBTS_OF_ROW kind, y, half
    .irp x, 0, 1, 2, 3, 4
    \kind owed_\x, \x, \y, \half
    .endr
.endm

@ Walks over the five rows of one half, and leaves their sum in r7-r11.
.macro SUM_ROWS half, with_chi
    .if \with_chi
    ldm  walker, {r7-r11}
    DEBTS_OF_ROW RHO_OF, 0, \half
    ROTATE_WORD r8, owed_1
    ROTATE_WORD r9, owed_2
    .set owed_1, 0
    .set owed_2, 0
    CHI_HALF_ROW r7, r8, r9, r10, r11, paying=1
    ldr  r5, [constants], #4
    eor  r7, r7, r5                     @ iota
    stm  walker!, {r7-r11}
    .else
    ldm  walker!, {r7-r11}
    .endif

    .irp y, 1, 2, 3, 4
    DEBTS_OF_ROW OWED_BY, \y, \half
    .if \with_chi
    ldm  walker, {r0-r4}
    CHI_HALF_ROW r0, r1, r2, r3, r4
    stm  walker!, {r0-r4}
    .else
    ldm  walker!, {r0-r4}
    .endif
    WITH_ROTATED eor, r7, r7, r0, owed_0
    WITH_ROTATED eor, r8, r8, r1, owed_1
    WITH_ROTATED eor, r9, r9, r2, owed_2
    WITH_ROTATED eor, r10, r10, r3, owed_3
    WITH_ROTATED eor, r11, r11, r4, owed_4
    .endr
.endm

.macro SUM_COLUMNS with_chi
    add  walker, sp, #at_odd_halves
    SUM_ROWS ODD_HALF, \with_chi
    stm  sp, {r7-r11}
    ldr  walker, [sp, #at_state]
    SUM_ROWS EVEN_HALF, \with_chi
.endm

@ ---- Between the standard form and the private one ----

@ Trades the bits of `high` under the mask for those of `low` that lie `distance` above them.
.macro TRADE_MASKED_BITS low, high, distance, mask
    eor  r5, \high, \low, lsr #\distance
    and  r5, r5, #\mask
    eor  \high, \high, r5
    eor  \low, \low, r5, lsl #\distance
.endm

@ r2:r3 = the even and odd bits of r4:r3. Each trade sorts by the next lower bit of a position.
.macro INTERLEAVE_WORDS
    pkhbt r2, r4, r3, lsl #16
    pkhtb r3, r3, r4, asr #16
    TRADE_MASKED_BITS r2, r3, 8, 0x00ff00ff
    TRADE_MASKED_BITS r2, r3, 4, 0x0f0f0f0f
    TRADE_MASKED_BITS r2, r3, 2, 0x33333333
    TRADE_MASKED_BITS r2, r3, 1, 0x55555555
.endm

.macro DEINTERLEAVE_WORDS
    TRADE_MASKED_BITS r2, r3, 1, 0x55555555
    TRADE_MASKED_BITS r2, r3, 2, 0x33333333
    TRADE_MASKED_BITS r2, r3, 4, 0x0f0f0f0f
    TRADE_MASKED_BITS r2, r3, 8, 0x00ff00ff
    pkhbt r4, r2, r3, lsl #16
    pkhtb r3, r3, r2, asr #16
.endm

@ A private lane is its even half and then its odd half, each still owing its rotation.
@ In: r0 = state, r1 = the number of lanes in the standard form.
.macro TAKE_LANE lane
    cmp  r1, #\lane
    bhi  1f
    ldrd r2, r3, [r0, #(8 * \lane)]
    b    2f
1:  ldrd r4, r3, [r0, #(8 * \lane)]
    INTERLEAVE_WORDS
    OWED_BY owed, \lane%5, \lane/5, EVEN_HALF
    ROTATE_WORD r2, -owed
    OWED_BY owed, \lane%5, \lane/5, ODD_HALF
    ROTATE_WORD r3, -owed
2:  str  r2, [r0, #(4 * \lane)]
    str  r3, [sp, #(4 * \lane + at_odd_halves)]
.endm

.macro LOAD_HALVES lane
    ldr  r2, [r0, #(4 * \lane)]
    ldr  r3, [sp, #(4 * \lane + at_odd_halves)]
.endm

@ From the top, since the lanes spread out again. The private ones come first, and the
@ first that is not jumps into a second run of code, which converts it and all below it.
.macro GIVE_LANES lanes:vararg
    .irp lane, \lanes
    cmp  r1, #\lane
    bhi  .Lconvert_\lane
    LOAD_HALVES \lane
    strd r2, r3, [r0, #(8 * \lane)]
    .endr
    b    .Lgiven
    .irp lane, \lanes
.Lconvert_\lane:
    LOAD_HALVES \lane
    OWED_BY owed, \lane%5, \lane/5, EVEN_HALF
    ROTATE_WORD r2, owed
    OWED_BY owed, \lane%5, \lane/5, ODD_HALF
    ROTATE_WORD r3, owed
    DEINTERLEAVE_WORDS
    strd r4, r3, [r0, #(8 * \lane)]
    .endr
.Lgiven:
.endm

@ void keccak_f1600_lanes(uint8_t state[200], uint8_t plain_in, uint8_t plain_out)
THUMB_ROUTINE keccak_f1600_lanes
    push {r4-r11, lr}
    sub  sp, #KECCAK_FRAME
    strd r0, r2, [sp, #at_state]
    .set lane_number, 0
    .rept 25
    TAKE_LANE lane_number
    .set lane_number, lane_number + 1
    .endr

    movw constants, #:lower16:round_constants
    movt constants, #:upper16:round_constants
    add  r0, constants, #(24 * 8)
    str  r0, [sp, #at_last_constant]
    SUM_COLUMNS with_chi=0
.Lround:
    THETA_AND_PI
    SUM_COLUMNS with_chi=1
    ldr  r0, [sp, #at_last_constant]
    cmp  constants, r0
    bne  .Lround

    ldrd r0, r1, [sp, #at_state]
    GIVE_LANES 24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0
    add  sp, #KECCAK_FRAME
    pop  {r4-r11, pc}
END_THUMB_ROUTINE keccak_f1600_lanes

@ Each round's odd half and then its even half, from the shift register of FIPS 202,
@ Algorithm 5. Its outputs go to bits 0, 1, 3, 7, 15, 31 and 63, of which only 0 is even.
.macro NEXT_CONSTANT_BIT
    .set shift_register, ((shift_register << 1) ^ ((shift_register >> 7) * 0x71)) & 0xff
.endm

.section .rodata.keccak_round_constants, "a", %progbits
.balign 4
round_constants:
    .set shift_register, 1
    .rept 24
    .set even_bits, shift_register & 1
    .set odd_bits, 0
    NEXT_CONSTANT_BIT
    .irp position, 1, 3, 7, 15, 31, 63
    .set odd_bits, odd_bits | ((shift_register & 1) << (\position / 2))
    NEXT_CONSTANT_BIT
    .endr
    .word odd_bits, even_bits
    .endr
