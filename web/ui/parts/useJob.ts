import { useCallback, useEffect, useState } from 'react';
import { messageOf } from '../../core/base/errors';
import { Job } from '../../worker/job';

/**
 * Long work. `job` is its worker, should it need one, which ends when the work is cancelled,
 * replaced or finished. It may `show` what it has so far, and what it returns is shown last.
 */
export type JobWork<Value> = (job: Job, show: (value: Value) => void) => Promise<Value | void>;

export interface JobControls {
  readonly status: 'idle' | 'running' | 'done' | 'cancelled' | 'failed';
  readonly error?: string;
  readonly restart: () => void;
  readonly cancel: () => void;
}

export interface JobState<Value> extends JobControls {
  /** What this attempt at this work has shown. It is never an earlier one's. */
  readonly value: Value | undefined;
  /** The same, but an earlier one's stands in until there is a new one. */
  readonly lastValue: Value | undefined;
}

/** Counts the starts of all work, so that a late word from old work cannot replace the new one's. */
let starts = 0;

/** Runs `work` now and whenever it changes, so it must be memoised. Undefined runs nothing. */
export function useJob<Value>(work: JobWork<Value> | undefined): JobState<Value> {
  // A new object for each attempt, by which its results are told from any other's.
  const [attempt, setAttempt] = useState({ work });
  if (attempt.work !== work) setAttempt({ work });
  const [shown, setShown] = useState<{ attempt: object; start: number; value: Value }>();
  const [ended, setEnded] = useState<{ attempt: object } & Pick<JobControls, 'status' | 'error'>>();
  const current = attempt.work === work ? attempt : null;
  const ending = ended?.attempt === current ? ended : undefined;
  const cancelled = ending?.status === 'cancelled';

  useEffect(() => {
    if (!attempt.work || cancelled) return;
    const controller = new AbortController();
    const start = ++starts;
    const show = (value: Value): void =>
      setShown((last) => (last && last.start > start ? last : { attempt, start, value }));
    const end = (status: JobControls['status'], error?: string): void => {
      if (!controller.signal.aborted) setEnded({ attempt, status, error });
      controller.abort();
    };
    attempt.work(new Job(controller.signal), show).then(
      (value) => {
        if (value !== undefined) show(value);
        end('done');
      },
      (error: unknown) => end('failed', messageOf(error)),
    );
    return () => controller.abort();
  }, [attempt, cancelled]);

  return {
    status: ending?.status ?? (work ? 'running' : 'idle'),
    error: ending?.error,
    value: shown?.attempt === current ? shown.value : undefined,
    lastValue: shown?.value,
    restart: useCallback(() => setAttempt((last) => ({ ...last })), []),
    cancel: () => setEnded({ attempt, status: 'cancelled' }),
  };
}
