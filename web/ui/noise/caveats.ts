import { formatVariance, type LabParameters } from '../../core/analysis/noise/parameters';
import { plural } from '../../core/base/format';
import { NIBBLE_BITS } from '../../core/schemes/threebears/model/threebears';

/** The parameter set, which a picture does not show without the lab's controls. */
export function parameterCaveats(parameters: LabParameters): string[] {
  const { dimension, variance128, fec, roundingBits } = parameters;
  const code = fec ? 'the Melas code' : 'no error correction';
  const rounding =
    roundingBits === NIBBLE_BITS
      ? ''
      : `, ${plural(roundingBits, 'rounding bit')} in place of ${NIBBLE_BITS},`;
  return [
    `ThreeBears with d = ${dimension}, σ² = ${formatVariance(variance128)}${rounding} and ${code}.`,
  ];
}
