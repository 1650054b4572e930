import type { ReactNode } from 'react';
import { printable } from '../../core/errors';
import type { Work } from '../../core/measure/phases';
import type { FunctionRow } from '../../core/profile/types';
import { box, fitted, Paths } from './drawing';

/** One bar of a flame graph, in pixels. */
export interface Bar {
  readonly row: FunctionRow;
  readonly work: Work;
  readonly depth: number;
  readonly left: number;
  readonly right: number;
}

const ROW_PX = { least: 16, most: 26 };
const THINNEST_PX = 0.6;

/** Rows fill the chart's height if they can. Otherwise it scrolls. */
export function rowHeight(depths: number, height: number): number {
  return Math.max(ROW_PX.least, Math.min(ROW_PX.most, Math.floor(height / depths)));
}

function toneOf({ row, work }: Bar): string {
  return work === 'other' && row.interrupt ? 'interrupt' : work;
}

interface FramesProps {
  readonly bars: readonly Bar[];
  readonly rowPx: number;
}

export function Frames({ bars, rowPx }: FramesProps): ReactNode {
  const paths = new Paths<string>();
  const labels: ReactNode[] = [];
  /** How far each row is painted, so that calls in one pixel are drawn once. */
  const painted: number[] = [];
  for (const bar of bars) {
    const { depth, left, right } = bar;
    if (right <= (painted[depth] ?? 0) && right - left < THINNEST_PX) continue;
    const end = Math.max(left + THINNEST_PX, right - left > 3 ? right - 1 : right);
    const top = depth * rowPx;
    painted[depth] = end;
    paths.add(toneOf(bar), box(left, top, end, top + rowPx - 1));
    const label = right - left > 16 && fitted(printable(bar.row.name), right - left - 6);
    if (!label) continue;
    labels.push(
      <text key={labels.length} data-on={toneOf(bar)} x={left + 4} y={top + rowPx / 2 + 4}>
        {label}
      </text>,
    );
  }
  return (
    <g className="frames">
      {[...paths].map(([tone, path]) => (
        <path key={tone} data-tone={tone} d={path} />
      ))}
      {labels}
    </g>
  );
}
