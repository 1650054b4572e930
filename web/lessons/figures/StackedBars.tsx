import type { ReactNode } from 'react';
import { sum } from '../../core/base/numbers';
import { formatValue } from '../../ui/lessons/values';
import { percent } from '../../ui/parts/shares';
import './stacked-bars.css';

export interface BarPart {
  readonly name: string;
  readonly tone: 'hashing' | 'arithmetic' | 'solid' | 'striped' | 'faint';
}

interface StackedBar {
  readonly label: ReactNode;
  /** One for each part. */
  readonly values: readonly number[];
  /** In place of the total. */
  readonly note?: ReactNode;
}

interface StackedBarsProps {
  readonly parts: readonly BarPart[];
  readonly bars: readonly StackedBar[];
  readonly unit: string;
  /** Drawn as a line across every bar. */
  readonly limit?: { readonly name: string; readonly value: number };
}

/** For bars of more than two parts, or against a limit. `Bars` draws the rest. */
export function StackedBars({ parts, bars, unit, limit }: StackedBarsProps): ReactNode {
  const longest = Math.max(limit?.value ?? 0, ...bars.map(({ values }) => sum(values)));
  const share = (value: number): string => percent(value, longest);
  const amount = (value: number): string => `${formatValue(value)} ${unit}`;
  return (
    <div className="stacked-bars">
      {bars.map(({ label, values, note }, row) => (
        <div key={row}>
          <p>
            <strong>{label}</strong> <span>{note ?? amount(sum(values))}</span>
          </p>
          <div
            className="stacked-bar"
            role="img"
            aria-label={parts.map(({ name }, i) => `${name}: ${amount(values[i])}`).join('; ')}
          >
            {parts.map(({ name, tone }, i) => (
              <i key={name} data-fill={tone} style={{ width: share(values[i]) }} />
            ))}
            {limit && <b style={{ left: share(limit.value) }} />}
          </div>
        </div>
      ))}
      <p className="stacked-key">
        {parts.map(({ name, tone }) => (
          <span key={name}>
            <i data-fill={tone} /> {name}
          </span>
        ))}
        {limit && (
          <span>
            <b /> {limit.name}: {amount(limit.value)}
          </span>
        )}
      </p>
    </div>
  );
}
