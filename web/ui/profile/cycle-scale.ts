import { linearScale, type LinearScale } from '../parts/scales';

/** Room for each chart's labels, and for the last tick's. */
const PLOT_MARGIN = { left: 124, right: 14 } as const;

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
