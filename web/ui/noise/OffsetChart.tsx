import { sum, countUp } from '../../core/base/numbers';
import type { ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import { indexOf, type Distribution } from '../../core/analysis/noise/distribution';
import { isMisread, MARGIN } from '../../core/analysis/noise/prediction';
import { roundAxis } from '../parts/scales';
import { linePath, Plot, powerTick } from './Plot';
import { percentage, signed } from './Probability';

interface OffsetChartProps {
  readonly predicted: Distribution | undefined;
  /** How often each offset occurred. */
  readonly counted: Float64Array | undefined;
  readonly scale: 'log' | 'linear';
}

const BIN = 8;
const REACH = 384;
const BIN_STARTS = Array.from({ length: (2 * REACH) / BIN }, (_, i) => i * BIN - REACH);
const LOG_AXIS = { min: -8, max: 0, ticks: [-8, -6, -4, -2, 0] };

function binned(values: Float64Array | undefined, total: number): number[] {
  if (!values) return [];
  return BIN_STARTS.map(
    (start) => sum(countUp(BIN, start).map((at) => values[indexOf(at)])) / total,
  );
}

/** The predicted distribution of the decoding noise, over a histogram from real exchanges. */
export function OffsetChart({ predicted, counted, scale }: OffsetChartProps): ReactNode {
  const digits = counted?.reduce((total, count) => total + count) ?? 0;
  const misread = counted?.reduce(
    (total, count, i) => total + (i >= MARGIN && i < 3 * MARGIN ? count : 0),
    0,
  );
  const [bars, curve] = [binned(counted, digits), binned(predicted, 1)];
  const level = scale === 'log' ? Math.log10 : (share: number): number => share;
  const axis =
    scale === 'log'
      ? { ...LOG_AXIS, format: (exponent: number) => powerTick(10, exponent) }
      : { ...roundAxis(0, Math.max(0.01, ...(predicted ? curve : bars))), format: percentage };
  return (
    <Plot
      label={`The predicted offsets over a histogram of ${formatCount(digits)} real digits, of which ${formatCount(misread ?? 0)} are past the margin of ${MARGIN}.`}
      height={360}
      x={{
        min: -REACH,
        max: REACH,
        ticks: [-384, -256, -128, 0, 128, 256, 384],
        format: (tick) => signed(tick),
        title: "Offset of Alice's digit, out of 1,024",
      }}
      y={{ ...axis, title: `Share of digits, in bins of ${BIN}` }}
    >
      {(x, y) => (
        <>
          {[-REACH, MARGIN].map((start) => (
            <g key={start} className="noise-danger">
              <rect
                x={x(start)}
                width={x(REACH) - x(MARGIN)}
                y={y(axis.max)}
                height={y(axis.min) - y(axis.max)}
              />
              <text x={x(start + (REACH - MARGIN) / 2)} y={y(axis.max) + 20} textAnchor="middle">
                bit misread
              </text>
            </g>
          ))}
          {bars.map((share, i) => (
            <rect
              key={i}
              className={isMisread(BIN_STARTS[i]) ? 'noise-bar misread' : 'noise-bar'}
              x={x(BIN_STARTS[i]) + 0.5}
              width={x(BIN) - x(0) - 1}
              y={y(level(share))}
              height={y(axis.min) - y(level(share))}
            />
          ))}
          <path
            className="noise-line"
            d={linePath(
              curve.flatMap((share, i) =>
                level(share) < axis.min
                  ? []
                  : [[x(BIN_STARTS[i] + BIN / 2), y(level(share))] as const],
              ),
            )}
          />
        </>
      )}
    </Plot>
  );
}
