import { formatVariance, type LabParameters } from '../../core/analysis/noise/parameters';

/** The parameter set, which a picture does not show without the lab's controls. */
export function parameterCaveats({ dimension, variance128, fec }: LabParameters): string[] {
  const code = fec ? 'the Melas code' : 'no error correction';
  return [`ThreeBears with d = ${dimension}, σ² = ${formatVariance(variance128)} and ${code}.`];
}
