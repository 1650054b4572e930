/** What the charts share. Each draws a few long paths, not thousands of elements. */
import type { Work } from '../../core/run/phases';
import { clamp } from '../../core/base/numbers';
import type { Timeline } from '../../core/analysis/profile/types';
import type { Scale } from './cycle-scale';

/** A little over the average for 12.5 px Inter. */
const CHARACTER_PX = 6.9;

export function box(left: number, top: number, right: number, bottom: number): string {
  return `M${left} ${top.toFixed(1)}H${right}V${bottom.toFixed(1)}H${left}z`;
}

/** As much of a name as fits, or nothing. */
export function fitted(text: string, widthPx: number): string | undefined {
  const room = Math.floor(widthPx / CHARACTER_PX);
  if (text.length <= room) return text;
  return room >= 4 ? `${text.slice(0, room - 1)}…` : undefined;
}

/** A chain of calls, without its outermost ones if it is too long. */
export function fittedChain(names: readonly string[], widthPx: number): string | undefined {
  let chain = names.at(-1) ?? '';
  for (let i = names.length - 2; i >= 0; i--) {
    const longer = `${names[i]} › ${chain}`;
    if ((longer.length + (i > 0 ? 4 : 0)) * CHARACTER_PX > widthPx)
      return fitted(`… › ${chain}`, widthPx);
    chain = longer;
  }
  return fitted(chain, widthPx);
}

/** Collects shapes into one path for each tone. */
export class Paths<Tone extends string> extends Map<Tone, string> {
  add(tone: Tone, shape: string): void {
    this.set(tone, (this.get(tone) ?? '') + shape);
  }
}

/** A bucket of a timeline, where it lies on the screen. */
interface Slice {
  readonly index: number;
  readonly left: number;
  readonly right: number;
  /** What the chip was doing in the middle of it. */
  readonly work: Work;
}

export function slicesOf(timeline: Timeline, scale: Scale): Slice[] {
  const { startCycle, endCycle, bucketCycles, stackBytes, spans } = timeline;
  const works = stackBytes.map((): Work => 'other');
  const firstAfter = (cycle: number): number =>
    Math.ceil((cycle - startCycle) / bucketCycles - 0.5);
  for (const span of spans)
    works.fill(span.work, firstAfter(span.startCycle), firstAfter(span.endCycle));
  return works
    .map((work, index) => ({
      index,
      work,
      left: scale.x(startCycle + index * bucketCycles),
      right: scale.x(Math.min(endCycle, startCycle + (index + 1) * bucketCycles)),
    }))
    .filter(({ left, right }) => right > left);
}

export function bucketAt(
  { startCycle, bucketCycles, stackBytes }: Timeline,
  cycle: number,
): number {
  const index = Math.floor((cycle - startCycle) / bucketCycles);
  return clamp(index, 0, stackBytes.length - 1);
}
