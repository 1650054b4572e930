import type { ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import { wholeTicks } from '../parts/scales';
import { useViewPart } from '../present/views';
import type { TimeAxis } from './chart-props';

const HEIGHT_PX = 36;
const TICK_SPACING_PX = 88;
/** A label nearer than this to the right edge ends at its tick. */
const EDGE_PX = 30;

interface AxisRulerProps {
  readonly axis: TimeAxis;
  /** The ids of the charts that it belongs to. */
  readonly charts: string;
}

export function AxisRuler({ axis, charts }: AxisRulerProps): ReactNode {
  const key = useViewPart('key', charts);
  const { scale, clockMHz } = axis;
  const cycles = wholeTicks(scale.from, scale.to, (scale.right - scale.left) / TICK_SPACING_PX);
  // Enough decimals to tell neighbouring ticks apart.
  const stepMs = ((cycles.at(1) ?? scale.to) - cycles[0] || 1) / clockMHz / 1000;
  const maximumFractionDigits = Math.max(0, Math.ceil(-Math.log10(stepMs)) + 1) || 0;
  return (
    <svg {...key} data-chart="axis" aria-hidden="true" width={scale.width} height={HEIGHT_PX}>
      <text y={18}>cycle</text>
      <text className="label" y={33}>
        ms at {clockMHz} MHz
      </text>
      <path className="ruler" d={`M${scale.left} 0.5H${scale.right}`} />
      {cycles.map((cycle) => (
        <g
          key={cycle}
          transform={`translate(${scale.x(cycle)} 0)`}
          textAnchor={scale.right - scale.x(cycle) < EDGE_PX ? 'end' : 'middle'}
        >
          <path className="ruler" d="M0 0V5" />
          <text y={18}>{formatCount(cycle)}</text>
          <text className="label" y={33}>
            {(cycle / clockMHz / 1000).toLocaleString('en-US', { maximumFractionDigits })}
          </text>
        </g>
      ))}
    </svg>
  );
}
