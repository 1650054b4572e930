import { countUpTo } from '../history/search';
import type { Lane, Segment, Walk } from './walk';

/** About two pixels each on a projector. */
export const MAX_SEGMENTS = 600;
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

export function laneOf(name: string, segments: readonly Segment[]): Lane {
  return lazyLane(
    name,
    segments.map(({ start }) => start),
    (i) => segments[i],
  );
}

export interface DrawnLane {
  readonly name: string;
  readonly segments: readonly Segment[];
}

/** The finest few lanes that can be made out over a range. The coarsest stays while it varies. */
export function lanesToDraw({ lanes }: Walk, from: number, to: number): DrawnLane[] {
  const legible = lanes
    .map((lane) => ({ name: lane.name, segments: lane.between(from, to) ?? [] }))
    .filter(({ segments }) => segments.length > 0);
  const kept = legible.slice(0, 1).filter(({ segments }) => segments.length > 1);
  return [...kept, ...legible.slice(kept.length).slice(kept.length - SHOWN_LANES)];
}
