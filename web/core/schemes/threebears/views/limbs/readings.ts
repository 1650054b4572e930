/** An element as ten-bit digits, and as the 26-bit limbs that the paper decided against. */
import { BEARS_SCHEMES } from '../../descriptor';
import { wordProductsOf } from '../../model/algorithm2-tree';
import { largestDigit, NOISE_DIGIT_LIMIT, plainDigits, signedDigits } from '../../model/digits';
import { DIGIT_BITS, DIGITS } from '../../model/field';
import { digitsOf, REAL_SHAPE } from '../../model/shape';
import { BearsModel, MATRIX_SEED_BYTES, Purpose } from '../../model/threebears';

export const LIMB_BITS = 26;
export const LIMBS = (DIGIT_BITS * DIGITS) / LIMB_BITS;
export const WORD_BITS = 8 * REAL_SHAPE.bytesPerWord;

export interface Readings {
  readonly plainDigits: Int16Array;
  readonly signedDigits: Int16Array;
  /** Whether every signed digit is as small as noise. */
  readonly small: boolean;
  /** The last one also takes the carry, in its spare bits. */
  readonly limbs: Uint32Array;
}

export function readingsOf(value: bigint): Readings {
  const signed = signedDigits(value);
  const limbs = Uint32Array.from(digitsOf(value, 1n << BigInt(LIMB_BITS), LIMBS), Number);
  limbs[LIMBS - 1] = Number(BigInt.asUintN(WORD_BITS, value >> BigInt(LIMB_BITS * (LIMBS - 1))));
  return {
    plainDigits: plainDigits(value),
    signedDigits: signed,
    small: largestDigit(signed) <= NOISE_DIGIT_LIMIT,
    limbs,
  };
}

/** For comparison, when a MAC's own operands are all large or all small. */
export function exampleDigits(small: boolean): Int16Array {
  const model = new BearsModel(BEARS_SCHEMES[0].parameters);
  const seed = new Uint8Array(MATRIX_SEED_BYTES);
  return signedDigits(small ? model.noise(Purpose.Keygen, seed, 0) : model.matrixEntry(seed, 0, 0));
}

export interface FormCost {
  readonly words: number;
  readonly bytes: number;
  /** Word products in one MAC, by Algorithm 1 and by Algorithm 2. */
  readonly meProducts: number;
  readonly hsProducts: number;
}

function costOf(words: number): FormCost {
  return {
    words,
    bytes: words * REAL_SHAPE.bytesPerWord,
    meProducts: wordProductsOf(words, 1),
    hsProducts: wordProductsOf(words, 3),
  };
}

export const COSTS = { words: costOf(2 * REAL_SHAPE.halfWords), limbs: costOf(LIMBS) } as const;
