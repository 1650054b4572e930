import { countUpTo } from '../../base/search';
import type { Extent, Lane, Segment, Walk } from './walk';

export const MAX_SEGMENTS = 600;
/** About four pixels on a projector. */
const NARROWEST_SHARE = 1 / 250;
const SHOWN_LANES = 3;

/** A lane whose segments are made only when they are drawn: there can be 72,000. */
export function lazyLane(
  name: string,
  starts: readonly number[],
  segmentAt: (index: number) => Segment,
): Lane {
  const startedBy = (position: number): number =>
    countUpTo(starts.length, (i) => starts[i], position);
  return {
    name,
    between(from, to) {
      const first = Math.max(0, startedBy(from) - 1);
      const count = startedBy(to) - first;
      if (count > MAX_SEGMENTS) return undefined;
      return Array.from({ length: count }, (_, i) => segmentAt(first + i)).filter(
        ({ end }) => end > from,
      );
    },
  };
}

/** A lazy lane with a segment for each item. */
export function laneFrom<Item extends Extent>(
  name: string,
  items: readonly Item[],
  describe: (item: Item) => Omit<Segment, keyof Extent>,
): Lane {
  const starts = items.map(({ start }) => start);
  return lazyLane(name, starts, (i) => ({
    start: starts[i],
    end: items[i].end,
    ...describe(items[i]),
  }));
}

export function laneOf(name: string, segments: readonly Segment[]): Lane {
  return lazyLane(
    name,
    segments.map(({ start }) => start),
    (i) => segments[i],
  );
}

/** Each segment lasts until the next one starts. */
export function abutting(starts: readonly Omit<Segment, 'end'>[], end: number): Segment[] {
  return starts.map((segment, i) => ({ ...segment, end: starts.at(i + 1)?.start ?? end }));
}

export interface DrawnLane {
  readonly name: string;
  readonly segments: readonly Segment[];
}

function meanLength(segments: readonly Segment[]): number {
  return segments.reduce((sum, { start, end }) => sum + end - start, 0) / (segments.length || 1);
}

/** The finest few lanes that can be made out over a range. The coarsest stays while it varies. */
export function lanesToDraw({ lanes }: Walk, from: number, to: number): DrawnLane[] {
  const legible = lanes
    .map((lane) => ({ name: lane.name, segments: lane.between(from, to) ?? [] }))
    .filter(
      ({ segments }, row) => meanLength(segments) > (row === 0 ? 0 : (to - from) * NARROWEST_SHARE),
    );
  const kept = legible.slice(0, 1).filter(({ segments }) => segments.length > 1);
  return [...kept, ...legible.slice(kept.length).slice(kept.length - SHOWN_LANES)];
}
