import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import { Bar } from '../../../parts/Bar';

export interface FigureRow {
  readonly name: ReactNode;
  readonly values: readonly number[];
  /** Marks the row that the others are there to be compared with. */
  readonly isOwn?: boolean;
}

interface FiguresProps {
  readonly title: ReactNode;
  readonly units: readonly string[];
  readonly rows: readonly FigureRow[];
}

/** A small table in which every number has a bar, on its column's scale. */
export function Figures({ title, units, rows }: FiguresProps): ReactNode {
  const most = units.map((_, i) => Math.max(...rows.map(({ values }) => values[i])));
  return (
    <table className="tuned-figures figure">
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {units.map((unit) => (
            <th key={unit} scope="col">
              {unit}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, values, isOwn }, row) => (
          <tr key={row} data-own={isOwn || undefined}>
            <th scope="row">{name}</th>
            {values.map((value, i) => (
              <td key={i}>
                <div style={{ gridTemplateColumns: `1fr ${formatCount(most[i]).length}ch` }}>
                  <Bar values={[value]} whole={most[i]} />
                  {formatCount(value)}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
