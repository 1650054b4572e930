import type { ReactNode } from 'react';
import {
  formatChange,
  formatCount,
  formatList,
  formatShare,
  hexDigits,
} from '../../../../core/base/format';
import { clamp, countUp, sum } from '../../../../core/base/numbers';
import { BLOCK_BYTES } from '../../../../core/schemes/threebears/model/noise-table';
import { BASE_NAMES, type TableData } from '../../../../core/schemes/threebears/views/table/data';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import { CardsView } from '../../CardsView';
import type { AlgorithmViewProps } from '../../view-props';
import { Formula, Value } from '../karatsuba/Notation';
import { Figures } from './Figures';
import { NoiseDigits } from './NoiseDigits';
import { ProductHeader } from './ProductHeader';
import { rivalRows } from './rivals';
import './tuned.css';
import './table.css';

interface PartProps {
  readonly data: TableData;
}

/** The noise in its two or three parts, each of which multiplies one base. */
function Digits({ data: { digits, entries, pick } }: PartProps): ReactNode {
  const parts = countUp(entries[0].multiples.length);
  const terms = digits.length / parts.length;
  const places = pick ? parts.map((part) => pick.term + part * terms) : [];
  return (
    <>
      <NoiseDigits digits={digits} lit={places.map((from) => ({ from, to: from + 1 }))} />
      <div className="table-parts figure">
        {parts.toReversed().map((part) => (
          <p key={part}>
            {pick ? (
              <>
                digit {places[part]} is <b data-tone="b">{formatChange(digits[places[part]])}</b>
              </>
            ) : (
              `digits ${(part + 1) * terms - 1} to ${part * terms}`
            )}
            , times <b data-tone="a">{BASE_NAMES[part]}</b>
          </p>
        ))}
      </div>
    </>
  );
}

function Entries({ data: { entries, pick } }: PartProps): ReactNode {
  return (
    <div className="table-entries">
      <p className="muted">
        <Term
          of="multiplesTable"
          here="U, V and any W are the other factor, a, shifted to the places of the parts of the noise and taken modulo N. With each entry is the last byte that the chip has stored in it."
        >
          {entries.length} multiples of a
        </Term>{' '}
        (and how often each is picked)
      </p>
      <ul aria-label="The table" data-bases={entries[0].multiples.length}>
        {entries.map(({ name, picks, newest }, i) => (
          <li key={name} aria-current={i === pick?.entry || undefined}>
            <b data-tone="a">{name}</b>
            <span className="mono muted">
              {newest === undefined ? '' : `${hexDigits(newest, 2)}…`}
            </span>
            <span className="figure">({picks})</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** An entry from its high end to its low, with the part that is in RAM. */
function Sliding({ data: { cost, madeBytes, pick } }: PartProps): ReactNode {
  const { entryBytes, keptBytes } = cost;
  const placed = (from: number, to: number): { right: string; width: string } => {
    const [low, high] = [from, to].map((byte) => clamp(byte, 0, entryBytes));
    return { right: percent(low, entryBytes), width: percent(high - low, entryBytes) };
  };
  const oldest = Math.max(0, madeBytes - keptBytes);
  return (
    <div className="table-sliding figure">
      <p>
        <strong>The table slides:</strong>{' '}
        {madeBytes === 0
          ? `it will keep ${keptBytes} bytes of each ${entryBytes}.`
          : `it keeps only bytes ${oldest} to ${madeBytes - 1} of ${entryBytes}.`}
      </p>
      <div data-tone="a" aria-hidden="true">
        <span style={placed(oldest, madeBytes)} />
        {pick && <i style={placed(pick.column, pick.column + BLOCK_BYTES)} />}
      </div>
      <p className="spread muted">
        <span>not made yet</span>
        <span>overwritten</span>
      </p>
    </div>
  );
}

function Ledger({
  data: { cost, entries },
  images = [],
}: AlgorithmViewProps<TableData>): ReactNode {
  const { cycles, stackBytes, tableBytes, entryBytes } = cost;
  const total = sum(Object.values(cycles));
  const bases = BASE_NAMES.slice(0, entries[0].multiples.length);
  return (
    <div className="card tuned-ledger">
      <Figures
        title="One product"
        units={['cycles', 'bytes of stack']}
        rows={[
          ...rivalRows(images, ['me', 'hs', 'tuned'], 'mac'),
          { name: 'This', values: [total, stackBytes], isOwn: true },
        ]}
      />
      <p>
        <strong>It wins</strong> because digits of <Term of="noise">noise</Term> are so small that
        all {entries.length} multiples can be made once. Multiplying is then only adding.{' '}
        {formatList(bases)} are a, shifted to each part of s.
      </p>
      <Figures
        title="Where the time goes"
        units={['cycles']}
        rows={[
          { name: `${formatCount(cost.rows)} rows`, values: [cycles.row], isOwn: true },
          { name: 'Making the table', values: [cycles.product + cycles.columns] },
          { name: 'Shifting', values: [cycles.shift] },
          { name: 'Adding to the sum', values: [cycles.commit] },
        ]}
      />
      <p className="figure" data-testid="price">
        <strong>The price:</strong> the table takes{' '}
        {formatShare(cycles.product + cycles.columns, total)} of the time and{' '}
        {formatCount(tableBytes)} bytes ({formatCount(entries.length * entryBytes)} if it did not
        slide). One factor must be noise, and its secret digits choose addresses, which is unsafe
        with a cache.
      </p>
    </div>
  );
}

export function TableView(props: AlgorithmViewProps<TableData>): ReactNode {
  const { data } = props;
  return (
    <CardsView name="table" className="tuned table-view">
      <div className="card">
        <ProductHeader
          data={data}
          noun="product"
          compared="Every byte of the table, the entry that each row picks, the registers after each step and the whole product are compared with it."
        >
          <Formula>a ⋆ s</Formula> by table: the <Term of="digit">digits</Term> of the noise s
        </ProductHeader>
        <Digits data={data} />
      </div>
      <div className="card table-work">
        <Entries data={data} />
        <div className="table-step">
          <h2 className="figure" data-testid="focus">
            {data.title}
          </h2>
          <dl>
            {data.lines.map(({ label, owner, value }) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  <Value
                    of={value}
                    owner={owner}
                    format={(bytes) => hexDigits(bytes, 2 * BLOCK_BYTES)}
                  />
                </dd>
              </div>
            ))}
          </dl>
          <Sliding data={data} />
        </div>
      </div>
      <Ledger {...props} />
    </CardsView>
  );
}
