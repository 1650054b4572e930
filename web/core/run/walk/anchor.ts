/** A moment named by what the program was doing, which outlasts a rebuild that changes its cycles. */
import { groupBy } from '../../base/collections';
import { oncePer } from '../../base/memo';
import { countUpTo, firstAbove } from '../../base/search';
import type { Recording } from '../history/recording';

export interface Anchor {
  /** A probe, or the function of a phase. */
  readonly mark: string;
  /** Which passing of that mark, from 0. */
  readonly index: number;
  readonly cyclesAfter: number;
  /** The length of the run that it was made in. While that holds, so does the cycle itself. */
  readonly runCycles: number;
  /** The cycle that it was made for. It does not speak for a link whose cycle has been edited. */
  readonly cycle?: number;
}

/** The sorted cycles at which each mark was passed. */
const marksOf = oncePer(({ events, result }: Recording): Map<string, readonly number[]> => {
  const marks = new Map<string, readonly number[]>();
  for (const [symbol, calls] of groupBy(result.spans, ({ phase }) => phase.symbol)) {
    const starts = calls.map(({ startCycle }) => startCycle);
    marks.set(symbol, starts);
  }
  for (const [name, { cycles }] of events.byName) marks.set(name, cycles);
  return marks;
});

/** From the latest mark at or before `cycle`. Undefined if none has been passed. */
export function anchorAt(recording: Recording, cycle: number): Anchor | undefined {
  let nearest: Anchor | undefined;
  for (const [mark, cycles] of marksOf(recording)) {
    const index = countUpTo(cycles.length, (i) => cycles[i], cycle) - 1;
    const cyclesAfter = cycle - cycles[index];
    if (index >= 0 && cyclesAfter < (nearest?.cyclesAfter ?? Infinity)) {
      nearest = { mark, index, cyclesAfter, runCycles: recording.result.cycles, cycle };
    }
  }
  return nearest;
}

/** It stays before the next mark, so it is in the same step. Undefined if the run lacks its own. */
export function cycleOfAnchor(recording: Recording, anchor: Anchor): number | undefined {
  const marks = marksOf(recording);
  const start = marks.get(anchor.mark)?.at(anchor.index);
  if (start === undefined) return undefined;
  const nextMarks = [...marks.values()].map((cycles) => firstAbove(cycles, start) ?? Infinity);
  const next = Math.min(...nextMarks);
  const cycle = start + anchor.cyclesAfter;
  return cycle < next && recording.history.seek(cycle) < next ? cycle : start;
}
