/** Axes for the lab's charts. Children draw in pixels, through the two scales. */
import { useRef, type ReactNode } from 'react';
import { withMinus } from '../../core/base/format';
import { pointerIn } from '../parts/pointer';
import { linearScale, type LinearScale } from '../parts/scales';
import { useWidth } from '../parts/useWidth';
import './noise.css';

export interface Axis {
  readonly min: number;
  readonly max: number;
  readonly ticks: readonly number[];
  readonly title: string;
  readonly format?: (value: number) => ReactNode;
}

interface PlotProps {
  /** The text equivalent. */
  readonly label: string;
  readonly height: number;
  readonly x: Axis;
  readonly y: Axis;
  readonly onPick?: (x: number) => void;
  readonly children: (x: LinearScale, y: LinearScale) => ReactNode;
}

const EDGE = { left: 54, right: 16, top: 28, bottom: 42 };

export function powerTick(base: number, exponent: number): ReactNode {
  if (exponent === 0) return '1';
  return (
    <>
      {base}
      <tspan dy="-6">{withMinus(exponent)}</tspan>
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
  const toX = linearScale([x.min, x.max], [left, right]);
  const toY = linearScale([y.min, y.max], [bottom, EDGE.top]);
  return (
    <div ref={box} className="noise-plot" style={{ height }}>
      {width > 0 && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={label}
          onClick={(event) => onPick?.(toX.invert(pointerIn(event).x))}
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
