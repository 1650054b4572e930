import type { ReactNode } from 'react';
import { formatChipTime, formatCount } from '../../core/base/format';
import type { EntryFigures, Standing } from '../../core/analysis/verdict/ranking';
import { meaningOf } from '../parts/glossary';
import { Line, Table } from '../parts/Table';

interface RankingTableProps {
  readonly ranking: readonly Standing[];
  readonly clockMHz: number;
}

function ranked(row: Standing, metric: keyof EntryFigures, unit = ''): ReactNode {
  const value = row[metric];
  return (
    <>
      {value === null ? 'not known' : formatCount(value) + unit}{' '}
      <span className="place">{value !== null && `#${row.rank[metric]}`}</span>
    </>
  );
}

export function RankingTable({ ranking, clockMHz }: RankingTableProps): ReactNode {
  const columns = [
    {
      title: 'Fastest first',
      hint: "The images' cycles and stack were measured when they were built, and this file's just now. #1 is the least.",
      words: true,
    },
    `At ${clockMHz} MHz`,
    { title: 'Cycles', hint: meaningOf('cycles') },
    {
      title: 'Stack',
      hint: 'The deepest that the stack goes during the call, with its return address.',
    },
    { title: 'Code', hint: meaningOf('code') },
  ];
  return (
    <Table label="Ranking" className="check-table" columns={columns}>
      {ranking.map((row) => (
        <Line
          key={`${row.yours} ${row.names[0]}`}
          aria-current={row.yours || undefined}
          cells={[
            <div className="wraps">
              {row.yours && <span aria-hidden="true">▸ </span>}
              {row.names.join(', ')}
            </div>,
            formatChipTime(row.cycles, clockMHz),
            ranked(row, 'cycles'),
            ranked(row, 'stackBytes', ' B'),
            ranked(row, 'codeBytes', ' B'),
          ]}
        />
      ))}
    </Table>
  );
}
