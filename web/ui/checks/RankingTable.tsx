import type { ReactNode } from 'react';
import { CLOCK_MHZ } from '../../core/avr/chips';
import { formatChipTime, formatCount } from '../../core/format';
import type { Figures, Standing } from '../../core/verdict/ranking';
import { Term } from '../parts/Hint';

interface RankingTableProps {
  readonly ranking: readonly Standing[];
  readonly clockMHz: number | undefined;
}

function Ranked({
  row,
  metric,
  unit = '',
}: {
  readonly row: Standing;
  readonly metric: keyof Figures;
  readonly unit?: string;
}): ReactNode {
  const value = row[metric];
  return (
    <td className="number">
      {value === null ? 'not known' : formatCount(value) + unit}{' '}
      <span className="place">{value !== null && `#${row.rank[metric]}`}</span>
    </td>
  );
}

export function RankingTable({
  ranking,
  clockMHz = CLOCK_MHZ.default,
}: RankingTableProps): ReactNode {
  return (
    <div className="check-table">
      <table aria-label="Ranking">
        <thead>
          <tr>
            <th scope="col">
              <Term means="The images' cycles and stack were measured when they were built, and this file's just now. #1 is the least.">
                Fastest first
              </Term>
            </th>
            <th scope="col" className="number">
              At {clockMHz} MHz
            </th>
            <th scope="col" className="number">
              <Term of="cycles">Cycles</Term>
            </th>
            <th scope="col" className="number">
              <Term means="The deepest that the stack goes during the call, with its return address.">
                Stack
              </Term>
            </th>
            <th scope="col" className="number">
              <Term of="code">Code</Term>
            </th>
          </tr>
        </thead>
        <tbody>
          {ranking.map((row) => (
            <tr key={`${row.yours} ${row.names[0]}`} aria-current={row.yours || undefined}>
              <th scope="row" className="words">
                {row.yours && <span aria-hidden="true">▸ </span>}
                {row.names.join(', ')}
              </th>
              <td className="number">{formatChipTime(row.cycles, clockMHz)}</td>
              <Ranked row={row} metric="cycles" />
              <Ranked row={row} metric="stackBytes" unit=" B" />
              <Ranked row={row} metric="codeBytes" unit=" B" />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
