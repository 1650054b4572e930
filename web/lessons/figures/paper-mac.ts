/** A MAC's product with λ = 10, where each half is one digit and every step fits on paper. */
import { bytesFromSeed } from '../../core/run/kem/seed';
import { TOY_MODULUS, toyResidue } from '../../core/schemes/threebears/model/toy-exchange';

const LAMBDA = 10;

export interface PaperMac {
  readonly aL: number;
  readonly aH: number;
  readonly bL: number;
  readonly bH: number;
  readonly lambda: number;
  readonly modulus: number;
  readonly a: number;
  readonly b: number;
  /** a·b and a ⋆ b, modulo N. */
  readonly product: number;
  readonly star: number;
  /** What a ⋆ b adds to each half of r, by four products. */
  readonly low: number;
  readonly high: number;
  readonly p1: number;
  readonly p2: number;
  readonly p3: number;
  /** Z0, Z1 and Z2. */
  readonly z: readonly [number, number, number];
}

export function paperMac(seed: string): PaperMac {
  // No two digits are alike, so each can be followed through the working.
  const [bH, aH, aL, bL] = bytesFromSeed(seed, 'paper-mac', 4).map(
    (byte, i) => 2 * (i + 1) + (byte % 2),
  );
  const [a, b] = [aL + LAMBDA * aH, bL + LAMBDA * bH];
  const [p1, p2, p3] = [aH * bL, (aL + aH) * bH, aL * (bL - bH)];
  return {
    ...{ aL, aH, bL, bH, a, b, p1, p2, p3 },
    lambda: LAMBDA,
    modulus: TOY_MODULUS,
    product: toyResidue(a * b),
    star: toyResidue(a * b * (LAMBDA - 1)),
    low: aL * bH + aH * bL - aL * bL,
    high: aL * bL + aH * bH,
    z: [p1 - 2 * p3, p2, p3],
  };
}
