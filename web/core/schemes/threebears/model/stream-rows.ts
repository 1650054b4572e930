/** Tiny's product in BigInt: a row for each ten bytes of a stream. See firmware/threebears/tiny/row.h. */
import { toLittleEndian } from '../../../base/bytes';
import { DIGIT_RADIX, valueOfDigits } from './digits';
import { DIGIT_BITS, DIGITS, ELEMENT_BYTES, LAMBDA, reduce } from './field';

export const CHUNK_BYTES = 10;
export const CHUNK_BITS = 8 * CHUNK_BYTES;
export const CHUNKS = ELEMENT_BYTES / CHUNK_BYTES;
const CHUNK_DIGITS = CHUNK_BITS / DIGIT_BITS;

export const DIGITS_PER_BYTE = 3;
const BIAS = 2;
const DIGIT_VALUES = 5;

/** A byte holds the first three places of the base-5 fraction byte / 256, each a digit plus 2. */
export function unpackDigits(packed: Uint8Array): Int16Array {
  return Int16Array.from({ length: DIGITS_PER_BYTE * packed.length }, (_, i) => {
    const scale = DIGIT_VALUES ** (1 + (i % DIGITS_PER_BYTE));
    const byte = packed[Math.floor(i / DIGITS_PER_BYTE)];
    return (Math.floor((byte * scale) / 256) % DIGIT_VALUES) - BIAS;
  });
}

/** A chunk of noise ends with its eight digits, one to a byte. */
export function chunkDigits(chunk: bigint): Int16Array {
  return Int16Array.from(Int8Array.from(toLittleEndian(chunk, CHUNK_BYTES).slice(-CHUNK_DIGITS)));
}

/** All that passes from one row to the next. */
export interface RowState {
  /** With its carries at λ and λ². */
  readonly sum: bigint;
  readonly divisionCarry: bigint;
}

const BIASES = valueOfDigits(new Int16Array(DIGITS).fill(BIAS));
const DIVISOR = BigInt(DIGIT_RADIX - 1);
/** −1/1023 modulo 2^80, since 1023 times eight digits of 1 is 2^80 − 1. */
const MINUS_INVERSE = valueOfDigits(new Int16Array(CHUNK_DIGITS).fill(1));

/**
 * Whether a row did what its contract says: added chunk · noise, and divided by 2^80 modulo N.
 * A chunk of plain bytes meets digits that are 2 too large, and a further term takes that out again.
 */
export function isRightRow(
  before: RowState,
  after: RowState,
  { chunk, noise, biased }: { chunk: bigint; noise: bigint; biased: boolean },
): boolean {
  const dividend = chunk + before.divisionCarry;
  const quotient = BigInt.asUintN(CHUNK_BITS, dividend * MINUS_INVERSE);
  const carry = (dividend + DIVISOR * quotient) >> BigInt(CHUNK_BITS);
  const added = biased ? chunk * (noise + BIASES) + 2n * quotient * LAMBDA : chunk * noise;
  return (
    reduce(before.sum + added) === reduce(after.sum << BigInt(CHUNK_BITS)) &&
    after.divisionCarry === (biased ? carry : before.divisionCarry)
  );
}
