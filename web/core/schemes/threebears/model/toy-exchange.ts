/**
 * ThreeBears' exchange of one bit, small enough to work by hand. The module has two rows, as in
 * BabyBear, and N = 10² − 10 − 1. A number is a single digit, so noise is just a small number. There
 * is no clarifier, rounding, error correction or hashing.
 */
import { bytesFromSeed } from '../../../run/kem/seed';
import { countUp } from '../../../base/numbers';

export const TOY_MODULUS = 89;
export const TOY_HALF = (TOY_MODULUS - 1) / 2;
/** No secret or noise value is larger. Alice and Bob then differ by at most 18, which is below N/4. */
export const TOY_NOISE_LIMIT = 2;

export type Pair = readonly [number, number];
/** By rows. */
export type Matrix = readonly [Pair, Pair];

/** row · secret + noise, with its working. */
export interface NoisySum {
  readonly row: Pair;
  readonly secret: Pair;
  readonly noise: number;
  /** Before it is reduced. */
  readonly sum: number;
  /** In [0, N). */
  readonly value: number;
}

export interface ToyExchange {
  readonly matrix: Matrix;
  readonly aliceSecret: Pair;
  readonly bobSecret: Pair;
  /** A = M·a + noise. */
  readonly publicKey: readonly [NoisySum, NoisySum];
  /** B = Mᵀ·b + noise. */
  readonly reply: readonly [NoisySum, NoisySum];
  /** A·b + noise. */
  readonly bobShare: NoisySum;
  /** B·a. */
  readonly aliceShare: NoisySum;
  /** Bob's share less Alice's, as the residue nearest to zero. */
  readonly gap: number;
  readonly bit: number;
  /** Bob's share, plus half of N if the bit is 1. The capsule is B and this. */
  readonly masked: number;
  /** `masked` less Alice's share, in [0, N). */
  readonly unmasked: number;
  readonly decoded: number;
  /** What elimination makes of the public key, and of one made without noise. */
  readonly solved: { readonly noisy: Pair; readonly noiseless: Pair };
}

export function toyResidue(value: number): number {
  return ((value % TOY_MODULUS) + TOY_MODULUS) % TOY_MODULUS;
}

function nearestZero(value: number): number {
  return toyResidue(value + TOY_HALF) - TOY_HALF;
}

function noisySum(row: Pair, secret: Pair, noise: number): NoisySum {
  const sum = row[0] * secret[0] + row[1] * secret[1] + noise;
  return { row, secret, noise, sum, value: toyResidue(sum) };
}

function both<T>(make: (i: 0 | 1) => T): readonly [T, T] {
  return [make(0), make(1)];
}

/** The x with M·x = y, by Cramer's rule. Undefined if M has no inverse. */
function solve([[p, q], [r, s]]: Matrix, [y0, y1]: Pair): Pair | undefined {
  const inverse = countUp(TOY_MODULUS).find((i) => toyResidue(i * (p * s - q * r)) === 1);
  if (inverse === undefined) return undefined;
  return [nearestZero(inverse * (s * y0 - q * y1)), nearestZero(inverse * (p * y1 - r * y0))];
}

function exchangeFrom(bytes: Uint8Array): ToyExchange | undefined {
  let used = 0;
  const twoDigits = (): number => 10 + (bytes[used++] % (TOY_MODULUS - 10));
  const small = (): number => [-TOY_NOISE_LIMIT, -1, 1, TOY_NOISE_LIMIT][bytes[used++] % 4];
  const matrix = both(() => both(twoDigits));
  const [aliceSecret, bobSecret] = both(() => both(small));

  const publicKey = both((i) => noisySum(matrix[i], aliceSecret, small()));
  const reply = both((i) => noisySum([matrix[0][i], matrix[1][i]], bobSecret, small()));
  const [keyValues, replyValues] = [publicKey, reply].map((sums) => both((i) => sums[i].value));
  const bobShare = noisySum(keyValues, bobSecret, small());
  const aliceShare = noisySum(replyValues, aliceSecret, 0);
  const bit = bytes[used] % 2;
  const masked = toyResidue(bobShare.value + bit * TOY_HALF);
  const unmasked = toyResidue(masked - aliceShare.value);

  const noisy = solve(matrix, keyValues);
  const noiseless = solve(
    matrix,
    both((i) => publicKey[i].sum - publicKey[i].noise),
  );
  if (!noisy || !noiseless) return undefined;
  return {
    ...{ matrix, aliceSecret, bobSecret, publicKey, reply, bobShare, aliceShare },
    ...{ bit, masked, unmasked, solved: { noisy, noiseless } },
    gap: nearestZero(bobShare.value - aliceShare.value),
    decoded: Number(Math.abs(nearestZero(unmasked)) > TOY_MODULUS / 4),
  };
}

/** In numbers this small, luck can hide the point. The noise may cancel, or do no harm to elimination. */
function isTypical(exchange: ToyExchange): boolean {
  const { gap, aliceSecret, bobShare, aliceShare, solved } = exchange;
  return (
    gap !== 0 &&
    gap === bobShare.value - aliceShare.value &&
    aliceSecret[0] !== aliceSecret[1] &&
    ![bobShare.value, aliceShare.value].includes(TOY_HALF) &&
    solved.noisy.every((value) => Math.abs(value) > 5 * TOY_NOISE_LIMIT)
  );
}

/** The first typical exchange that the seed gives. Links and printed exercises depend on it. */
export function toyExchange(seed: string): ToyExchange {
  for (let attempt = 0; ; attempt++) {
    const exchange = exchangeFrom(bytesFromSeed(seed, `toy-${attempt}`, 16));
    if (exchange && isTypical(exchange)) return exchange;
  }
}
