/** ML-KEM's number-theoretic transform, one butterfly at a time. FIPS 203, Algorithms 9 and 10. */

export const Q = 3329;
/** Modulo q. The chip keeps each constant factor multiplied by 256. */
export const INVERSE_OF_256 = Q - (Q - 1) / 256;
export const COEFFICIENTS = 256;
export const LAYERS = 7;
export const LAYER_BUTTERFLIES = COEFFICIENTS / 2;

/** In [0, q). */
export function residue(value: number): number {
  return ((value % Q) + Q) % Q;
}

/** The residue nearest to zero, in which noise looks small. */
export function centred(value: number): number {
  const half = (Q - 1) / 2;
  return residue(value + half) - half;
}

/** Where a butterfly works, and with which root of unity: ζ = 17^exponent mod q. */
export interface Wiring {
  readonly aIndex: number;
  readonly bIndex: number;
  readonly exponent: number;
  readonly zeta: number;
}

const POWERS_OF_17 = Array.from({ length: 128 }, (_, n) => Number(17n ** BigInt(n) % BigInt(Q)));

function reverseSevenBits(value: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 7; bit++) reversed = 2 * reversed + ((value >> bit) & 1);
  return reversed;
}

/** Layers count from 0 in the order that they run. */
export function distanceOf(layer: number, inverse: boolean): number {
  return inverse ? 2 << layer : LAYER_BUTTERFLIES >> layer;
}

export function wiringOf(layer: number, butterfly: number, inverse: boolean): Wiring {
  const distance = distanceOf(layer, inverse);
  const groups = LAYER_BUTTERFLIES / distance;
  const group = Math.floor(butterfly / distance);
  const aIndex = 2 * distance * group + (butterfly % distance);
  const exponent = reverseSevenBits(inverse ? 2 * groups - 1 - group : groups + group);
  return { aIndex, bIndex: aIndex + distance, exponent, zeta: POWERS_OF_17[exponent] };
}

/** The new a and b, in [0, q). */
function butterflyOf(a: number, b: number, zeta: number, inverse: boolean): number[] {
  return (inverse ? [a + b, zeta * (b - a)] : [a + zeta * b, a - zeta * b]).map(residue);
}

/** The input and the coefficients after each layer, in [0, q). The inverse does not divide by 128. */
export function layersOf(input: readonly number[], inverse: boolean): number[][] {
  const rows = [input.map(residue)];
  for (let layer = 0; layer < LAYERS; layer++) {
    const row = [...rows[layer]];
    for (let butterfly = 0; butterfly < LAYER_BUTTERFLIES; butterfly++) {
      const { aIndex, bIndex, zeta } = wiringOf(layer, butterfly, inverse);
      [row[aIndex], row[bIndex]] = butterflyOf(row[aIndex], row[bIndex], zeta, inverse);
    }
    rows.push(row);
  }
  return rows;
}
