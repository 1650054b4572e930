/** The runs of one lesson on one seed. Each starts when a step first needs it. */
import type { ImageEntry } from '../../core/run/catalogue';
import { Job } from '../../worker/job';

export interface RunContext {
  readonly seed: string;
  readonly images: readonly ImageEntry[];
  /** The run's worker, should it need one. */
  readonly job: Job;
  /** The result of a run that this one lists in `needs`. */
  readonly resultOf: <Other>(run: RunPlan<Other>) => Promise<Other>;
  /** Keeps the worker after `start`, for a view to ask more of. */
  readonly keepWorker: () => void;
}

/** Work that a step reads its numbers from. Steps share it by naming the same object. */
export interface RunPlan<Result = unknown> {
  readonly needs?: readonly RunPlan[];
  readonly start: (context: RunContext) => Result | Promise<Result>;
}

export type Runs = Readonly<Record<string, RunPlan>>;
export type Results = Readonly<Record<string, unknown>>;

interface Entry {
  readonly controller: AbortController;
  result?: Promise<unknown>;
  finished: boolean;
  hasWorker: boolean;
}

function withNeeds(runs: readonly RunPlan[]): RunPlan[] {
  return runs.flatMap((run) => [run, ...withNeeds(run.needs ?? [])]);
}

export class RunStore {
  private readonly entries = new Map<RunPlan, Entry>();

  constructor(
    private readonly seed: string,
    private readonly images: readonly ImageEntry[],
    private readonly onCrash: (error: unknown) => void,
  ) {}

  async resultsOf(runs: Runs): Promise<Results> {
    const named = Object.entries(runs).map(
      async ([name, run]) => [name, await this.resultOf(run)] as const,
    );
    return Object.fromEntries(await Promise.all(named));
  }

  /**
   * Ends all work but that of the runs needed `now`, and all workers but those needed now or
   * `later`. Results that are plain data stay.
   */
  keep(now: readonly RunPlan[], later: readonly RunPlan[]): void {
    const [current, coming] = [now, later].map((runs) => new Set(withNeeds(runs)));
    for (const [run, entry] of this.entries) {
      if (current.has(run) || (entry.finished && (!entry.hasWorker || coming.has(run)))) continue;
      entry.controller.abort();
      this.entries.delete(run);
    }
  }

  private resultOf<Result>(run: RunPlan<Result>): Promise<Result> {
    const entry = this.entries.get(run) ?? {
      controller: new AbortController(),
      finished: false,
      hasWorker: false,
    };
    this.entries.set(run, entry);
    return (entry.result ??= this.start(run, entry)) as Promise<Result>;
  }

  private async start<Result>(run: RunPlan<Result>, entry: Entry): Promise<Result> {
    const { signal } = entry.controller;
    const job = new Job(signal);
    try {
      const result = await run.start({
        seed: this.seed,
        images: this.images,
        job,
        resultOf: async (other) => {
          signal.throwIfAborted();
          const needed = await this.resultOf(other);
          // What is read from a worker's run may hold that run's handle.
          entry.hasWorker ||= this.entries.get(other)?.hasWorker ?? false;
          return needed;
        },
        keepWorker: () => {
          entry.hasWorker = true;
          job.closed.catch((error: unknown) => signal.aborted || this.onCrash(error));
        },
      });
      entry.finished = true;
      return result;
    } finally {
      if (!entry.finished || !entry.hasWorker) entry.controller.abort();
    }
  }
}
