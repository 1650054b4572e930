/** FIPS 203's names, but for its e₁ and e₂, which are e′ and e″ so that a subscript is always an index. */
import { letterOf } from '../../../protocol/names';

/** Part of u without its noise. */
export const COLUMN_PRODUCT = '(Aᵀy)';

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  A: 'an entry of the public matrix',
  s: "part of Alice's secret",
  y: "part of Bob's secret",
  e: 'noise for the public key',
  'e′': 'noise for u',
  'e″': 'noise for v',
  t: 'part of the public key',
  u: 'part of the capsule',
  v: 'the part of the capsule that carries the message',
  m: 'the message, with half of q for each 1',
  w: "Alice's mask, and then what is left when she takes it from v",
  'u′': 'part of the capsule, made again',
  [COLUMN_PRODUCT]: "a column of the matrix times Bob's secret",
  'v′': 'the last part of the capsule, made again',
};

export function describeElement(name: string): string {
  return DESCRIPTIONS[letterOf(name)];
}
