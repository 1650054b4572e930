import { createContext, use, type HTMLAttributes, type ReactNode } from 'react';
import type { SortOrder } from '../../core/base/table';
import { Hint, Term } from './Hint';
import './table.css';

export interface Column<Key extends string = string> {
  readonly title: ReactNode;
  readonly hint?: string;
  /** Figures are set to the right. Words, and any first column, are set to the left. */
  readonly words?: boolean;
  /** Set if the table can be sorted by it. */
  readonly key?: Key;
}

/** The table only asks for an order. Its owner sorts the lines, and may keep the order in a link. */
interface Sorting<Key extends string> {
  readonly order: SortOrder<Key>;
  readonly onOrder: (order: SortOrder<Key>) => void;
}

const Layout = createContext<{ columns: readonly Column[]; stacks?: boolean }>({ columns: [] });

interface HeadingProps<Key extends string> extends Partial<Sorting<Key>> {
  readonly column: Column<Key>;
}

function Title({ of: { title, hint } }: { readonly of: Column }): ReactNode {
  return hint ? <Term means={hint}>{title}</Term> : title;
}

function Heading<Key extends string>({ column, order, onOrder }: HeadingProps<Key>): ReactNode {
  const { title, hint, words, key } = column;
  if (title === '') return <td />;
  if (!key || !order) {
    return (
      <th scope="col" data-words={words}>
        <Title of={column} />
      </th>
    );
  }
  const active = key === order.key;
  const button = (
    <button onClick={() => onOrder?.({ key, descending: active && !order.descending })}>
      {title}
      <span aria-hidden="true">{active && (order.descending ? ' ▼' : ' ▲')}</span>
    </button>
  );
  const direction = order.descending ? 'descending' : 'ascending';
  return (
    <th scope="col" data-words={words} aria-sort={active ? direction : undefined}>
      {hint ? <Hint text={hint}>{button}</Hint> : button}
    </th>
  );
}

interface TableProps<Key extends string> extends Partial<Sorting<Key>> {
  readonly label: string;
  readonly className?: string;
  /** A column of figures may be given by its title alone. */
  readonly columns: readonly (Column<Key> | string)[];
  /** Titles above the columns' own, each with the number of columns that it spans. */
  readonly bands?: Readonly<Record<string, number>>;
  /** On a phone each line becomes a list, with a column's title before each figure. */
  readonly stacks?: boolean;
  /** Each is a `Line`. */
  readonly children?: ReactNode;
  /** More lines, by the title of their group. */
  readonly groups?: Readonly<Record<string, ReactNode>>;
}

/** A table of data, which scrolls sideways if it must. */
export function Table<Key extends string>(props: TableProps<Key>): ReactNode {
  const { label, className = '', bands, stacks, children, groups = {}, order, onOrder } = props;
  const columns = props.columns.map((each) => (typeof each === 'string' ? { title: each } : each));
  return (
    <div className={`table ${className}`} role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label} data-stacks={stacks}>
        <thead hidden={columns.length === 0}>
          {bands && (
            <tr className="small">
              {Object.entries(bands).map(([title, span]) => (
                <th key={title} scope="colgroup" colSpan={span}>
                  {title}
                </th>
              ))}
            </tr>
          )}
          <tr>
            {columns.map((column, i) => (
              <Heading key={i} column={column} order={order} onOrder={onOrder} />
            ))}
          </tr>
        </thead>
        <Layout value={{ columns, stacks }}>
          {children && <tbody>{children}</tbody>}
          {Object.entries(groups).map(([title, lines]) => (
            <tbody key={title}>
              <tr>
                <th scope="rowgroup" colSpan={columns.length}>
                  <strong>{title}</strong>
                </th>
              </tr>
              {lines}
            </tbody>
          ))}
        </Layout>
      </table>
    </div>
  );
}

interface LineProps extends HTMLAttributes<HTMLTableRowElement> {
  readonly cells: readonly ReactNode[];
  /** The cell that names the line. */
  readonly nameAt?: number;
  /** The cell that widens to fill the line, if there are fewer cells than columns. */
  readonly wideAt?: number;
}

export function Line({ cells, nameAt = 0, wideAt = Infinity, ...row }: LineProps): ReactNode {
  const { columns, stacks } = use(Layout);
  const missing = columns.length - cells.length;
  return (
    <tr {...row}>
      {cells.map((cell, i) => {
        const Cell = i === nameAt ? 'th' : 'td';
        const wide = i === wideAt && missing > 0;
        const column = columns.at(i > wideAt ? i + missing : i);
        const titled = stacks && i !== nameAt && !wide;
        return (
          <Cell
            key={i}
            scope={i === nameAt ? 'row' : undefined}
            colSpan={wide ? missing + 1 : undefined}
            data-words={wide || column?.words}
          >
            {titled && column && (
              <span className="cell-title">
                <Title of={column} />
              </span>
            )}
            {titled ? <div>{cell}</div> : cell}
          </Cell>
        );
      })}
    </tr>
  );
}
