/** The stretch of a run that the charts show, and the arithmetic of moving it. */
import type { CycleRange } from '../../core/links/profile-link';
import { clamp } from '../../core/numbers';
import { linearScale, type LinearScale } from '../parts/scales';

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

/** Room for each chart's labels, and for the last tick's. */
export const PLOT_MARGIN = { left: 124, right: 14 } as const;

/** Cycles to pixels, the same for every chart. */
export class Scale {
  readonly left = PLOT_MARGIN.left;
  readonly right: number;
  private readonly pixels: LinearScale;

  constructor(
    readonly from: number,
    readonly to: number,
    readonly width: number,
  ) {
    this.right = Math.max(this.left + 1, width - PLOT_MARGIN.right);
    this.pixels = linearScale([from, to], [this.left, this.right]);
  }

  /** What lies outside the range is put on its edge. */
  x(cycle: number): number {
    return Math.round(10 * this.pixels(cycle)) / 10;
  }

  cycleAt(x: number): number {
    return Math.round(this.pixels.invert(x));
  }

  shows(cycle: number): boolean {
    return this.from <= cycle && cycle <= this.to;
  }
}
