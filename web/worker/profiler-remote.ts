import type { Remote } from 'comlink';
import type { Break, Breakpoints } from '../core/history/breakpoints';
import type { LastWrite } from '../core/history/writes';
import { clamp } from '../core/numbers';
import type { Profile, Timeline } from '../core/profile/types';
import type { PinnedSubject } from '../core/run/subject';
import type { MachineData } from '../core/views/machine';
import { Job } from './job';
import type { ProfilerService } from './profiler';

/** A search goes in stretches this long, so that it can be given up and never looks like a crash. */
const SEARCH_CYCLES = 5_000_000;

/**
 * The page's handle on a profiled run in a worker. A question about a moment gives undefined if
 * it fails, and `closed` then has the cause.
 */
export class RemoteProfiler {
  private constructor(private readonly job: Job<ProfilerService>) {}

  static async open(source: PinnedSubject, signal: AbortSignal): Promise<RemoteProfiler> {
    const job = new Job<ProfilerService>(
      new Worker(new URL('./profiler.worker.ts', import.meta.url), { type: 'module' }),
      signal,
    );
    await job.call((service) => service.open(source, document.baseURI));
    return new RemoteProfiler(job);
  }

  /** Rejects with the cause when the worker ends. */
  get closed(): Promise<never> {
    return this.job.closed;
  }

  advance(limit: number): Promise<boolean> {
    return this.job.call<boolean>((service) => service.advance(limit));
  }

  profile(): Promise<Profile> {
    return this.job.call((service) => service.profile());
  }

  detail(from: number, to: number): Promise<Timeline | undefined> {
    return this.ask((service) => service.detail(from, to));
  }

  machine(cycle: number): Promise<MachineData | undefined> {
    return this.ask((service) => service.machine(cycle));
  }

  neighbour(cycle: number, direction: 1 | -1): Promise<number | undefined> {
    return this.ask((service) => service.neighbour(cycle, direction));
  }

  /** Rejects if it fails or is given up, as undefined says that nothing wrote the byte. */
  async lastWrite(
    address: number,
    beforeCycle: number,
    signal: AbortSignal,
  ): Promise<LastWrite | undefined> {
    for (let end = beforeCycle; end > 0; end -= SEARCH_CYCLES) {
      signal.throwIfAborted();
      const write = await this.job.call<LastWrite | undefined>((service) =>
        service.lastWrite(address, Math.max(0, end - SEARCH_CYCLES), end),
      );
      if (write) return write;
    }
    return undefined;
  }

  /** The nearest break on the way from `from` to `to`, in either direction. */
  async findBreak(
    breakpoints: Breakpoints,
    from: number,
    to: number,
    signal: AbortSignal,
  ): Promise<Break | undefined> {
    for (let start = from; start !== to && !signal.aborted;) {
      const end = clamp(to, start - SEARCH_CYCLES, start + SEARCH_CYCLES);
      const hit = await this.ask<Break | undefined>((service) =>
        service.findBreak(breakpoints, start, end),
      );
      if (hit) return hit;
      start = end;
    }
    return undefined;
  }

  private ask<T>(
    request: (service: Remote<ProfilerService>) => Promise<T>,
  ): Promise<T | undefined> {
    return this.job.call(request).catch((error: Error) => {
      this.job.end(error);
      return undefined;
    });
  }
}
