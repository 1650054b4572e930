/** The tuned MAC's product in BigInt: Toom-Cook at the top, and Karatsuba below it. */
import { countUp } from '../../../base/numbers';
import type { Role } from './algorithm2-tree';
import { fromDigits } from './shape';

export const PIECES = 5;
export const PIECE_BYTES = 78;
const X = 1n << BigInt(8 * PIECE_BYTES);

/** Moved from the second piece to the first, it makes an operand positive at every point. */
const BIAS = 68n;

export interface Point {
  readonly name: string;
  readonly numerator: bigint;
  readonly denominator: bigint;
}

function pair(name: string, numerator: bigint, denominator = 1n): Point[] {
  return [
    { name: `+${name}`, numerator, denominator },
    { name: `−${name}`, numerator: -numerator, denominator },
  ];
}

/** In the chip's order. The points of a group are evaluated together, and joined together. */
export const POINT_GROUPS: readonly (readonly Point[])[] = [
  [{ name: '0', numerator: 0n, denominator: 1n }],
  pair('1', 1n),
  pair('2', 2n),
  pair('4', 4n),
  pair('½', 1n, 2n),
];

export const POINTS = POINT_GROUPS.flat();

/** The coefficients of an operand as a polynomial in x = 2^624, lowest first. */
export function piecesOf(operand: bigint): bigint[] {
  const [first, second, third, fourth] = countUp(PIECES - 1).map(
    (i) => (operand / X ** BigInt(i)) % X,
  );
  return [first + BIAS * X, second - BIAS, third, fourth, operand / X ** 4n];
}

/** What each piece is multiplied by. A fraction's are scaled to whole numbers. */
export function weightsAt({ numerator, denominator }: Point): bigint[] {
  return countUp(PIECES).map((i) => numerator ** BigInt(i) * denominator ** BigInt(PIECES - 1 - i));
}

export function valueAt(pieces: readonly bigint[], point: Point): bigint {
  return weightsAt(point).reduce((total, weight, i) => total + weight * pieces[i], 0n);
}

/**
 * What the chip must solve for: c0, and then d0 to d3, where d_i = c_(2i+1) + c_(2i+2) x. Here the
 * coefficients c come from multiplying every piece by every piece, with no points at all.
 */
export function solutionOf(a: readonly bigint[], b: readonly bigint[]): bigint[] {
  const c = countUp(2 * PIECES - 1).map((k) =>
    a.reduce((total, piece, i) => total + piece * (b[k - i] ?? 0n), 0n),
  );
  return [c[0], ...countUp(PIECES - 1).map((i) => c[2 * i + 1] + c[2 * i + 2] * X)];
}

/** What each group of points leaves for the solver, as firmware/threebears/mac/tuned.inc scales it. */
export function joinedOf([c0, ...d]: readonly bigint[]): bigint[] {
  return [
    2n * c0,
    2n * fromDigits(d, 1n),
    8n * fromDigits(d, 4n),
    32n * fromDigits(d, 16n),
    8n * fromDigits(d.toReversed(), 4n),
  ];
}

export type Factors = readonly [a: bigint, b: bigint];

/** The factors of Karatsuba's three products, where each number is cut after `lowBytes`. */
export function karatsubaFactors([a, b]: Factors, lowBytes: number): Record<Role, Factors> {
  const cut = 1n << BigInt(8 * lowBytes);
  const distance = (x: bigint, y: bigint): bigint => (x < y ? y - x : x - y);
  return {
    low: [a % cut, b % cut],
    high: [a / cut, b / cut],
    middle: [distance(a % cut, a / cut), distance(b % cut, b / cut)],
  };
}
