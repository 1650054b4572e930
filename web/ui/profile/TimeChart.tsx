import {
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { formatChipTime, formatCount } from '../../core/base/format';
import { clamp } from '../../core/base/numbers';
import { pointerIn, type Pointer } from '../parts/pointer';
import { panned, showing, zoomed } from '../parts/time-window';
import { useWheel } from '../parts/useWheel';
import { View } from '../present/View';
import { useViewPart } from '../present/views';
import { CHART_ROOM, type ChartProps } from './chart-props';
import { drawCalls } from './draw-calls';
import { drawMemory } from './draw-memory';
import { drawStack } from './draw-stack';
import { Tip } from './Tip';

/** By the names that they are embedded and saved under. */
const CHARTS = {
  flame: { label: 'Flame graph', draw: drawCalls },
  stack: { label: 'Stack depth', draw: drawStack },
  sram: { label: 'SRAM map', draw: drawMemory },
};

interface TimeChartProps extends ChartProps {
  readonly chart: keyof typeof CHARTS;
}

/** A press that moves less than this is a click. */
const DRAG_PX = 6;
/** How far each key moves the marker, as a share of what is shown. */
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -0.01,
  ArrowRight: 0.01,
  PageUp: -0.1,
  PageDown: 0.1,
  Home: -Infinity,
  End: Infinity,
};
const KEY_ZOOMS: Partial<Record<string, number>> = { '+': 2, '=': 2, '-': 0.5 };

/** A drawing on the shared axis: click to open a cycle, drag to zoom, or do either by keyboard. */
export function TimeChart({ chart, profile, timeline, axis, height }: TimeChartProps): ReactNode {
  const { label, draw } = CHARTS[chart];
  const { scale, end, cursor, clockMHz, onZoom, onOpen } = axis;
  const drawing = useMemo(
    () => draw({ profile, timeline, scale, height }),
    [draw, profile, timeline, scale, height],
  );
  const frame = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<Pointer>();
  const [pressedAt, setPressedAt] = useState<number>();
  const [marker, setMarker] = useState<number>();
  const position = Math.min(end, marker ?? cursor ?? scale.from);
  const fullHeight = Math.max(height, drawing.fullHeight ?? 0);
  const dragged = pointer && pressedAt !== undefined && Math.abs(pointer.x - pressedAt) >= DRAG_PX;
  const moment = (cycle: number): string =>
    `Cycle ${formatCount(cycle)}, ${formatChipTime(cycle, clockMHz)}`;

  const onPointerUp = (event: PointerEvent): void => {
    if (pressedAt === undefined) return;
    const { x } = pointerIn(event);
    const [from, to] = [Math.min(x, pressedAt), Math.max(x, pressedAt)];
    setPressedAt(undefined);
    setPointer(undefined);
    setMarker(undefined);
    if (to - from >= DRAG_PX) onZoom({ from: scale.cycleAt(from), to: scale.cycleAt(to) });
    else if (x >= scale.left) onOpen(scale.cycleAt(x));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, factor] = [KEY_STEPS[event.key], KEY_ZOOMS[event.key]];
    if (step) {
      const cycles = Math.sign(step) * Math.ceil(Math.abs(step) * (scale.to - scale.from));
      const next = clamp(position + cycles, 0, end);
      setMarker(next);
      if (!scale.shows(next)) onZoom(showing(scale, next));
    } else if (factor) onZoom(zoomed(scale, factor, position));
    else if (event.key === '0') onZoom(undefined);
    else if (event.key === 'Enter') onOpen(position);
    else return;
    event.preventDefault();
  };

  // A plain turn of the wheel scrolls the page.
  useWheel(frame, (event) => {
    const { deltaX, deltaY } = event;
    if (event.ctrlKey || event.metaKey) {
      const factor = 2 ** clamp(-deltaY / 100, -1, 1);
      onZoom(zoomed(scale, factor, pointer && scale.cycleAt(pointer.x)));
    } else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      onZoom(panned(scale, (deltaX || deltaY) / scale.width));
    } else return;
    event.preventDefault();
  });

  const rule = (cycle: number | undefined, className: string): ReactNode =>
    cycle !== undefined &&
    scale.shows(cycle) && <path className={className} d={`M${scale.x(cycle)} 0V${fullHeight}`} />;
  const hovered = pointer && pointer.x >= scale.left ? scale.cycleAt(pointer.x) : undefined;
  const valueText = `${moment(position)}. ${drawing.describe(position) ?? ''}`;
  const whole = useViewPart('drawing', chart);
  return (
    <View id={chart} title={label} className="chart" room={CHART_ROOM}>
      <div
        ref={frame}
        className="chart-frame"
        style={{ height }}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-describedby="chart-keys"
        aria-valuemin={0}
        aria-valuemax={end}
        aria-valuenow={position}
        aria-valuetext={valueText}
        onKeyDown={onKeyDown}
        onBlur={() => setMarker(undefined)}
      >
        <svg
          {...whole}
          data-chart={chart}
          width={scale.width}
          height={fullHeight}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            setPressedAt(pointerIn(event).x);
          }}
          onPointerMove={(event) => setPointer(pointerIn(event))}
          onPointerUp={onPointerUp}
          onPointerCancel={() => setPressedAt(undefined)}
          onPointerLeave={() => setPointer(undefined)}
        >
          {drawing.shapes}
          <g data-screen-only>
            {dragged && (
              <rect
                className="selection"
                x={Math.min(pointer.x, pressedAt)}
                width={Math.abs(pointer.x - pressedAt)}
                height={fullHeight}
              />
            )}
            {rule(hovered ?? marker, 'marker')}
            {rule(cursor, 'cursor')}
          </g>
        </svg>
      </div>
      {marker !== undefined && (
        <p className="hint chart-readout figure" aria-hidden="true">
          {valueText}
        </p>
      )}
      {pointer && hovered !== undefined && !dragged && (
        <Tip {...pointer}>
          <strong>{drawing.describe(hovered, pointer.y)}</strong>
          <span>{moment(hovered)}</span>
        </Tip>
      )}
    </View>
  );
}
