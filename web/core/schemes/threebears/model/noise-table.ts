/** Fast's product in BigInt: a ⋆ s as a sum of table entries, which the digits of s pick. */
import { countUp } from '../../../base/numbers';
import { DIGIT_BITS, DIGITS, star } from './field';

export const BLOCK_BYTES = 25;
const BLOCK_BITS = 8 * BLOCK_BYTES;
/** A block of the sum is followed by its own signed overflow. */
export const BLOCK_STRIDE = BLOCK_BYTES + 2;
const GROUP_DIGITS = 4;

/** Two digits from −2 to 2 pick an entry together, or three from −1 to 1. */
export interface Windowing {
  readonly digits: number;
  readonly radix: number;
  /** How many terms a product has, which is also how far apart a window's digits lie. */
  readonly terms: number;
}

export function windowingOf(terms: number): Windowing {
  const digits = DIGITS / terms;
  return { digits, radix: digits === 2 ? 5 : 3, terms };
}

/** For each entry, the multiples of U, V and perhaps W that it holds. */
export function entryDigits({ digits, radix }: Windowing): number[][] {
  return countUp(radix ** digits).map((entry) =>
    countUp(digits).map((i) => (Math.floor(entry / radix ** i) % radix) - (radix - 1) / 2),
  );
}

/** U, V and perhaps W, modulo N: a ⋆ the weight of each part of s. */
export function basesOf(a: bigint, { digits, terms }: Windowing): bigint[] {
  return countUp(digits).map((i) => star(a, 1n << BigInt(DIGIT_BITS * terms * i)));
}

export function entryOf(multiples: readonly number[], bases: readonly bigint[]): bigint {
  return bases.reduce((total, base, i) => total + BigInt(multiples[i]) * base, 0n);
}

/** The term of each stored window. They lie by their bit within a byte, each kind from the top down. */
export function termOfSlot(slot: number, { terms }: Windowing): number {
  const groups = terms / GROUP_DIGITS;
  return terms - 1 - GROUP_DIGITS * (slot % groups) - Math.floor(slot / groups);
}

/** The 312 digits of s, from the entry numbers that the chip keeps. */
export function digitsOfWindows(windows: Uint8Array): Int16Array {
  const windowing = windowingOf(windows.length);
  const entries = entryDigits(windowing);
  const digits = new Int16Array(DIGITS);
  windows.forEach((entry, slot) => {
    for (const [i, digit] of entries[entry].entries()) {
      digits[termOfSlot(slot, windowing) + i * windowing.terms] = digit;
    }
  });
  return digits;
}

/** The byte of a term's entry that meets the first of a block. It is negative before the entry starts. */
export function columnOf(term: number, block: number): number {
  return BLOCK_BYTES * block - Math.floor((DIGIT_BITS * term) / 8);
}

/** Only a block's bytes, in two's complement. */
export function inBlock(value: bigint): bigint {
  return BigInt.asUintN(BLOCK_BITS, value);
}

/** A block's worth of `value`, from byte `column` up. */
export function sliceOf(value: bigint, column: number): bigint {
  return inBlock(value >> BigInt(8 * column));
}

/** The number that a sum's blocks and overflows stand for, from all of them read as one number. */
export function valueOfBlocks(stored: bigint): bigint {
  const bits = 8 * BLOCK_STRIDE;
  if (stored === 0n) return 0n;
  const higher = valueOfBlocks(stored >> BigInt(bits));
  return BigInt.asIntN(bits, stored) + (higher << BigInt(BLOCK_BITS));
}
