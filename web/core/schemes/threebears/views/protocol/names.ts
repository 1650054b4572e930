/** What ThreeBears calls its elements. */
import { letterOf, nameOf } from '../../../protocol/names';

/** A source's noise elements are its secret vector, then d errors, then the error of C. */
export function noiseName(ofKey: boolean, index: number, dimension: number): string {
  if (index < dimension) return nameOf(ofKey ? 'a' : 'b', index);
  return index < 2 * dimension ? nameOf(ofKey ? 'e' : 'e′', index - dimension) : 'e″';
}

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  M: 'an entry of the public matrix',
  a: "part of Alice's secret",
  b: "part of Bob's secret",
  e: 'noise for the public key',
  'e′': 'noise for the capsule',
  'e″': 'noise for the mask',
  A: 'part of the public key',
  B: 'part of the capsule',
  'B′': 'part of the capsule, made again',
  C: 'the mask that both sides compute',
  'C′': "Bob's mask, made again",
};

export function describeElement(name: string): string {
  return DESCRIPTIONS[letterOf(name)];
}
