/** The sizes in the two MAC algorithms, so that one model serves the real field and a tiny one. */

export interface Shape {
  /** How many values a byte has. The toy's "bytes" are decimal digits. */
  readonly byteRadix: 256 | 10;
  readonly bytesPerWord: number;
  /** The paper's l: words in each half of an aligned element. */
  readonly halfWords: number;
  /** The paper's 2^β: a half ends one byte before its last word does. */
  readonly byte: bigint;
  /** The paper's 2^ω. */
  readonly word: bigint;
  readonly lambda: bigint;
  /** N = λ² − λ − 1. */
  readonly modulus: bigint;
}

function shapeOf(byteRadix: 256 | 10, bytesPerWord: number, halfWords: number): Shape {
  const byte = BigInt(byteRadix);
  const word = byte ** BigInt(bytesPerWord);
  const lambda = word ** BigInt(halfWords) / byte;
  return {
    byteRadix,
    bytesPerWord,
    halfWords,
    byte,
    word,
    lambda,
    modulus: lambda * lambda - lambda - 1n,
  };
}

/** 98 words of 32 bits, and λ = 2^1560. */
export const REAL_SHAPE = shapeOf(256, 4, 49);

/** Eight words of two decimal digits, and λ = 10^7: small enough to work on paper. */
export const TOY_SHAPE = shapeOf(10, 2, 4);

/** r += a ⋆ b. Each is in [0, 2N). */
export interface MacOperands {
  readonly r: bigint;
  readonly a: bigint;
  readonly b: bigint;
}

/** BigInt's own division rounds toward zero. The algorithms round toward minus infinity. */
export function floorMod(value: bigint, divisor: bigint): bigint {
  return ((value % divisor) + divisor) % divisor;
}

export function floorDivide(value: bigint, divisor: bigint): bigint {
  return (value - floorMod(value, divisor)) / divisor;
}

/** The low `count` digits of `value` in base `radix`, least significant first. */
export function digitsOf(value: bigint, radix: bigint, count: number): bigint[] {
  let rest = value;
  return Array.from({ length: count }, () => {
    const digit = floorMod(rest, radix);
    rest = (rest - digit) / radix;
    return digit;
  });
}

export function fromDigits(digits: readonly bigint[], radix: bigint): bigint {
  return digits.reduceRight((sum, digit) => sum * radix + digit, 0n);
}

/** An element's 2l words in aligned form: those of L, then those of H. */
export function alignedWords({ lambda, word, halfWords }: Shape, value: bigint): bigint[] {
  return [value % lambda, value / lambda].flatMap((half) => digitsOf(half, word, halfWords));
}

export function fromAlignedWords(
  { lambda, word, halfWords }: Shape,
  words: readonly bigint[],
): bigint {
  return (
    fromDigits(words.slice(0, halfWords), word) + fromDigits(words.slice(halfWords), word) * lambda
  );
}

/** What a MAC must give modulo N, by its definition. */
export function macResidue({ lambda, modulus }: Shape, { r, a, b }: MacOperands): bigint {
  return floorMod(r + a * b * (lambda - 1n), modulus);
}
