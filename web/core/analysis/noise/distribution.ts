/**
 * Distributions of one digit, indexed by its value modulo 1024. Convolution is direct, with no FFT
 * and no subtraction, so a probability of 2^−500 has as many right figures as one of 1/2.
 */
import { DIGIT_RADIX } from '../../schemes/threebears/model/digits';

export type Distribution = Float64Array;

const MASK = DIGIT_RADIX - 1;
const HALF_TURN = DIGIT_RADIX / 2;
/** Dropped, because arithmetic near the end of a double's range is slow. */
const NEGLIGIBLE = 2 ** -1000;
/** Results under this may have lost something that was dropped. */
export const SMALLEST_PROBABILITY = 2 ** -900;

export function indexOf(value: number): number {
  return value & MASK;
}

/** The value in [−512, 512) that is the same modulo 1024. */
export function centred(value: number): number {
  return indexOf(value + HALF_TURN) - HALF_TURN;
}

function certainZero(): Distribution {
  const distribution = new Float64Array(DIGIT_RADIX);
  distribution[0] = 1;
  return distribution;
}

/** Each value that can occur, with its probability. */
export function outcomesOf(distribution: Distribution): [value: number, probability: number][] {
  return [...distribution.entries()].flatMap(([index, p]) => (p > 0 ? [[centred(index), p]] : []));
}

/** The distribution of a sum. Both must be symmetric about 0; it is quickest if `narrow` is so. */
export function convolve(wide: Distribution, narrow: Distribution): Distribution {
  let reach = HALF_TURN;
  while (reach > 0 && narrow[reach] === 0) reach--;
  // One step of half a turn is the same either way, and must be counted once.
  const steps = narrow.slice(0, reach + 1);
  if (reach === HALF_TURN) steps[reach] /= 2;

  const sum = new Float64Array(DIGIT_RADIX);
  for (let value = 0; value <= HALF_TURN; value++) {
    let p = steps[0] * wide[value];
    for (let step = 1; step <= reach; step++) {
      p += steps[step] * (wide[(value - step) & MASK] + wide[(value + step) & MASK]);
    }
    sum[value] = sum[-value & MASK] = p < NEGLIGIBLE ? 0 : p;
  }
  return sum;
}

export function sumOfCopies(distribution: Distribution, copies: number): Distribution {
  let sum = certainZero();
  for (let i = 0; i < copies; i++) sum = convolve(sum, distribution);
  return sum;
}

/** A noise digit is a sum of steps of −1, 0 or 1, each of variance at most 1/2. */
export function noiseDigit(variance128: number): Distribution {
  let digit = certainZero();
  for (let left = variance128; left > 0; left -= 64) {
    const step = new Float64Array(DIGIT_RADIX);
    step[1] = step[MASK] = Math.min(left, 64) / 256;
    step[0] = 1 - 2 * step[1];
    digit = convolve(digit, step);
  }
  return digit;
}
