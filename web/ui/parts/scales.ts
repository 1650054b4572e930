/** Where values land on a chart, and which of them its axes name. */
import { scaleLinear, scaleLog, type ScaleLinear } from 'd3-scale';

type Extent = readonly [number, number];
export type LinearScale = ScaleLinear<number, number>;

/** What lies outside the domain is put on its edge, and so is a pointer that is inverted. */
export function linearScale(domain: Extent, range: Extent): LinearScale {
  return scaleLinear(domain, range).clamp(true);
}

/** About five round values that take in `least` and `most`. */
export function roundAxis(
  least: number,
  most: number,
): { min: number; max: number; ticks: number[] } {
  const scale = scaleLinear([least, most > least ? most : least + 1], []).nice(4);
  const [min, max] = scale.domain();
  return { min, max, ticks: scale.ticks(4) };
}

/** Round whole numbers, far enough apart for `room` labels to fit between `from` and `to`. */
export function wholeTicks(from: number, to: number, room: number): number[] {
  const nearest = Math.max(1, (to - from) / Math.max(1, room));
  // d3 takes the round step that is closest to the one asked for, which may be too short.
  for (let count = (to - from) / nearest || 1; ; count *= 0.8) {
    const ticks = scaleLinear([from, to], []).ticks(count);
    if (ticks.length < 2 || ticks[1] - ticks[0] >= nearest) return ticks;
  }
}

/** The first digits of ticks that lie evenly on a logarithmic axis, from dense to sparse. */
const EVEN_DIGITS = ['123456789', '12357', '125', '13', '1'];

/** At most `room` round values on a logarithmic axis. */
export function logTicks(from: number, to: number, room: number): number[] {
  const all = scaleLog([from, to], []).ticks(room / 2);
  const choices = EVEN_DIGITS.map((digits) => all.filter((tick) => digits.includes(`${tick}`[0])));
  return choices.find(({ length }) => length <= room) ?? all;
}
