import type { ReactNode } from 'react';
import { formatCount, formatShare } from '../../../core/format';
import type { PhaseRow, PhasesData } from '../../../core/views/phases';
import { Term } from '../../parts/Hint';
import type { ViewProps } from '../view-props';
import './phases.css';

function Track({ row, data }: { readonly row: PhaseRow; readonly data: PhasesData }): ReactNode {
  const percent = (cycles: number): string => `${(100 * cycles) / data.endCycle}%`;
  return (
    <div className="phases-track" data-work={row.work} aria-hidden="true">
      {row.blocks.map(({ start, end }) => (
        <span key={start} style={{ left: percent(start), width: percent(end - start) }} />
      ))}
      <i style={{ left: percent(data.cycle) }} />
    </div>
  );
}

/** A row for each phase: when its calls run, how many have started, and what they cost. */
export function PhasesView({ data, onSeek }: ViewProps<PhasesData>): ReactNode {
  if (data.rows.length === 0) return <p className="card muted">This run has no named phases.</p>;
  return (
    <div className="card phases-view">
      <table aria-label="Phases of this run">
        <thead className="muted small">
          <tr>
            <th scope="col">Phase (click for its next call)</th>
            <th scope="col">When it runs</th>
            <th scope="col">Calls so far</th>
            <th scope="col">
              <Term means="In all its calls, with the phases inside them. So the shares add up to more than 100%.">
                Cycles
              </Term>
            </th>
            <th scope="col">Share</th>
          </tr>
        </thead>
        <tbody>
          {data.rows.map((row) => (
            <tr key={row.label} aria-current={row.running}>
              <th scope="row">
                <button onClick={() => onSeek(row.nextStart)}>{row.label}</button>
              </th>
              <td>
                <Track row={row} data={data} />
              </td>
              <td>
                {formatCount(row.callsStarted)} of {formatCount(row.calls)}
              </td>
              <td>{formatCount(row.cycles)}</td>
              <td>{formatShare(row.cycles, data.endCycle)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
