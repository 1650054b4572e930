/**
 * Which bits of a result, and which flags, depend on secret bits of the operands. A taint is a mask
 * of secret bits. The rules look only at public bits, so they give the same for every secret.
 */
import * as chips from '../../program/chips';

// Local copies: these run for most instructions, and some loaders make each import a getter.
const { C, Z, N, V, S, H } = chips.FLAG;

/** A result's taint in the low 16 bits and its flags' taint above, so that nothing is allocated. */
export type Outcome = number;

export const FLAGS_SHIFT = 16;

/** One public bit that is set decides Z, whatever the others are. */
function zeroTaint(value: number, taint: number): number {
  return taint !== 0 && (value & ~taint) === 0 ? Z : 0;
}

/**
 * a + b + carry, where `top` is the sign bit. Each carry can only rise as secret bits do, so it is
 * public exactly if it is the same with all of them clear as with all of them set.
 */
export function sum(
  a: number,
  aTaint: number,
  b: number,
  bTaint: number,
  carry: number,
  carryTaint: number,
  top: number,
): Outcome {
  const operands = aTaint | bTaint;
  if ((operands | carryTaint) === 0) return 0;
  const width = 2 * top - 1;
  // The commonest sum in cryptography, for which the rest would give the same.
  if ((aTaint & bTaint) === width) return width | ((C | Z | N | V | S | H) << FLAGS_SHIFT);
  const lowest = (a & ~aTaint) + (b & ~bTaint) + (carry & ~carryTaint);
  const highest = (a | aTaint) + (b | bTaint) + (carry | carryTaint);
  const carries = lowest ^ highest ^ aTaint ^ bTaint;
  const taint = (operands | carries) & width;
  const signsDiffer = (a ^ b) & ~operands & top;
  const flags =
    (carries & (2 * top) ? C : 0) |
    (carries & 0x10 ? H : 0) |
    (taint & top ? N | S : 0) |
    (carries & (3 * top) && !signsDiffer ? V | S : 0) |
    zeroTaint(lowest & width, taint);
  return taint | (flags << FLAGS_SHIFT);
}

/** Without a borrow: numbers that differ in a public bit are unequal. */
export function difference(a: number, aTaint: number, b: number, bTaint: number): Outcome {
  const outcome = sum(a, aTaint, b ^ 0xff, bTaint, 1, 0, 0x80);
  return (a ^ b) & ~(aTaint | bTaint) ? outcome & ~(Z << FLAGS_SHIFT) : outcome;
}

/** With a borrow. Z then stays set only if it was, so it can inherit a secret. */
export function chainedDifference(
  a: number,
  aTaint: number,
  b: number,
  bTaint: number,
  sreg: number,
  sregTaint: number,
): Outcome {
  const outcome = sum(a, aTaint, b ^ 0xff, bTaint, ~sreg & C, sregTaint & C, 0x80);
  if (((sreg | sregTaint) & Z) === 0) return outcome & ~(Z << FLAGS_SHIFT);
  const mayBeZero = ((a - b - (sreg & C)) & ~outcome & 0xff) === 0;
  return mayBeZero ? outcome | ((sregTaint & Z) << FLAGS_SHIFT) : outcome;
}

/** AND, OR, EOR and COM, which clear V. */
export function logic(result: number, taint: number): Outcome {
  return taint | (((taint & 0x80 ? N | S : 0) | zeroTaint(result, taint)) << FLAGS_SHIFT);
}

/** A public 0 hides the other operand's bit. */
export function and(a: number, aTaint: number, b: number, bTaint: number): Outcome {
  return logic(a & b, (aTaint | bTaint) & (a | aTaint) & (b | bTaint));
}

/** A public 1 hides the other operand's bit. */
export function or(a: number, aTaint: number, b: number, bTaint: number): Outcome {
  return logic(a | b, (aTaint | bTaint) & (~a | aTaint) & (~b | bTaint));
}

/** In every shift, V is N xor C, which makes S the bit shifted out. */
function shifted(result: number, taint: number, outTaint: number): number {
  return (outTaint ? C | V | S : 0) | (taint & 0x80 ? N | V : 0) | zeroTaint(result, taint);
}

/** A register added to itself. `bit` comes in at the bottom. */
export function shiftLeft(a: number, aTaint: number, bit: number, bitTaint: number): Outcome {
  const taint = ((aTaint << 1) | bitTaint) & 0xff;
  const flags = shifted(((a << 1) | bit) & 0xff, taint, aTaint >> 7) | (aTaint & 8 ? H : 0);
  return taint | (flags << FLAGS_SHIFT);
}

/** `bit` comes in at the top. */
export function shiftRight(a: number, aTaint: number, bit: number, bitTaint: number): Outcome {
  const taint = (aTaint >> 1) | (bitTaint << 7);
  return taint | (shifted((a >> 1) | (bit << 7), taint, aTaint & 1) << FLAGS_SHIFT);
}

/**
 * A product is public below the lowest bit that a secret can reach and, if it is unsigned, above
 * its largest value. The fractional forms shift it left by one.
 */
export function product(
  a: number,
  aTaint: number,
  b: number,
  bTaint: number,
  signed: boolean,
  shift: number,
): Outcome {
  const changes = (aTaint * (b | bTaint)) | (bTaint * (a | aTaint));
  if (changes === 0) return 0;
  const reach = signed ? 0xffff : -1 >>> Math.clz32((a | aTaint) * (b | bTaint));
  const taint = -(changes & -changes) & reach;
  return ((taint << shift) & 0xffff) | ((Z | (taint >> 15)) << FLAGS_SHIFT);
}
