import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import type { Work } from '../../core/run/phases';
import { clamp } from '../../core/base/numbers';
import type { FunctionRow, Profile } from '../../core/analysis/profile/types';
import type { Scale } from './cycle-scale';
import { box, fitted, fittedChain, Paths } from './drawing';

/** One bar of a flame graph, in pixels. */
export interface FrameBar {
  readonly row: FunctionRow;
  readonly work: Work;
  readonly depth: number;
  readonly left: number;
  readonly right: number;
}

export interface Rows {
  readonly depths: number;
  readonly rowPx: number;
  readonly fullHeight: number;
  /** The depths up to this one share the first row. */
  readonly folded: number;
  readonly top: (depth: number) => number;
}

const ROW_PX = { least: 15, most: 26 };
const THINNEST_PX = 0.6;
/** Start-up code is too thin to keep `main` from counting as the whole run. */
const SLACK_PX = 2;

/** Rows fill the chart. If too many, callers that span it all share one, and then it scrolls. */
export function layOutRows(bars: readonly FrameBar[], scale: Scale, height: number): Rows {
  const depths = bars.reduce((most, { depth }) => Math.max(most, depth + 1), 1);
  const spanning = bars.reduce(
    (most, { depth, left, right }) =>
      right - left >= scale.right - scale.left - SLACK_PX ? Math.max(most, depth) : most,
    0,
  );
  const folded = clamp(spanning, 0, depths - Math.floor(height / ROW_PX.least));
  const rows = depths - folded;
  const rowPx = clamp(Math.floor(height / rows), ROW_PX.least, ROW_PX.most);
  const top = (depth: number): number => Math.max(0, depth - folded) * rowPx;
  return { depths, rowPx, folded, top, fullHeight: Math.max(height, rows * rowPx) };
}

function toneOf({ row, work }: FrameBar): string {
  return work === 'other' && row.interrupt ? 'interrupt' : work;
}

interface FramesProps {
  readonly title: string;
  readonly profile: Profile;
  readonly height: number;
  /** Those of one depth are in order from the left, and a caller is before its callees. */
  readonly bars: readonly FrameBar[];
  readonly rows: Rows;
}

export function Frames(props: FramesProps): ReactNode {
  const { bars, rows } = props;
  const { rowPx, folded } = rows;
  const paths = new Paths<string>();
  const labels: ReactNode[] = [];
  const callers: string[] = [];
  /** How far each row is painted, so that calls in one pixel are drawn once. */
  const painted: number[] = [];
  for (const bar of bars) {
    const { depth, left, right } = bar;
    if (depth <= folded && right - left > SLACK_PX) callers[depth] = printable(bar.row.name);
    if (depth < folded || (right <= (painted[depth] ?? 0) && right - left < THINNEST_PX)) continue;
    const end = Math.max(left + THINNEST_PX, right - left > 3 ? right - 1 : right);
    const top = rows.top(depth);
    painted[depth] = end;
    paths.add(toneOf(bar), box(left, top, end, top + rowPx - 1));
    if (right - left < 16) continue;
    const room = right - left - 6;
    const label =
      folded > 0 && depth === folded
        ? fittedChain(callers, room)
        : fitted(printable(bar.row.name), room);
    if (!label) continue;
    labels.push(
      <text key={labels.length} data-on={toneOf(bar)} x={left + 4} y={top + rowPx / 2 + 4}>
        {label}
      </text>,
    );
  }
  return (
    <>
      <FlameKey {...props} />
      <g className="frames">
        {[...paths].map(([tone, path]) => (
          <path key={tone} data-tone={tone} d={path} />
        ))}
        {labels}
      </g>
    </>
  );
}

/** A flame graph's title and legend. They are part of the picture, so an export has them. */
function FlameKey({ title, profile, rows, height }: FramesProps): ReactNode {
  const { work, functions } = profile;
  const tones = [
    work.hashing > 0 && 'hashing',
    work.arithmetic > 0 && 'arithmetic',
    functions.some(({ interrupt }) => interrupt) && 'interrupt',
  ].filter((tone) => tone !== false);
  return (
    <g>
      <text className="small strong" y={14}>
        {title}
      </text>
      {(tones.length > 0 ? [...tones, 'other'] : []).map((tone, i) => (
        <g key={tone} transform={`translate(0 ${22 + 16 * i})`}>
          <rect data-tone={tone} width={11} height={11} rx={2} />
          <text className="label" x={17} y={10}>
            {tone === 'other' ? 'rest' : tone}
          </text>
        </g>
      ))}
      {rows.fullHeight > height && (
        <text data-screen-only className="label" y={height - 4}>
          {rows.depths} deep: scroll ↓
        </text>
      )}
    </g>
  );
}
