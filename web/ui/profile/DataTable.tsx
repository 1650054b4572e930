import { useMemo, useState, type ReactNode } from 'react';
import { sortedBy, type SortOrder } from '../../core/base/table';
import { formatCount } from '../../core/base/format';
import { TextBox } from '../parts/Field';
import { Line, Table } from '../parts/Table';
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
  readonly firstBy: string;
}

/** Only a page is ever in the document, so that thousands of rows cost nothing. */
const PAGE_ROWS = 20;

/** A long table, with a filter and pages. */
export function DataTable<Row>({ label, rows, columns, firstBy }: DataTableProps<Row>): ReactNode {
  const [order, setOrder] = useState<SortOrder>({ key: firstBy, descending: true });
  const [filter, setFilter] = useState('');
  const [wantedPage, setPage] = useState(0);

  const sorted = useMemo(() => {
    const { value } = columns.find(({ name }) => name === order.key) ?? columns[0];
    const sought = filter.trim().toLowerCase();
    const texts = columns.filter(({ words }) => words);
    const found = rows.filter((row) =>
      texts.some((text) => String(text.value(row)).toLowerCase().includes(sought)),
    );
    return sortedBy(found, value, order.descending);
  }, [rows, columns, order, filter]);

  const lastPage = Math.max(0, Math.ceil(sorted.length / PAGE_ROWS) - 1);
  const page = Math.min(wantedPage, lastPage);
  const first = page * PAGE_ROWS;
  const shown = sorted.slice(first, first + PAGE_ROWS);
  const onOrder = (asked: SortOrder): void => {
    const largestFirst =
      asked.key !== order.key && !columns.find(({ name }) => name === asked.key)?.words;
    setOrder({ ...asked, descending: asked.descending || largestFirst });
    setPage(0);
  };

  return (
    <div className="data-table stack">
      <div className="row small">
        <TextBox
          aria-label="Filter the rows"
          placeholder="Filter by name"
          text={filter}
          onChange={(text) => {
            setFilter(text);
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
      <Table
        label={label}
        className="small"
        columns={columns.map(({ name, hint, words }) => ({ key: name, title: name, hint, words }))}
        order={order}
        onOrder={onOrder}
      >
        {shown.map((row, i) => (
          <Line key={first + i} cells={columns.map(({ cell }) => cell(row))} />
        ))}
      </Table>
    </div>
  );
}
