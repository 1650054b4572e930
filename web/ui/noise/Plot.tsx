/** Axes for the lab's charts. Children draw in pixels, through the two scales. */
import { useRef, type ReactNode } from 'react';
import { clamp } from '../../core/numbers';
import { pointerIn } from '../parts/pointer';
import { useWidth } from '../parts/useWidth';
import './noise.css';

export interface Axis {
  readonly min: number;
  readonly max: number;
  readonly ticks: readonly number[];
  readonly title: string;
  readonly format?: (value: number) => ReactNode;
}

export type Scale = (value: number) => number;

interface PlotProps {
  /** The text equivalent. */
  readonly label: string;
  readonly height: number;
  readonly x: Axis;
  readonly y: Axis;
  readonly onPick?: (x: number) => void;
  readonly children: (x: Scale, y: Scale) => ReactNode;
}

const EDGE = { left: 54, right: 16, top: 28, bottom: 42 };

function scaleOf({ min, max }: Axis, from: number, to: number): Scale {
  return (value) => from + ((clamp(value, min, max) - min) / (max - min)) * (to - from);
}

/** About five round values that take in `min` and `max`. */
export function roundAxis(min: number, max: number): Pick<Axis, 'min' | 'max' | 'ticks'> {
  const rough = (max - min || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  const count = Math.max(1, Math.ceil(max / step) - first);
  const ticks = Array.from({ length: count + 1 }, (_, i) => +((first + i) * step).toPrecision(12));
  return { min: ticks[0], max: ticks[count], ticks };
}

export function powerTick(base: number, exponent: number): ReactNode {
  if (exponent === 0) return '1';
  return (
    <>
      {base}
      <tspan dy="-6">{String(exponent).replace('-', '−')}</tspan>
    </>
  );
}

export function linePath(points: readonly (readonly [number, number])[]): string {
  return points.map(([x, y], i) => `${i ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
}

export function Plot({ label, height, x, y, onPick, children }: PlotProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const [left, right, bottom] = [EDGE.left, width - EDGE.right, height - EDGE.bottom];
  const [toX, toY] = [scaleOf(x, left, right), scaleOf(y, bottom, EDGE.top)];
  const pick = (pixels: number): void => {
    const share = (pixels - left) / (right - left);
    onPick?.(x.min + clamp(share, 0, 1) * (x.max - x.min));
  };
  return (
    <div ref={box} className="noise-plot" style={{ height }}>
      {width > 0 && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={label}
          onClick={(event) => pick(pointerIn(event.currentTarget, event).x)}
        >
          {y.ticks.map((tick) => (
            <g key={tick}>
              <path className="noise-rule" d={`M${left} ${toY(tick)}H${right}`} />
              <text x={left - 6} y={toY(tick) + 4} textAnchor="end">
                {y.format?.(tick) ?? tick}
              </text>
            </g>
          ))}
          {x.ticks.map((tick) => (
            <text key={tick} x={toX(tick)} y={bottom + 18} textAnchor="middle">
              {x.format?.(tick) ?? tick}
            </text>
          ))}
          <text x={0} y={13}>
            {y.title}
          </text>
          <text x={(left + right) / 2} y={height - 5} textAnchor="middle">
            {x.title}
          </text>
          {children(toX, toY)}
        </svg>
      )}
    </div>
  );
}
