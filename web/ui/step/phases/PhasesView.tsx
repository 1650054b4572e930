import type { ReactNode } from 'react';
import { formatCount, formatShare } from '../../../core/base/format';
import type { PhaseRow, PhasesData } from '../../../core/run/views/phases';
import { percent } from '../../parts/shares';
import { Line, Table } from '../../parts/Table';
import type { ViewProps } from '../view-props';
import './phases.css';

const COLUMNS = [
  'Phase (click for its next call)',
  { title: 'When it runs', words: true },
  'Calls so far',
  { title: 'Cycles', hint: 'In all its calls, with the phases inside them.' },
  { title: 'Own cycles', hint: 'Without the phases inside it, so each cycle is in one row only.' },
  { title: 'Share', hint: 'Its own cycles, as a share of the whole run.' },
];

function Track({ row, data }: { readonly row: PhaseRow; readonly data: PhasesData }): ReactNode {
  return (
    <div className="phases-track" data-tone={row.work} aria-hidden="true">
      {row.blocks.map(({ start, end }) => (
        <span
          key={start}
          style={{
            left: percent(start, data.endCycle),
            width: percent(end - start, data.endCycle),
          }}
        />
      ))}
      <i style={{ left: percent(data.cycle, data.endCycle) }} />
    </div>
  );
}

/** A row for each phase: when its calls run, how many have started, and what they cost. */
export function PhasesView({ data, onSeek }: ViewProps<PhasesData>): ReactNode {
  if (data.rows.length === 0) return <p className="card muted">This run has no named phases.</p>;
  return (
    <Table label="Phases of this run" className="card phases-view" columns={COLUMNS}>
      {data.rows.map((row) => {
        const cells = [
          <button onClick={() => onSeek(row.nextStart)}>{row.label}</button>,
          <Track row={row} data={data} />,
          `${formatCount(row.callsStarted)} of ${formatCount(row.calls)}`,
          formatCount(row.cycles),
          formatCount(row.ownCycles),
          formatShare(row.ownCycles, data.endCycle),
        ];
        return <Line key={row.label} cells={cells} aria-current={row.running} />;
      })}
      <Line
        className="muted"
        cells={[
          'Outside any phase',
          '',
          '',
          '',
          formatCount(data.otherCycles),
          formatShare(data.otherCycles, data.endCycle),
        ]}
      />
    </Table>
  );
}
