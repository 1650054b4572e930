import type { ReactNode } from 'react';
import { formatValue } from '../../ui/lessons/values';
import '../../ui/parts/table.css';
import './figures.css';

interface FigureProps {
  /** Says where its numbers come from: a model, a run or a report. */
  readonly caption: ReactNode;
  readonly children: ReactNode;
}

export function Figure({ caption, children }: FigureProps): ReactNode {
  return (
    <figure className="card lesson-figure" tabIndex={0}>
      {children}
      <figcaption>{caption}</figcaption>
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

export function Table({ head, rows, mark, words }: TableProps): ReactNode {
  return (
    <div className="table lesson-table" data-words={words}>
      <table>
        {head && (
          <thead>
            <tr>
              {head.map((cell, i) => (cell === '' ? <td key={i} /> : <th key={i}>{cell}</th>))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row} aria-current={row === mark || undefined}>
              <th scope="row">{formatCell(name)}</th>
              {cells.map((cell, i) => (
                <td key={i}>{formatCell(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
