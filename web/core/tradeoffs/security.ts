/** What a scheme claims to withstand. Only schemes that claim the same share a Pareto front. */
import { schemeNamed } from '../kem/schemes';

/** Such as "Category 2, CCA". A scheme that claims no level stands alone, under its own name. */
export function securityOf(name: string): string {
  const { level, label, cca } = schemeNamed(name);
  return `${level ?? label}, ${cca ? 'CCA' : 'CPA'}`;
}
