/** An element read as the 312 ten-bit digits that the scheme's noise is defined on. */
import { DIGIT_BITS, DIGITS, N, reduce } from './field';
import { fromDigits } from './shape';

export const DIGIT_RADIX = 2 ** DIGIT_BITS;

/** No noise digit of any scheme is larger than this. */
export const NOISE_DIGIT_LIMIT = 2;

/** The digits as the bits spell them, each in [0, 1023]. */
export function plainDigits(value: bigint): Int16Array {
  const bits = BigInt.asUintN(DIGIT_BITS * DIGITS, value)
    .toString(2)
    .padStart(DIGIT_BITS * DIGITS, '0');
  return Int16Array.from({ length: DIGITS }, (_, i) =>
    parseInt(bits.slice(bits.length - DIGIT_BITS * (i + 1), bits.length - DIGIT_BITS * i), 2),
  );
}

/** Digits in [−512, 511] with the same sum modulo 2^3120: a large one borrows from the next. */
function balancedDigits(value: bigint): Int16Array {
  let carry = 0;
  return plainDigits(value).map((digit) => {
    const sum = digit + carry;
    carry = sum >= DIGIT_RADIX / 2 ? 1 : 0;
    return sum - carry * DIGIT_RADIX;
  });
}

/** The balanced digits of the residue nearest to zero. Noise gives back the digits it was made of. */
export function signedDigits(value: bigint): Int16Array {
  const residue = reduce(value);
  return balancedDigits(2n * residue > N ? residue - N : residue);
}

export function largestDigit(digits: Int16Array): number {
  return digits.reduce((largest, digit) => Math.max(largest, Math.abs(digit)), 0);
}

/** The number that digits spell, least significant first. It is not reduced. */
export function valueOfDigits(digits: Int16Array): bigint {
  return fromDigits(Array.from(digits, BigInt), BigInt(DIGIT_RADIX));
}
