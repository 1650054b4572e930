import type { ReactNode } from 'react';
import { formatBytes, formatCount, formatMilliseconds } from '../../core/base/format';
import { outcomeOf, type DesignOutcome } from '../../core/analysis/tradeoffs/comparison';
import { formatEnergy } from '../../core/analysis/tradeoffs/conditions';
import {
  designLabel,
  securityOf,
  WORKLOAD_LABELS,
  WORKLOADS,
  type Design,
} from '../../core/analysis/tradeoffs/design';
import { DISTINCT_CHIPS } from '../../core/analysis/tradeoffs/fit';
import { Line, Table } from '../parts/Table';
import { Change, describeBuild, FitCell, OpenLinks, OriginCell } from './cells';
import type { TradeoffsState } from './tradeoffs-link';

interface SideBySideProps {
  /** The others are compared with the first. */
  readonly designs: readonly Design[];
  readonly state: TradeoffsState;
  readonly onUnpin?: (id: string) => void;
}

/** One figure for each image, and how far it is from the first. */
function figures(
  title: string,
  values: readonly (number | undefined)[],
  format: (value: number) => string,
): ReactNode {
  if (values.every((value) => value === undefined)) return null;
  const cells = values.map((value, i) =>
    value === undefined ? (
      '–'
    ) : (
      <>
        {format(value)}
        {i > 0 && <Change value={value} base={values[0]} />}
      </>
    ),
  );
  return <Line key={title} cells={[title, ...cells]} />;
}

/** A few images in columns: every operation, and the verdict on every chip. */
export function SideBySide({ designs, state, onUnpin }: SideBySideProps): ReactNode {
  const { workload, conditions } = state;
  const of = (
    figure: (outcome: DesignOutcome) => number,
    work = workload,
  ): (number | undefined)[] =>
    designs
      .map((design) => outcomeOf(design, work, conditions))
      .map((outcome) => outcome && figure(outcome));
  const columns = designs.map((design) => ({
    words: true,
    title: (
      <>
        <strong className={design.yours && 'trade-yours'}>{designLabel(design)}</strong>
        {onUnpin && (
          <button
            aria-label={`Unpin ${design.image.label}`}
            onClick={() => onUnpin(design.image.id)}
          >
            ✕
          </button>
        )}
        <small>{describeBuild(design)}</small>
        <OpenLinks design={design} state={state} />
      </>
    ),
  }));
  const [times, energies] = [of((it) => it.milliseconds), of((it) => it.millijoules)];
  const sizes = {
    RAM: of((it) => it.sizes.ram),
    'RAM with buffers': of((it) => it.sizes.buffers),
    Flash: designs.map(({ flashBytes }) => flashBytes),
    'On the air': of((it) => it.airBytes),
  };
  const forWorkload = (
    <>
      {figures(`Time at ${conditions.clockMHz} MHz`, times, formatMilliseconds)}
      {figures('Energy', energies, formatEnergy)}
      {Object.entries(sizes).map(([title, values]) => figures(title, values, formatBytes))}
      {DISTINCT_CHIPS.map((chip) => {
        const fits = designs.map((design) => outcomeOf(design, workload, { ...conditions, chip }));
        const cells = fits.map((outcome) => (outcome ? <FitCell fit={outcome.fit} /> : '–'));
        return <Line key={chip.name} cells={[chip.label, ...cells]} />;
      })}
      <Line cells={['Figures', ...designs.map((design) => <OriginCell design={design} />)]} />
    </>
  );
  return (
    <Table
      label="Side by side"
      className="trade-table trade-columns"
      columns={['', ...columns]}
      groups={{ [WORKLOAD_LABELS[workload]]: forWorkload }}
    >
      <Line cells={['Security', ...designs.map(({ image }) => securityOf(image.scheme))]} />
      {WORKLOADS.map((each) => {
        const cycles = of((it) => it.cycles, each);
        return figures(`${WORKLOAD_LABELS[each]}, cycles`, cycles, formatCount);
      })}
    </Table>
  );
}
