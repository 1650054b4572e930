import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import { sum } from '../../../../core/base/numbers';
import {
  RAM_USES,
  type RamRun,
  type RamUse,
  type StreamData,
} from '../../../../core/schemes/threebears/views/stream/data';
import { Term } from '../../../parts/Hint';
import { leaveFocus } from '../../../parts/pointer';
import { percent } from '../../../parts/shares';
import type { PanelViewProps } from '../../view-props';

const COLUMNS = 50;

const NAMES: Readonly<Record<RamUse, string>> = {
  sum: 'Sums of products',
  hash: 'The hash’s state',
  packed: 'Packed noise',
  seed: 'The matrix seed',
  chunk: 'The chunk',
  carries: 'Stream’s place, carries',
  returns: 'Return addresses',
  saved: 'Saved registers, scratch',
  static: 'Static data',
  free: 'Not in use',
};

function bytesOf(runs: readonly RamRun[], use?: RamUse): number {
  return sum(runs.filter((run) => !use || run.use === use).map(({ bytes }) => bytes));
}

/** The cells from `first` on, in reading order. */
function outlineOf(first: number, bytes: number): string {
  if (bytes === 0) return '';
  const width = Math.min(bytes, COLUMNS - (first % COLUMNS));
  const strip = `M${first % COLUMNS} ${Math.floor(first / COLUMNS)}h${width}v1h${-width}z`;
  return strip + outlineOf(first + width, bytes - width);
}

function RamMap({ runs }: { readonly runs: readonly RamRun[] }): ReactNode {
  const total = bytesOf(runs);
  const rows = Math.ceil(total / COLUMNS);
  const placed = runs.map((run, i) => ({ ...run, first: bytesOf(runs.slice(0, i)) }));
  const lines = [
    ...Array.from({ length: COLUMNS }, (_, x) => `M${x} 0V${rows}`),
    ...Array.from({ length: rows }, (_, y) => `M0 ${y}H${COLUMNS}`),
  ];
  return (
    <div className="ram-map drawn-over" role="img" aria-label={`${total} bytes, a cell for each`}>
      <svg viewBox={`0 0 ${COLUMNS} ${rows}`} preserveAspectRatio="none">
        {placed.map(({ use, first, bytes }) => (
          <path key={first} data-holds={use} d={outlineOf(first, bytes)}>
            <title>{`${NAMES[use]}: ${bytes}`}</title>
          </path>
        ))}
        <path className="ram-lines" d={lines.join('')} />
      </svg>
      {placed.map(
        ({ use, first, bytes }) =>
          bytes >= 2 * COLUMNS && (
            <span key={first} style={{ top: percent(first + bytes / 2, rows * COLUMNS) }}>
              {NAMES[use]}
            </span>
          ),
      )}
    </div>
  );
}

export function RamPanel({
  data: { ram },
  onSeek,
  onDetailChange,
}: PanelViewProps<StreamData>): ReactNode {
  const moments = [ram.now, ram.deepest];
  const uses = RAM_USES.filter(
    (use) => use === 'free' || moments.some((runs) => bytesOf(runs, use) > 0),
  );
  return (
    <div className="card tuned-ledger" data-testid="ram">
      <header>
        <h2 className="figure">
          All {formatCount(bytesOf(ram.deepest))} bytes of <Term of="ram">RAM</Term>
        </h2>
        <button
          className="button push"
          data-screen-only
          onMouseDown={leaveFocus}
          onClick={() => {
            onDetailChange({ view: 'stream' });
            onSeek(ram.deepestCycle);
          }}
        >
          Go to the fullest
        </button>
      </header>
      <RamMap runs={ram.now} />
      <table className="ram-uses quiet-headings figure">
        <thead>
          <tr>
            <th scope="col">Each cell is a byte</th>
            <th scope="col">now</th>
            <th scope="col">at the fullest</th>
          </tr>
        </thead>
        <tbody>
          {uses.map((use) => (
            <tr key={use}>
              <td>
                <i className="swatch" data-holds={use} />
                {NAMES[use]}
              </td>
              {moments.map((runs, i) => (
                <td key={i}>{bytesOf(runs, use)}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td>In all</td>
            {moments.map((runs, i) => (
              <td key={i}>{formatCount(bytesOf(runs))}</td>
            ))}
          </tr>
        </tfoot>
      </table>
      <p className="muted figure">
        The caller’s <Term of="buffers">buffers</Term> come on top:{' '}
        {ram.buffers.map(({ name, bytes }) => `${name}\u00a0${formatCount(bytes)}`).join(', ')}.
      </p>
    </div>
  );
}
