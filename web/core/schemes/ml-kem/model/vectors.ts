import { countUp } from '../../../base/numbers';
import type { Scheme } from '../../../run/kem/scheme';
import { nameOf } from '../../protocol/names';

/** The k of FIPS 203: how many polynomials a vector has. A public key is one vector and a seed. */
export function rankOf({ fields }: Scheme): number {
  return fields.pk.length - 1;
}

/** Such as t₀ and t₁. */
export function entryNames(letter: string, rank: number): string[] {
  return countUp(rank).map((index) => nameOf(letter, index));
}
