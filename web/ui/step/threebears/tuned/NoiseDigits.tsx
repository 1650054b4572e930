import type { ReactNode } from 'react';
import { NOISE_DIGIT_LIMIT } from '../../../../core/schemes/threebears/model/digits';
import type { Range } from '../../../../core/schemes/threebears/views/stream/data';
import { percent } from '../../../parts/shares';
import { DigitPlot } from '../limbs/DigitPlot';

interface NoiseDigitsProps {
  readonly digits: Int16Array;
  /** Those that the step uses. */
  readonly lit: readonly Range[];
}

/** All of a noise element, highest digit on the left as in any number. */
export function NoiseDigits({ digits, lit }: NoiseDigitsProps): ReactNode {
  const { length } = digits;
  return (
    <div className="tuned-digits" data-tone="b" role="img" aria-label={`${length} digits of noise`}>
      <DigitPlot digits={digits.toReversed()} limit={NOISE_DIGIT_LIMIT}>
        {lit.map(({ from, to }, i) => (
          <i key={i} style={{ right: percent(from, length), width: percent(to - from, length) }} />
        ))}
      </DigitPlot>
    </div>
  );
}
