import { memo, useCallback, useRef, type PointerEvent, type ReactNode } from 'react';
import { formatChipTime, formatCount } from '../../core/base/format';
import { clamp } from '../../core/base/numbers';
import type { DrawnLane } from '../../core/run/walk/lanes';
import type { Segment } from '../../core/run/walk/walk';
import type { RemoteCursor } from '../../worker/remote-cursor';
import { shareAcross } from '../parts/shares';
import type { CycleRange } from '../parts/time-window';
import { useJob } from '../parts/useJob';
import { useWheel } from '../parts/useWheel';
import { useWidth } from '../parts/useWidth';
import './timeline.css';
import type { Zoom } from './useZoom';

const CHARACTER_PIXELS = 7.2;

function percent({ from, to }: CycleRange, position: number): number {
  return clamp((100 * (position - from)) / (to - from), 0, 100);
}

function positionAt(event: PointerEvent | WheelEvent, { from, to }: CycleRange): number {
  return from + shareAcross(event) * (to - from);
}

/** The whole label if it fits, else its short form or its number, else nothing. */
function fittingLabel({ label, short }: Segment, pixels: number): string | undefined {
  return [label, short ?? /(\d+)(?: of \d+)?$/.exec(label)?.[1]].find(
    (text) => text !== undefined && (text.length + 0.4) * CHARACTER_PIXELS < pixels,
  );
}

const Segments = memo(function Segments({
  segments,
  pixels,
  ...range
}: CycleRange & { readonly segments: readonly Segment[]; readonly pixels: number }): ReactNode {
  return segments.map((segment) => {
    const { start, end, label, tone } = segment;
    const left = percent(range, start);
    const width = percent(range, end) - left;
    return (
      <span
        key={start}
        data-tone={tone}
        title={label}
        style={{ left: `${left}%`, width: `${width}%` }}
      >
        {fittingLabel(segment, (pixels * width) / 100)}
      </span>
    );
  });
});

function useLanes(cursor: RemoteCursor, { from, to }: CycleRange): readonly DrawnLane[] {
  const fetchLanes = useCallback(() => cursor.lanes(from, to), [cursor, from, to]);
  return useJob(fetchLanes).lastValue ?? [];
}

interface TimelineProps {
  readonly cursor: RemoteCursor;
  readonly position: number;
  readonly zoom: Zoom;
  readonly clockMHz: number;
  readonly onSeek: (position: number) => void;
}

/** The whole run in a thin strip, and below it the zoomed stretch in as much detail as fits. */
export function Timeline({ cursor, position, zoom, clockMHz, onSeek }: TimelineProps): ReactNode {
  const { end, unit, overview } = cursor.outline;
  const whole = { from: 0, to: end };
  const lanes = useLanes(cursor, zoom);
  const track = useRef<HTMLDivElement>(null);
  const pixels = useWidth(track);

  const dragging = (range: CycleRange): object => ({
    onPointerDown: (event: PointerEvent) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      onSeek(positionAt(event, range));
    },
    onPointerMove: (event: PointerEvent) => {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) onSeek(positionAt(event, range));
    },
  });

  useWheel(track, (event) => {
    event.preventDefault();
    zoom.by(2 ** clamp(-event.deltaY / 150, -1, 1), positionAt(event, zoom));
  });

  const where = `${unit} ${formatCount(position)} of ${formatCount(end)}`;
  return (
    <div className="timeline">
      <p className="position figure">
        <span className="muted">{unit}</span>{' '}
        <strong data-testid="position">{formatCount(position)}</strong>
        <span className="muted small not-presented">of {formatCount(end)}</span>
        <span className="muted small">
          {unit === 'cycle'
            ? `${formatChipTime(position, clockMHz)} at ${clockMHz} MHz`
            : 'BigInt model'}
        </span>
      </p>
      <div className="lane-names muted" aria-hidden="true">
        {lanes.map(({ name }, row) => (
          <span key={row}>{name}</span>
        ))}
      </div>
      <div
        ref={track}
        className="track"
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuemin={0}
        aria-valuemax={end}
        aria-valuenow={position}
        aria-valuetext={where}
      >
        <div className="overview" {...dragging(whole)}>
          <Segments segments={overview} pixels={pixels} from={0} to={end} />
          <i
            style={{
              left: `${percent(whole, zoom.from)}%`,
              right: `${100 - percent(whole, zoom.to)}%`,
            }}
          />
          <b className="playhead" style={{ left: `${percent(whole, position)}%` }} />
        </div>
        <div className="lanes" {...dragging(zoom)}>
          {lanes.map(({ segments }, row) => (
            <div key={row} className="lane">
              <Segments segments={segments} pixels={pixels} from={zoom.from} to={zoom.to} />
            </div>
          ))}
          {zoom.from <= position && position <= zoom.to && (
            <i className="playhead" style={{ left: `${percent(zoom, position)}%` }} />
          )}
        </div>
      </div>
    </div>
  );
}
