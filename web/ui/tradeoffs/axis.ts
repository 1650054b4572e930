import type { LayoutAxis } from 'plotly.js';
import { clamp } from '../../core/base/numbers';
import type { Scale } from './tradeoffs-link';
import { linearScale, logTicks } from '../parts/scales';

/** A fixed axis, so that we know where each value lands. */
export interface Axis {
  /** As Plotly wants the position of a range's end or of an annotation. */
  readonly position: (value: number) => number;
  /** From 0 at its start to 1 at its end. */
  readonly share: (value: number) => number;
  readonly layout: Partial<LayoutAxis>;
}

const MAX_TICKS = 9;
const PIXELS_PER_TICK = 44;

/** `margin` is the room left at each end, as a share of the values' span. */
export function axisOver(
  values: readonly number[],
  scale: Scale,
  margin: number,
  pixels: number,
): Axis {
  const position = (value: number): number => (scale === 'log' ? Math.log10(value) : value);
  const [least, most] = [Math.min(...values), Math.max(...values)].map(position);
  const room = scale === 'log' ? margin * Math.max(most - least, 0.15) : margin * most;
  const [low, high] = [scale === 'log' ? least - room : 0, most + room];
  const ticks = clamp(Math.floor(pixels / PIXELS_PER_TICK), 3, MAX_TICKS);
  const tickvals = scale === 'log' ? logTicks(10 ** low, 10 ** high, ticks) : undefined;
  const share = linearScale([low, high], [0, 1]);
  return {
    position,
    share: (value) => share(position(value)),
    layout: {
      type: scale,
      range: [low, high],
      fixedrange: true,
      zeroline: false,
      tickvals,
      nticks: ticks,
    },
  };
}
