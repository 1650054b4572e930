/** The chance that Alice misreads each digit, by convolution, and the failure rate that follows. */
import { DIGIT_RADIX } from '../../schemes/threebears/model/digits';
import { carryingDigits, DESIGNS, HALF_DIGITS, roundingBitsOf, weightsOf } from './designs';
import type { Design, Weights } from './designs';
import { centred, convolve, indexOf, noiseDigit } from './distribution';
import { outcomesOf, sumOfCopies, type Distribution } from './distribution';
import { requireParameters, type LabParameters } from './parameters';

/** A bit is half a turn, so it is misread once the digit is a quarter of a turn off. */
export const MARGIN = DIGIT_RADIX / 4;
export const MENDED_BITS = 2;

export interface Prediction {
  /** For each of the 312 digits: the chance that a bit in it is misread. */
  readonly misread: readonly number[];
  /** The expected number of wrong bits in an exchange, which is also the union bound. */
  readonly wrongBits: number;
  /** The chance of at least one wrong bit. This and `failure` take digits as independent. */
  readonly anyWrong: number;
  /** The chance of more wrong bits than the scheme mends. */
  readonly failure: number;
}

/** What rounding may add to a digit, each value as likely as the others. */
function roundingErrors(design: Design, parameters: LabParameters): number[] {
  const unit = DIGIT_RADIX >> roundingBitsOf(design, parameters);
  return Array.from({ length: unit }, (_, dropped) => dropped - unit / 2);
}

export function isMisread(offset: number): boolean {
  return offset < -MARGIN || offset >= MARGIN;
}

/** A pair's four digits appear in several of its terms, so all their values are enumerated. */
function pairDistribution(digit: Distribution, [ll, cross, hh]: Weights): Distribution {
  const values = outcomesOf(digit);
  const halves = values.flatMap(([low, p]) => values.map(([high, q]) => [low, high, p * q]));
  const pair = new Float64Array(DIGIT_RADIX);
  for (const [aL, aH, p] of halves) {
    for (const [bL, bH, q] of halves) {
      pair[indexOf(ll * aL * bL + cross * (aL * bH + aH * bL) + hh * aH * bH)] += p * q;
    }
  }
  return pair;
}

/** `start`, and then with 1, 2 … 155 steps added. */
function chain(start: Distribution, step: Distribution): Distribution[] {
  const sums = [start];
  while (sums.length < HALF_DIGITS) sums.push(convolve(sums[sums.length - 1], step));
  return sums;
}

/**
 * Digit k of a half is the sum of k + 1 direct pairs and 155 − k wrapped ones from each of 2d
 * products, and of one noise digit. `direct[k]` is all of that but the wrapped pairs.
 */
function partsOfHalf(
  design: Design,
  { dimension, variance128 }: LabParameters,
  half: number,
): { direct: Distribution[]; wrappedStep: Distribution } {
  const digit = noiseDigit(variance128);
  const weights = weightsOf(design, half);
  const [directStep, wrappedStep] = [weights.direct, weights.wrapped].map((each) =>
    sumOfCopies(pairDistribution(digit, each), 2 * dimension),
  );
  return { direct: chain(convolve(directStep, digit), directStep), wrappedStep };
}

function misreadChances(design: Design, parameters: LabParameters): number[] {
  const errors = roundingErrors(design, parameters);
  const givenNoise = Float64Array.from(
    { length: DIGIT_RADIX },
    (_, noise) =>
      errors.filter((error) => isMisread(centred(noise + error))).length / errors.length,
  );
  return [0, 1].flatMap((half) => {
    const { direct, wrappedStep } = partsOfHalf(design, parameters, half);
    // Convolving the wrapped pairs into the chance itself leaves only a dot product for each digit.
    const givenDirect = chain(givenNoise, wrappedStep).reverse();
    return direct.map((part, k) => part.reduce((sum, p, i) => sum + p * givenDirect[k][i], 0));
  });
}

/** The chance that more than `allowed` of some independent events happen. */
export function chanceOfMoreThan(allowed: number, chances: readonly number[]): number {
  const exactly = Array.from({ length: allowed + 1 }, (_, count): number => (count === 0 ? 1 : 0));
  let more = 0;
  for (const p of chances) {
    more += exactly[allowed] * p;
    for (let count = allowed; count >= 0; count--) {
      exactly[count] = exactly[count] * (1 - p) + (count > 0 ? exactly[count - 1] * p : 0);
    }
  }
  return Math.min(more, 1);
}

export function predict(
  parameters: LabParameters,
  design: Design = DESIGNS.threebears,
): Prediction {
  requireParameters(parameters);
  const misread = misreadChances(design, parameters);
  const carried = carryingDigits(design, parameters).map((digit) => misread[digit]);
  return {
    misread,
    wrongBits: carried.reduce((sum, p) => sum + p),
    anyWrong: chanceOfMoreThan(0, carried),
    failure: chanceOfMoreThan(parameters.fec ? MENDED_BITS : 0, carried),
  };
}

/** Noise plus rounding error, averaged over the digits that carry a bit. */
export function predictOffsets(parameters: LabParameters): Distribution {
  requireParameters(parameters);
  const design = DESIGNS.threebears;
  const carrying = new Set(carryingDigits(design, parameters));
  const errors = roundingErrors(design, parameters);
  const offsets = new Float64Array(DIGIT_RADIX);
  for (const half of [0, 1]) {
    const { direct, wrappedStep } = partsOfHalf(design, parameters, half);
    // Horner's rule: each later digit adds one more wrapped pair to all the earlier ones.
    const total = direct.reduce((sum, part, k) => {
      const earlier = convolve(sum, wrappedStep);
      return carrying.has(half * HALF_DIGITS + k) ? earlier.map((p, i) => p + part[i]) : earlier;
    }, new Float64Array(DIGIT_RADIX));
    for (const [noise, p] of total.entries()) {
      for (const error of errors) offsets[indexOf(noise + error)] += p;
    }
  }
  return offsets.map((p) => p / errors.length / carrying.size);
}
