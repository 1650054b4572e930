import type { ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import { DIGITS } from '../../core/schemes/threebears/model/field';
import {
  carryingDigits,
  DESIGN_NAMES,
  DESIGNS,
  noiseVariance,
  type DesignName,
} from '../../core/analysis/noise/designs';
import { SMALLEST_PROBABILITY } from '../../core/analysis/noise/distribution';
import type { Tally } from '../../core/analysis/noise/trial';
import { countUp } from '../../core/base/numbers';
import type { Editable } from '../links/useLinkedState';
import { roundAxis } from '../parts/scales';
import type { NoiseState } from './noise-link';
import { linePath, Plot, powerTick, type Axis } from './Plot';
import type { Predictions } from './predictions';

interface DigitPlotProps extends Editable<NoiseState> {
  readonly label: string;
  readonly y: Axis;
  readonly lines: readonly (readonly [DesignName, readonly number[]])[];
  readonly dots?: readonly number[];
}

const ALL_DIGITS = countUp(DIGITS);
const DIGIT_AXIS = { min: 0, max: DIGITS - 1, ticks: [0, 78, 156, 234, 311], title: 'Digit' };

function DigitPlot({ state, update, label, y: axis, lines, dots }: DigitPlotProps): ReactNode {
  const { parameters, digit } = state;
  const carrying = new Set(carryingDigits(DESIGNS.threebears, parameters));
  const unused = ALL_DIGITS.filter((each) => !carrying.has(each));
  const [first, last] = [unused[0], unused[unused.length - 1]];
  return (
    <Plot
      label={label}
      height={232}
      x={DIGIT_AXIS}
      y={axis}
      onPick={(at) => update({ digit: Math.round(at) }, 'replace')}
    >
      {(x, y) => (
        <>
          <rect
            className="noise-unused"
            x={x(first)}
            width={x(last) - x(first)}
            y={y(axis.max)}
            height={y(axis.min) - y(axis.max)}
          />
          {dots?.map((value, i) => (
            <circle key={i} className="noise-bar" cx={x(i)} cy={y(value)} r={2.5} />
          ))}
          {lines.map(([name, values]) => (
            <path
              key={name}
              className="noise-line"
              data-design={name}
              d={linePath(values.map((value, i) => [x(i), y(value)]))}
            />
          ))}
          <path className="noise-cursor" d={`M${x(digit)} ${y(axis.min)}V${y(axis.max)}`} />
        </>
      )}
    </Plot>
  );
}

/** Rounding does not change the noise, so three bits have no line of their own. */
const MODULI: readonly DesignName[] = ['threebears', 'unclarified', 'mersenne'];

export function VarianceChart({
  tally,
  ...props
}: Editable<NoiseState> & { readonly tally: Tally | undefined }): ReactNode {
  const lines = MODULI.map(
    (name) =>
      [
        name,
        ALL_DIGITS.map((digit) => noiseVariance(DESIGNS[name], props.state.parameters, digit)),
      ] as const,
  );
  const peaks = lines.map(([name, values]) => {
    const peak = Math.max(...values);
    return `${DESIGNS[name].label} peaks at ${formatCount(Math.round(peak))}, in digit ${values.indexOf(peak)}`;
  });
  return (
    <DigitPlot
      {...props}
      label={`The variance of each digit's noise. ${peaks.join('. ')}.`}
      y={{
        ...roundAxis(0, Math.max(...lines.flatMap(([, values]) => values))),
        format: formatCount,
        title: 'Variance of the noise',
      }}
      lines={lines}
      dots={tally && Array.from(tally.noiseSquared, (sum) => sum / tally.exchanges)}
    />
  );
}

export function MisreadChart({
  predictions,
  ...props
}: Editable<NoiseState> & { readonly predictions: Predictions<DesignName> }): ReactNode {
  const lines = DESIGN_NAMES.flatMap((name) => {
    const bits = predictions[name]?.misread.map((p) =>
      Math.log2(Math.max(p, SMALLEST_PROBABILITY)),
    );
    return bits ? [[name, bits] as const] : [];
  });
  const lowest = Math.min(-5, ...lines.flatMap(([, values]) => values));
  const floored = lowest <= Math.log2(SMALLEST_PROBABILITY);
  return (
    <DigitPlot
      {...props}
      label="The chance of misreading each digit, for each design. The table gives the figures."
      y={{
        ...roundAxis(lowest, 0),
        format: (exponent) => powerTick(2, exponent),
        title: `Chance that a bit in it is misread${floored ? '; flat where too small to compute' : ''}`,
      }}
      lines={lines}
    />
  );
}
