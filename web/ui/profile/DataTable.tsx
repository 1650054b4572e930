import { useMemo, useState, type ReactNode } from 'react';
import { formatCount } from '../../core/format';
import { Hint } from '../parts/Hint';
import './tables.css';

export interface Column<Row> {
  readonly name: string;
  readonly hint?: string;
  /** What it is sorted by. */
  readonly value: (row: Row) => string | number;
  readonly cell: (row: Row) => ReactNode;
  /** Words are set to the left, sorted upward first, and searched by the filter. */
  readonly words?: boolean;
}

interface DataTableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** The name of the column that it is sorted by at first. */
  readonly sortedBy: string;
}

/** Only a page is ever in the document, so that thousands of rows cost nothing. */
const PAGE_ROWS = 20;
const names = new Intl.Collator('en', { numeric: true });

function ascending(a: string | number, b: string | number): number {
  return typeof a === 'number' && typeof b === 'number'
    ? a - b
    : names.compare(String(a), String(b));
}

export function DataTable<Row>({ label, rows, columns, sortedBy }: DataTableProps<Row>): ReactNode {
  const [order, setOrder] = useState({ name: sortedBy, upward: false });
  const [filter, setFilter] = useState('');
  const [wantedPage, setPage] = useState(0);

  const sorted = useMemo(() => {
    const { value } = columns.find(({ name }) => name === order.name) ?? columns[0];
    const sought = filter.trim().toLowerCase();
    const texts = columns.filter(({ words }) => words);
    return rows
      .filter((row) => texts.some((text) => String(text.value(row)).toLowerCase().includes(sought)))
      .sort((a, b) => (order.upward ? 1 : -1) * ascending(value(a), value(b)));
  }, [rows, columns, order, filter]);

  const lastPage = Math.max(0, Math.ceil(sorted.length / PAGE_ROWS) - 1);
  const page = Math.min(wantedPage, lastPage);
  const first = page * PAGE_ROWS;
  const shown = sorted.slice(first, first + PAGE_ROWS);
  const sortBy = ({ name, words = false }: Column<Row>): void => {
    setOrder({ name, upward: name === order.name ? !order.upward : words });
    setPage(0);
  };

  return (
    <div className="data-table stack">
      <div className="row small">
        <input
          type="text"
          aria-label="Filter the rows"
          placeholder="Filter by name"
          spellCheck={false}
          value={filter}
          onChange={(event) => {
            setFilter(event.target.value);
            setPage(0);
          }}
        />
        <span className="push muted figure" role="status">
          {shown.length === 0
            ? 'No rows'
            : `Rows ${formatCount(first + 1)} to ${formatCount(first + shown.length)} of ${formatCount(sorted.length)}`}
        </span>
        <button className="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
          Previous
        </button>
        <button className="button" disabled={page === lastPage} onClick={() => setPage(page + 1)}>
          Next
        </button>
      </div>
      <div className="scroller" role="group" aria-label={label} tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column) => {
                const active = column.name === order.name;
                const button = (
                  <button onClick={() => sortBy(column)}>
                    {column.name}
                    <span aria-hidden="true">{active && (order.upward ? ' ▲' : ' ▼')}</span>
                  </button>
                );
                return (
                  <th
                    key={column.name}
                    scope="col"
                    data-words={column.words}
                    aria-sort={active ? (order.upward ? 'ascending' : 'descending') : undefined}
                  >
                    {column.hint ? <Hint text={column.hint}>{button}</Hint> : button}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, i) => (
              <tr key={first + i}>
                {columns.map(({ name, words, cell }, place) => {
                  const Cell = place === 0 ? 'th' : 'td';
                  return (
                    <Cell key={name} scope={place === 0 ? 'row' : undefined} data-words={words}>
                      {cell(row)}
                    </Cell>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
