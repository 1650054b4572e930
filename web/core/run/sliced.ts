/** Long work that stops often, so that its caller can show progress, pause it or give it up. */

export interface Progress {
  readonly doing: string;
  /** Within the run that is going on. */
  readonly cycles: number;
}

/** It yields after each short stride. `next(cycles)` asks for a stride that is shorter still. */
export type Sliced<Result, Shown = Progress> = Generator<Shown, Result, number | undefined>;

/** The same, for work that must also wait for files. */
export type AsyncSliced<Result, Shown = Progress> = AsyncGenerator<
  Shown,
  Result,
  number | undefined
>;

export type LongWork<Result, Shown = Progress> = Sliced<Result, Shown> | AsyncSliced<Result, Shown>;

/** A few milliseconds of simulation, and still well under a second on a very slow computer. */
export const STRIDE_CYCLES = 100_000;

/** Short enough for smooth counters, and for a cancellation to be heard at once. */
const SLICE_MILLISECONDS = 40;

/**
 * Takes strides until the work is done, a slice of time is spent, or `maxCycles` have been run.
 * The clock decides, so a slow computer does less in a slice and answers just as soon.
 */
export async function nextSlice<Result, Shown>(
  work: LongWork<Result, Shown>,
  maxCycles = Infinity,
): Promise<IteratorResult<Shown, Result>> {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  for (let left = maxCycles; ; left -= STRIDE_CYCLES) {
    const step = await work.next(left);
    if (step.done || left <= STRIDE_CYCLES || performance.now() >= deadline) return step;
  }
}

/** All of it at once, where nobody is waiting to be answered. */
export function finish<Result>(work: Sliced<Result, unknown>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Slice after slice to the end. `between` is given the progress of each, and may throw to give up. */
export async function finishInSlices<Result, Shown>(
  work: LongWork<Result, Shown>,
  between?: (progress: Shown) => unknown,
): Promise<Result> {
  // One stride comes first, so that even short work shows its progress.
  let step = await work.next();
  for (; !step.done; step = await nextSlice(work)) await between?.(step.value);
  return step.value;
}
