import type { ReactNode } from 'react';
import { formatValue } from '../../ui/lessons/values';
import { percent } from '../../ui/parts/shares';
import './bars.css';

export interface Bar {
  readonly label: string;
  readonly value: number;
  /** How much of it is drawn solid. The rest is hatched. */
  readonly part?: number;
  readonly note?: string;
}

interface BarsProps {
  readonly title: string;
  readonly bars: readonly Bar[];
  /** What the solid and the hatched parts are. */
  readonly legend?: readonly [string, string];
}

/** A bar chart that is also the table of its numbers. */
export function Bars({ title, bars, legend }: BarsProps): ReactNode {
  const largest = Math.max(...bars.map(({ value }) => value));
  const width = (value: number): string => percent(value, largest);
  return (
    <table className="lesson-bars">
      <caption>
        <b>{title}</b>
        {legend?.map((name, i) => (
          <small key={name}>
            <i data-rest={i > 0} /> {name}
          </small>
        ))}
      </caption>
      <tbody>
        {bars.map(({ label, value, part = value, note }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td className="lesson-bar">
              <i style={{ width: width(part) }} />
              {part < value && <i data-rest style={{ width: width(value - part) }} />}
              {legend && (
                <span className="visually-hidden">
                  {legend[0]}: {formatValue(part)} of
                </span>
              )}
            </td>
            <td>{formatValue(value)}</td>
            {bars.some((bar) => bar.note) && <td className="muted">{note}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
