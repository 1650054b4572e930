/** What the lab can vary, and how far. */
import { InputError, quoted } from '../../base/errors';
import { inAscii } from '../../base/typed-number';
import type { BearsParameters } from '../../schemes/threebears/model/threebears';

export type LabParameters = Required<BearsParameters>;

export const DIMENSION = { min: 1, max: 4 } as const;
/** In 128ths. The sampler's second tail has six random bits, so a finer step would bias it. */
export const VARIANCE_128 = { min: 4, max: 512, step: 4 } as const;
/** The scheme's own sampler goes no higher. */
export const OWN_SAMPLER_LIMIT_128 = 128;
/** The firmware reads one bit more than the capsule keeps, and holds those in a byte. */
export const ROUNDING_BITS = { min: 1, max: 7 } as const;
export const EXCHANGES = { min: 1, max: 1_000_000 } as const;

const VARIANCE_RANGE = 'a multiple of 1/32 from 1/32 to 4';

function isVariance(variance128: number): boolean {
  const { min, max, step } = VARIANCE_128;
  return variance128 >= min && variance128 <= max && variance128 % step === 0;
}

/** Reads a decimal or a fraction, and gives 128ths. */
export function parseVariance(text: string): number {
  // No variance reaches a thousand, so a comma is a decimal one.
  const plain = inAscii(text).replace(',', '.');
  const [, top, bottom = '1'] =
    /^\+?(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+) ?(?:[/⁄] ?(\d+))?$/i.exec(plain) ?? [];
  const variance128 = (128 * Number(top)) / Number(bottom);
  if (isVariance(variance128)) return variance128;
  throw new InputError(`${quoted(text)} is not ${VARIANCE_RANGE}, such as 9/16 or 1.5.`);
}

/** As a fraction in its lowest terms, which is how the draft writes variances. */
export function formatVariance(variance128: number): string {
  const common = Math.min(variance128 & -variance128, 128);
  return common === 128 ? String(variance128 / 128) : `${variance128 / common}/${128 / common}`;
}

function requireWhole(
  what: string,
  value: number,
  { min, max }: Record<'min' | 'max', number>,
): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new InputError(`${what} ${value} is not a whole number from ${min} to ${max}.`);
  }
}

export function requireParameters({ dimension, variance128, roundingBits }: LabParameters): void {
  requireWhole('The dimension', dimension, DIMENSION);
  requireWhole('The count of rounding bits', roundingBits, ROUNDING_BITS);
  if (!isVariance(variance128)) {
    throw new InputError(`The variance ${variance128 / 128} is not ${VARIANCE_RANGE}.`);
  }
}
