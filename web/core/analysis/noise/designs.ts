/**
 * How a modulus folds a product back into 312 digits. Write an element as L + H·λ. Digit i of a
 * half of one factor meets digit j of a half of the other at position i + j of a half, or, once that
 * passes 156, one power of λ higher. What λ² and the clarifier are decides the rest.
 */
import { DIGITS, ELEMENT_BYTES } from '../../schemes/threebears/model/field';
import { roundedBytesOf, wordBitsOf } from '../../schemes/threebears/model/threebears';
import type { LabParameters } from './parameters';

export const HALF_DIGITS = DIGITS / 2;

/** low + high·λ */
type Halves = readonly [low: number, high: number];

export interface Design {
  readonly label: string;
  readonly about: string;
  readonly lambdaSquared: Halves;
  readonly clarifier: Halves;
  /** In place of the parameters' own. */
  readonly roundingBits?: number;
}

const AS_BUILT = { lambdaSquared: [1, 1], clarifier: [-1, 1] } as const;

export const DESIGNS = {
  threebears: {
    ...AS_BUILT,
    label: 'ThreeBears',
    about: 'N = λ² − λ − 1, each product multiplied by the clarifier λ − 1.',
  },
  'three-bits': {
    ...AS_BUILT,
    roundingBits: 3,
    label: 'Three rounding bits',
    about:
      'ThreeBears with three bits of each digit, whatever is chosen above. That has twice the rounding error of four, in a shorter capsule.',
  },
  unclarified: {
    ...AS_BUILT,
    clarifier: [1, 0],
    label: 'No clarifier',
    about: 'The plain product modulo N. Its top quarter folds twice, and some of it lands doubled.',
  },
  mersenne: {
    ...AS_BUILT,
    lambdaSquared: [2, 0],
    clarifier: [1, 0],
    label: 'Mersenne modulus',
    about:
      'The best case of 2^p − 1, in which what wraps round is only doubled, which is four times its variance. It is a what-if: 2^3119 − 1 is not prime.',
  },
} as const satisfies Record<string, Design>;

export type DesignName = keyof typeof DESIGNS;
export const DESIGN_NAMES = Object.keys(DESIGNS) as DesignName[];

/** One pair (i, j) adds ll·aL·bL + cross·(aL·bH + aH·bL) + hh·aH·bH to a digit. */
export type Weights = readonly [ll: number, cross: number, hh: number];

/** The weights in one half of the result, for pairs with i + j under 156 and for the others. */
export function weightsOf(design: Design, half: number): Record<'direct' | 'wrapped', Weights> {
  const [toLow, toHigh] = design.lambdaSquared;
  const powers = [design.clarifier];
  for (let i = 0; i < 3; i++) {
    const [low, high] = powers[i];
    powers.push([high * toLow, low + high * toHigh]);
  }
  const [w0, w1, w2, w3] = powers.map((power) => power[half]);
  return { direct: [w0, w1, w2], wrapped: [w1, w2, w3] };
}

export interface PairGroup {
  readonly pairs: number;
  /** What each pair adds to the variance, in units of σ⁴. */
  readonly weight: number;
}

/** What one product puts into a digit. */
export function pairsIn(design: Design, digit: number): [direct: PairGroup, wrapped: PairGroup] {
  const { direct, wrapped } = weightsOf(design, Math.floor(digit / HALF_DIGITS));
  const weigh = ([ll, cross, hh]: Weights): number => ll ** 2 + 2 * cross ** 2 + hh ** 2;
  const pairs = (digit % HALF_DIGITS) + 1;
  return [
    { pairs, weight: weigh(direct) },
    { pairs: HALF_DIGITS - pairs, weight: weigh(wrapped) },
  ];
}

/** The variance of a digit of one product of noise by noise, in units of σ⁴. */
export function productVariance(design: Design, digit: number): number {
  return pairsIn(design, digit).reduce((sum, { pairs, weight }) => sum + pairs * weight, 0);
}

/** The two sides' C differ by 2d products and one more noise element. */
export function noiseVariance(design: Design, parameters: LabParameters, digit: number): number {
  const variance = parameters.variance128 / 128;
  return 2 * parameters.dimension * productVariance(design, digit) * variance ** 2 + variance;
}

/** Every design gets to put its bits in its own quietest digits. */
export function carryingDigits(design: Design, parameters: LabParameters): number[] {
  const variances = Array.from({ length: DIGITS }, (_, digit) => productVariance(design, digit));
  return [...variances.keys()]
    .sort((a, b) => variances[a] - variances[b])
    .slice(0, wordBitsOf(parameters));
}

export function roundingBitsOf(design: Design, parameters: LabParameters): number {
  return design.roundingBits ?? parameters.roundingBits;
}

export function capsuleBytes(design: Design, parameters: LabParameters): number {
  const rounded = roundedBytesOf({
    ...parameters,
    roundingBits: roundingBitsOf(design, parameters),
  });
  return parameters.dimension * ELEMENT_BYTES + rounded;
}
