import type { LayoutAxis } from 'plotly.js';
import type { Scale } from './tradeoffs-link';

/** A fixed axis, so that we know where each value lands. */
export interface Axis {
  /** As Plotly wants the position of a range's end or of an annotation. */
  readonly position: (value: number) => number;
  /** From 0 at its start to 1 at its end. */
  readonly share: (value: number) => number;
  readonly layout: Partial<LayoutAxis>;
}

/** From the densest to the sparsest. */
const TICK_DIGITS = [[1, 1.5, 2, 3, 4, 5, 7], [1, 2, 3, 5], [1, 2, 5], [1, 3], [1]];
const MAX_TICKS = 9;

function logTicks(low: number, high: number): number[] | undefined {
  const decades = Array.from({ length: Math.ceil(high) + 1 }, (_, power) => 10 ** power);
  const ticks = TICK_DIGITS.map((digits) =>
    decades
      .flatMap((decade) => digits.map((digit) => digit * decade))
      .filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high),
  ).find(({ length }) => length <= MAX_TICKS);
  return ticks && ticks.length >= 3 ? ticks : undefined;
}

/** `margin` is the room left at each end, as a share of the values' span. */
export function axisOver(values: readonly number[], scale: Scale, margin: number): Axis {
  const position = (value: number): number => (scale === 'log' ? Math.log10(value) : value);
  const [least, most] = [Math.min(...values), Math.max(...values)].map(position);
  const room = scale === 'log' ? margin * Math.max(most - least, 0.15) : margin * most;
  const [low, high] = [scale === 'log' ? least - room : 0, most + room];
  const tickvals = scale === 'log' ? logTicks(low, high) : undefined;
  return {
    position,
    share: (value) => (position(value) - low) / (high - low),
    layout: {
      type: scale,
      range: [low, high],
      fixedrange: true,
      zeroline: false,
      tickvals,
      nticks: MAX_TICKS,
    },
  };
}
