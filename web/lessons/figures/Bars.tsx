import type { ReactNode } from 'react';
import { sum } from '../../core/base/numbers';
import { formatValue } from '../../ui/lessons/values';
import { Bar, TWO_FILLS, type Fill } from '../../ui/parts/Bar';
import './bars.css';

export interface BarRow {
  readonly label: ReactNode;
  readonly value: number;
  /** One for each name in the legend but the last, which has the rest. */
  readonly parts?: readonly number[];
  readonly change?: string;
  readonly note?: ReactNode;
}

interface BarsProps {
  readonly title: string;
  readonly bars: readonly BarRow[];
  readonly legend?: readonly string[];
  readonly fills?: readonly Fill[];
  readonly limit?: number;
}

/** A bar chart that is also the table of its numbers. */
export function Bars({ title, bars, legend = [], fills = TWO_FILLS, limit }: BarsProps): ReactNode {
  const whole = Math.max(limit ?? 0, ...bars.map(({ value }) => value));
  return (
    <table className="lesson-bars">
      <caption>
        <b>{title}</b>
        {legend.map((name, i) => (
          <small key={name}>
            <Bar values={[1]} whole={1} fills={[fills[i]]} /> {name}
          </small>
        ))}
      </caption>
      <tbody>
        {bars.map(({ label, value, parts = [], change, note }, row) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            <td className="lesson-bar">
              <Bar values={[...parts, value - sum(parts)]} {...{ fills, whole, limit }} />
              <span className="visually-hidden">
                {parts.map((part, i) => `${legend[i]}: ${formatValue(part)} of `)}
              </span>
              {note && <p className="row muted">{note}</p>}
            </td>
            <td>{formatValue(value)}</td>
            {bars.some((bar) => bar.change) && <td className="muted">{change}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
