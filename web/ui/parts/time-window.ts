/** The stretch of a run that a timeline or a chart shows, and the arithmetic of moving it. */
import { clamp } from '../../core/base/numbers';

export interface CycleRange {
  readonly from: number;
  readonly to: number;
}

/** About ten instructions. */
const NARROWEST_CYCLES = 16;

/** Slides and, if it must, shrinks a range until it lies in a run that ends at `end`. */
export function within(range: CycleRange | undefined, end: number): CycleRange {
  const last = Math.max(1, end);
  if (!range) return { from: 0, to: last };
  const width = Math.min(last, Math.max(NARROWEST_CYCLES, Math.round(range.to - range.from)));
  const from = clamp(Math.round(range.from), 0, last - width);
  return { from, to: from + width };
}

/** A factor above 1 zooms in. `around` stays where it is on the screen. */
export function zoomed({ from, to }: CycleRange, factor: number, around?: number): CycleRange {
  const fixed = around !== undefined && from <= around && around <= to ? around : (from + to) / 2;
  const ratio = Math.max(1 / factor, NARROWEST_CYCLES / (to - from));
  return { from: fixed - (fixed - from) * ratio, to: fixed + (to - fixed) * ratio };
}

/** `share` is of the range's own width. */
export function panned({ from, to }: CycleRange, share: number): CycleRange {
  const cycles = share * (to - from);
  return { from: from + cycles, to: to + cycles };
}

export function showing(range: CycleRange, cycle: number): CycleRange {
  if (range.from <= cycle && cycle <= range.to) return range;
  const half = (range.to - range.from) / 2;
  return { from: cycle - half, to: cycle + half };
}
