export interface Progress {
  readonly doing: string;
  /** Within the current call. */
  readonly cycles: number;
}

/** Long work that pauses after each slice, so that its caller can show progress or give up. */
export type Sliced<Result> = Generator<Progress, Result, void>;

/** About a twentieth of a second. */
export const SLICE_CYCLES = 1_000_000;

export function finish<Result>(work: Sliced<Result>, show?: (progress: Progress) => void): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    show?.(step.value);
  }
}
