/** Stretches of a run, and where the cursor stands among them. */
import { clamp } from '../../base/numbers';
import { countUpTo } from '../../base/search';
import type { Advance, Extent } from './walk';

export function advanceAt({ start, end }: Extent, cycle: number): Advance {
  return cycle >= end ? 'done' : cycle >= start ? 'active' : 'pending';
}

export function lengthOf({ start, end }: Extent): number {
  return end - start;
}

export function edgesOf(extents: readonly Extent[]): number[] {
  return extents.flatMap(({ start, end }) => [start, end]).sort((x, y) => x - y);
}

export function endsOf(extents: readonly Extent[]): number[] {
  return extents.map(({ end }) => end);
}

/** Without whatever else they hold, which may be too much to send from a worker. */
export function bareExtents(extents: readonly Extent[]): Extent[] {
  return extents.map(({ start, end }) => ({ start, end }));
}

/** Which episode a view shows, and at what cycle. Between them it is the last, or else the first, at rest. */
export function episodeAt(
  episodes: readonly Extent[],
  cycle: number,
): { current: number; now: number } {
  const current = Math.max(0, countUpTo(episodes.length, (i) => episodes[i].start, cycle) - 1);
  return { current, now: clamp(cycle, episodes[current].start, episodes[current].end) };
}
