import { findBreak, type Break, type Breakpoints } from '../core/history/breakpoints';
import type { History } from '../core/history/history';
import { findLastWrite, type LastWrite } from '../core/history/writes';
import { openProfiler } from '../core/profile/open';
import type { Profiler } from '../core/profile/profiler';
import type { Profile, RunSource, Timeline } from '../core/profile/types';
import { machineOnChip, type MachineData } from '../core/views/machine';

/** About a tenth of a second. */
const SLICE_CYCLES = 1_500_000;

/** What a worker does for the Profile screen: profile one run, then answer for any moment of it. */
export class ProfilerService {
  private source: RunSource | undefined;
  private profiler: Profiler | undefined;
  private history: History | undefined;

  async open(source: RunSource): Promise<void> {
    this.source = source;
    this.profiler = await openProfiler(source);
  }

  /** Runs one more slice. True once the run has ended or reached `limit`. */
  async advance(limit: number): Promise<boolean> {
    // A profile cannot be wound back, so a limit that it has passed starts it again.
    const { maxCycles, cycles } = this.opened();
    if (this.source && limit < maxCycles && limit < cycles) await this.open(this.source);
    const profiler = this.opened();
    profiler.maxCycles = limit;
    this.history = undefined;
    return profiler.advance(SLICE_CYCLES);
  }

  profile(): Profile {
    return this.opened().profile();
  }

  detail(from: number, to: number): Timeline {
    return this.opened().detail(from, to);
  }

  machine(cycle: number): MachineData {
    const { buffers, callerSp } = this.opened();
    return machineOnChip({ history: this.recorded(), buffers, callerSp }, cycle);
  }

  /** The start of the next instruction, or of the one before. */
  neighbour(cycle: number, direction: 1 | -1): number {
    const history = this.recorded();
    const here = history.seek(cycle);
    return direction > 0 ? history.seek(here + 1) : history.instructionBefore(here);
  }

  findBreak(breakpoints: Breakpoints, from: number, to: number): Break | undefined {
    return findBreak(this.recorded(), breakpoints, from, to);
  }

  /** Undefined if there was none since `sinceCycle`, so that a long run is searched in stretches. */
  lastWrite(address: number, sinceCycle: number, beforeCycle: number): LastWrite | undefined {
    return findLastWrite(this.recorded(), address, beforeCycle, sinceCycle);
  }

  private recorded(): History {
    return (this.history ??= this.opened().history());
  }

  private opened(): Profiler {
    if (!this.profiler) throw new Error('No program has been opened.');
    return this.profiler;
  }
}
