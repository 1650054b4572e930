/** Finds moments by replaying, as no trace is kept. */
import type { Sliced } from '../sliced';
import { LONGEST_STEP_CYCLES, type History } from './history';
import { countUpTo } from '../../base/search';

/** A replay starts this much early, so that listeners have seen the instruction before. */
const RUN_UP_CYCLES = LONGEST_STEP_CYCLES;
/** How far a forward search may run past what it finds. */
const OVERRUN_CYCLES = 5000;

export interface Hit<Cause> {
  readonly cycle: number;
  readonly cause: Cause;
}

/** A cursor of its own over a run. Listeners on its machine `report` what they see. */
export class Scanner<Cause> {
  readonly history: History;
  /** Called when a replay starts, for listeners that remember where they have been. */
  onRestart: (() => void) | undefined;
  private range = { first: 0, last: -1, keepLatest: false };
  private found: Hit<Cause> | undefined;

  constructor(history: History) {
    this.history = history.fork();
  }

  report(cause: Cause, cycle = this.history.machine.cpu.cycles): void {
    const { first, last, keepLatest } = this.range;
    if (cycle < first || cycle > last) return;
    if (!this.found || (keepLatest && cycle > this.found.cycle)) this.found = { cycle, cause };
  }

  /** From `first` to the instruction where a seek to `last` lands, so that playing misses none. */
  *earliest(first: number, last: number): Sliced<Hit<Cause> | undefined> {
    const { machine } = this.history;
    yield* this.start(first, Infinity, false);
    while (!this.found && this.canRunTo(last)) {
      yield* this.history.replay(Math.min(machine.cpu.cycles + OVERRUN_CYCLES, last));
    }
    this.range.last = machine.cpu.cycles;
    if (!this.found && this.canRunTo(Infinity)) machine.step();
    return this.found;
  }

  /** From `last` back to `first`, one checkpoint at a time. */
  *latest(first: number, last: number): Sliced<Hit<Cause> | undefined> {
    const { checkpoints } = this.history;
    const startOf = (i: number): number =>
      i === 0 ? 0 : checkpoints[i].machine.cycles + RUN_UP_CYCLES;
    for (let end = last; end >= Math.max(first, 0);) {
      const start = Math.max(first, startOf(countUpTo(checkpoints.length, startOf, end) - 1));
      yield* this.start(start, end, true);
      yield* this.history.replay(end + 1);
      if (this.found) return this.found;
      end = start - 1;
    }
    return undefined;
  }

  private *start(first: number, last: number, keepLatest: boolean): Sliced<void> {
    yield* this.history.approach(first);
    this.history.seek(first - RUN_UP_CYCLES);
    this.onRestart?.();
    this.range = { first, last, keepLatest };
    this.found = undefined;
  }

  private canRunTo(cycle: number): boolean {
    const { machine, endCycle } = this.history;
    return !machine.stop && machine.cpu.cycles < Math.min(cycle, endCycle);
  }
}
