import { useMemo, useState } from 'react';
import type { Progress } from '../../core/run/sliced';
import { RemoteChecker } from '../../worker/checker-remote';
import { useTask, type TaskControls } from '../parts/useTask';

export type Check<Result> = (
  checker: RemoteChecker,
  show: (progress: Progress) => void,
) => Promise<Result>;

export interface CheckState<Result> extends TaskControls {
  readonly progress: Progress | undefined;
  readonly result: Result | undefined;
}

/** Runs `check` in a worker now and whenever it changes, so it must be memoised. */
export function useCheck<Result>(check: Check<Result> | undefined): CheckState<Result> {
  const [latest, setLatest] = useState<{
    check: Check<Result>;
    progress?: Progress;
    result?: Result;
  }>();
  const task = useTask(
    useMemo(
      () =>
        check &&
        (async (signal: AbortSignal) => {
          const show = (progress: Progress): void => setLatest({ check, progress });
          setLatest({ check, result: await check(new RemoteChecker(signal), show) });
        }),
      [check],
    ),
  );
  const current = latest?.check === check ? latest : undefined;
  return {
    ...task,
    progress: current?.progress,
    result: task.status === 'done' ? current?.result : undefined,
  };
}
