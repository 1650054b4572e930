import type { ReactNode } from 'react';
import { imageLabel } from '../../core/catalogue';
import { formatCount, formatMilliseconds } from '../../core/format';
import { describeChoices } from '../../core/tradeoffs/choices';
import { SIZES, type Outcome, type Row, type SortKey } from '../../core/tradeoffs/comparison';
import { formatEnergy } from '../../core/tradeoffs/conditions';
import { WORKLOAD_LABELS } from '../../core/tradeoffs/design';
import { meaningOf } from '../parts/glossary';
import { Hint, Term } from '../parts/Hint';
import { Change, FitCell, OpenLinks, OriginCell } from './cells';
import type { PanelProps } from './panel-props';
import type { Measurements } from './useMeasurements';

const HEADS: readonly { key: SortKey; title: string; hint: string; words?: true }[] = [
  { key: 'image', title: 'Image', hint: meaningOf('image'), words: true },
  { key: 'security', title: 'Security', hint: meaningOf('security'), words: true },
  { key: 'cycles', title: 'Cycles', hint: meaningOf('cycles') },
  { key: 'energy', title: 'Energy', hint: meaningOf('energy') },
  { key: 'ram', title: 'RAM', hint: meaningOf('ram') },
  { key: 'buffers', title: '+ buffers', hint: meaningOf('ramWithBuffers') },
  { key: 'flash', title: 'Flash', hint: meaningOf('flash') },
  { key: 'air', title: 'On air', hint: meaningOf('onAir') },
  { key: 'fit', title: 'Verdict', hint: meaningOf('fit'), words: true },
];

interface OutcomeProps {
  readonly outcome: Outcome;
  readonly base: Outcome | undefined;
}

function OutcomeCells({ outcome, base }: OutcomeProps): ReactNode {
  const { range, sizes } = outcome;
  return (
    <>
      <td>
        {formatCount(outcome.cycles)}
        <small>
          {formatMilliseconds(outcome.milliseconds)}
          <Change value={outcome.cycles} base={base?.cycles} />
        </small>
        {range && (
          <small>
            <Term
              means={`Its time varies with its inputs, such as ML-KEM’s public matrix seed. The build recorded this range over ${range.seeds} seeds.`}
            >
              {formatCount(range.min)}–{formatCount(range.max)}
            </Term>
          </small>
        )}
      </td>
      <td>{formatEnergy(outcome.millijoules)}</td>
      {SIZES.map((size) => (
        <td key={size}>
          {formatCount(sizes[size])} B
          <small>
            <Change value={sizes[size]} base={base?.sizes[size]} />
          </small>
        </td>
      ))}
      <td>{formatCount(outcome.airBytes)} B</td>
      <td data-words className="trade-verdict">
        <FitCell fit={outcome.fit} />
      </td>
    </>
  );
}

interface DesignTableProps extends PanelProps {
  /** In the order to show. */
  readonly rows: readonly Row[];
  /** The others show how far they are from it. */
  readonly baseline: Row | undefined;
  readonly onFront: ReadonlySet<Row>;
  readonly measurements: Measurements;
  readonly onPin: (id: string) => void;
}

export function DesignTable(props: DesignTableProps): ReactNode {
  const { state, update, rows, baseline, onFront, measurements, onPin } = props;
  const { order, workload } = state;
  const line = (row: Row): ReactNode => {
    const { design, security, outcome } = row;
    const { image } = design;
    return (
      <tr key={image.id} data-fits={outcome?.fit.fits ?? false}>
        <td>
          <input
            type="checkbox"
            aria-label={`Pin ${image.label}`}
            checked={state.pinned.includes(image)}
            onChange={() => onPin(image.id)}
          />
        </td>
        <th scope="row" data-words>
          <Hint
            openOnTap
            text={
              <>
                <p>{image.about}</p>
                <p>{describeChoices(image)}</p>
              </>
            }
          >
            <strong className="term" tabIndex={0}>
              {imageLabel(image)}
            </strong>
          </Hint>
          <OpenLinks image={image} workload={workload} clockMHz={state.conditions.clockMHz} />
        </th>
        <td data-words>
          {security}
          {onFront.has(row) && <small className="trade-front">on its front</small>}
        </td>
        {outcome ? (
          <OutcomeCells outcome={outcome} base={row === baseline ? undefined : baseline?.outcome} />
        ) : (
          <td colSpan={7} data-words className="muted">
            {design.problems.length > 0
              ? 'It failed, so it has no figure.'
              : 'It does not have this operation.'}
          </td>
        )}
        <td data-words>
          <OriginCell design={design} />
          <button
            className="button small"
            aria-label={`Measure ${image.label}`}
            disabled={measurements.status === 'running'}
            onClick={() => measurements.measure([image])}
          >
            Measure
          </button>
        </td>
      </tr>
    );
  };
  return (
    <div className="trade-scroller" role="group" aria-label="Images" tabIndex={0}>
      <table className="trade-table" aria-label={`Images: ${WORKLOAD_LABELS[workload]}`}>
        <thead>
          <tr>
            <th scope="col">Pin</th>
            {HEADS.map(({ key, title, hint, words }) => {
              const active = key === order.key;
              const direction = order.descending ? 'descending' : 'ascending';
              return (
                <th
                  key={key}
                  scope="col"
                  data-words={words}
                  aria-sort={active ? direction : undefined}
                >
                  <Hint text={hint}>
                    <button
                      onClick={() =>
                        update({ order: { key, descending: active && !order.descending } })
                      }
                    >
                      {title}
                      <span aria-hidden="true">{active && (order.descending ? ' ▼' : ' ▲')}</span>
                    </button>
                  </Hint>
                </th>
              );
            })}
            <th scope="col" data-words>
              Figures
            </th>
          </tr>
        </thead>
        <tbody>{rows.map(line)}</tbody>
      </table>
    </div>
  );
}
