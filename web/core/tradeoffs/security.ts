/** What a scheme claims to withstand. Only schemes that claim the same share a Pareto front. */
import { schemeNamed } from '../kem/schemes';

/** NIST's categories, as the designers claim them, and what stands outside them. */
const LEVELS: Readonly<Record<string, readonly string[]>> = {
  'Category 1': ['ml-kem-512', 'rlizard'],
  'Category 2': ['babybear', 'babybear-ephem'],
  'Category 4': ['mamabear', 'mamabear-ephem'],
  'Category 5': ['papabear', 'papabear-ephem'],
  'Pre-quantum': ['x25519'],
  Hybrid: ['babybear-x25519'],
  // The 2017 draft's claim for these parameters. Nobody has made one for them in round 2's scheme.
  'Draft class II': ['babybear-no-fec'],
};

/** Such as "Category 2, CCA". A scheme with no level above stands alone, under its own name. */
export function securityOf(name: string): string {
  const { label, cca } = schemeNamed(name);
  const level = Object.keys(LEVELS).find((candidate) => LEVELS[candidate].includes(name));
  return `${level ?? label}, ${cca ? 'CCA' : 'CPA'}`;
}
