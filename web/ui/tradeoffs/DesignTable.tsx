import type { ReactNode } from 'react';
import { formatBytes, formatCount, formatMilliseconds } from '../../core/base/format';
import {
  SIZES,
  type DesignOutcome,
  type Row,
  type SortKey,
} from '../../core/analysis/tradeoffs/comparison';
import { formatEnergy } from '../../core/analysis/tradeoffs/conditions';
import { designLabel, WORKLOAD_LABELS } from '../../core/analysis/tradeoffs/design';
import type { Editable } from '../links/useLinkedState';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Line, Table, type Column } from '../parts/Table';
import { Change, describeBuild, FitCell, OpenLinks, OriginCell } from './cells';
import { MeasureButton } from './MeasureButton';
import type { TradeoffsState } from './tradeoffs-link';
import type { Measurements } from './useMeasurements';

const COLUMNS: readonly Column<SortKey>[] = [
  { title: 'Pin' },
  { key: 'image', title: 'Image', hint: meaningOf('image'), words: true },
  { key: 'security', title: 'Security', hint: meaningOf('security'), words: true },
  { key: 'cycles', title: 'Cycles', hint: meaningOf('cycles') },
  { key: 'energy', title: 'Energy', hint: meaningOf('energy') },
  { key: 'ram', title: 'RAM', hint: meaningOf('ram') },
  { key: 'buffers', title: '+ buffers', hint: meaningOf('ramWithBuffers') },
  { key: 'flash', title: 'Flash', hint: meaningOf('flash') },
  { key: 'air', title: 'On air', hint: meaningOf('onAir') },
  { key: 'fit', title: 'Verdict', hint: meaningOf('fit'), words: true },
  { title: 'Figures', words: true },
];

function outcomeCells(outcome: DesignOutcome, base: DesignOutcome | undefined): ReactNode[] {
  const { range, sizes } = outcome;
  return [
    <>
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
    </>,
    formatEnergy(outcome.millijoules),
    ...SIZES.map((size) => (
      <>
        {formatBytes(sizes[size])}
        <small>
          <Change value={sizes[size]} base={base?.sizes[size]} />
        </small>
      </>
    )),
    formatBytes(outcome.airBytes),
    <div className="trade-verdict">
      <FitCell fit={outcome.fit} />
    </div>,
  ];
}

interface DesignTableProps extends Editable<TradeoffsState> {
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
    const about = [image.about, describeBuild(design)].map(
      (text) => text && <p key={text}>{text}</p>,
    );
    const lack =
      design.problems.length > 0
        ? 'It failed, so it has no figure.'
        : 'It does not have this operation.';
    const cells = [
      <input
        type="checkbox"
        aria-label={`Pin ${image.label}`}
        checked={state.pinned.includes(image)}
        onChange={() => onPin(image.id)}
      />,
      <>
        <strong className={design.yours && 'trade-yours'}>
          <Term means={about}>{designLabel(design)}</Term>
        </strong>
        <OpenLinks design={design} state={state} />
      </>,
      <>
        {security}
        {onFront.has(row) && <small className="trade-front">on its front</small>}
      </>,
      ...(outcome
        ? outcomeCells(outcome, row === baseline ? undefined : baseline?.outcome)
        : [lack]),
      <>
        <OriginCell design={design} />
        {!design.yours && (
          <MeasureButton
            className="button small"
            aria-label={`Measure ${image.label}`}
            images={[image]}
            place={image.id}
            measurements={measurements}
          >
            Measure
          </MeasureButton>
        )}
      </>,
    ];
    const fits = outcome?.fit.fits ?? false;
    return <Line key={image.id} cells={cells} nameAt={1} wideAt={3} data-fits={fits} />;
  };
  return (
    <Table
      label={`Images: ${WORKLOAD_LABELS[workload]}`}
      className="trade-table"
      columns={COLUMNS}
      order={order}
      onOrder={(asked) => update({ order: asked })}
    >
      {rows.map(line)}
    </Table>
  );
}
