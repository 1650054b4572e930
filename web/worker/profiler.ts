import { findBreak, type Break, type Breakpoints } from '../core/history/breakpoints';
import type { History } from '../core/history/history';
import { findLastWrite, type LastWrite } from '../core/history/writes';
import { libraryOf } from '../core/kem/schemes';
import { openProfiler, type Profiler } from '../core/profile/profiler';
import type { Profile, Timeline } from '../core/profile/types';
import { resolveSubject } from '../core/run/resolve';
import { finish, nextSlice } from '../core/run/sliced';
import type { PinnedSubject } from '../core/run/subject';
import { machineOnChip, type MachineData } from '../core/views/machine';
import { assetsAt } from './assets';

/** What a worker does for the Profile screen: profile one run, then answer for any moment of it. */
export class ProfilerService {
  private source: PinnedSubject | undefined;
  private profiler: Profiler | undefined;
  private pageUrl = '';
  private limit = Infinity;
  private history: History | undefined;

  async open(source: PinnedSubject, pageUrl = this.pageUrl): Promise<void> {
    this.source = source;
    this.pageUrl = pageUrl;
    this.profiler = await openProfiler(await resolveSubject(source, libraryOf(assetsAt(pageUrl))));
  }

  /** Runs one more slice. True once the run has ended or reached `limit`. */
  async advance(limit: number): Promise<boolean> {
    // A profile cannot be wound back, so a limit that it has passed starts it again.
    if (this.source && limit < this.limit && limit < this.opened().run.cycles)
      await this.open(this.source);
    this.limit = limit;
    this.history = undefined;
    return (await nextSlice(this.opened().run.until(limit))).done === true;
  }

  profile(): Profile {
    return this.opened().profile();
  }

  detail(from: number, to: number): Timeline {
    return finish(this.opened().detail(from, to));
  }

  machine(cycle: number): MachineData {
    const { buffers, callerSp } = this.opened().run;
    return machineOnChip(
      { history: this.recorded(), buffers: buffers.filter(({ bytes }) => bytes > 0), callerSp },
      cycle,
    );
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
