import type { ReactNode } from 'react';
import { capsuleBytes, DESIGNS } from '../../core/analysis/noise/designs';
import type { LabParameters } from '../../core/analysis/noise/parameters';
import { formatCount, plural } from '../../core/base/format';
import { DIGIT_RADIX } from '../../core/schemes/threebears/model/digits';
import { NIBBLE_BITS } from '../../core/schemes/threebears/model/threebears';
import { Term } from '../parts/Hint';

/** What the rounding buys in bytes, and what it costs in noise. */
export function Capsule({ parameters }: { readonly parameters: LabParameters }): ReactNode {
  const { roundingBits } = parameters;
  const [bytes, usual] = [roundingBits, NIBBLE_BITS].map((bits) =>
    capsuleBytes(DESIGNS.threebears, { ...parameters, roundingBits: bits }),
  );
  const change = `${Math.abs(bytes - usual)} ${bytes < usual ? 'fewer' : 'more'}`;
  return (
    <p className="small figure" data-testid="capsule">
      With {plural(roundingBits, 'rounding bit')} the <Term of="ct">capsule</Term> has{' '}
      <strong>{formatCount(bytes)} bytes</strong>
      {bytes !== usual && `, ${change} than with ${NIBBLE_BITS}`}. Rounding moves a digit by up to{' '}
      {(DIGIT_RADIX >> roundingBits) / 2}.
    </p>
  );
}
