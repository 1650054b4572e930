import type { ReactNode } from 'react';
import { formatValue } from '../../ui/lessons/values';
import { Line, Table as AnyTable } from '../../ui/parts/Table';
import './figures.css';

interface FigureProps {
  /** Says where its numbers come from: a model, a run or a report. */
  readonly caption: ReactNode;
  readonly children: ReactNode;
}

export function Figure({ caption, children }: FigureProps): ReactNode {
  return (
    <figure className="card figure lesson-figure" tabIndex={0}>
      {children}
      <figcaption className="muted small">{caption}</figcaption>
    </figure>
  );
}

/** A figure that sets a problem. */
export interface Worked<Problem> {
  readonly of: Problem;
  /** Whether to work it out, or only to set it. */
  readonly worked?: boolean;
}

interface TableProps {
  readonly head?: readonly ReactNode[];
  /** The first cell of each names it. */
  readonly rows: readonly (readonly ReactNode[])[];
  /** The row to look at. */
  readonly mark?: number;
  /** Set if the cells are words, which align left. */
  readonly words?: boolean;
}

function formatCell(cell: ReactNode): ReactNode {
  if (cell === undefined) throw new Error('A cell of a table is undefined.');
  return typeof cell === 'number' || typeof cell === 'bigint' ? formatValue(cell) : cell;
}

export function Table({ head = [], rows, mark, words }: TableProps): ReactNode {
  const columns = head.map((title) => ({ title, words }));
  return (
    <AnyTable label="Figures" className="lesson-table" columns={columns}>
      {rows.map((cells, row) => (
        <Line key={row} cells={cells.map(formatCell)} aria-current={row === mark || undefined} />
      ))}
    </AnyTable>
  );
}
