import { useCallback, useEffect, useState } from 'react';
import { messageOf } from '../../core/errors';

/** Long work. `signal` aborts when it is cancelled, replaced or finished, which ends its workers. */
export type Task = (signal: AbortSignal) => Promise<void>;

export interface TaskState {
  readonly status: 'idle' | 'running' | 'done' | 'cancelled' | 'failed';
  readonly error?: string;
}

export interface TaskControls extends TaskState {
  readonly restart: () => void;
  readonly cancel: () => void;
}

/** Runs `task` now and whenever it changes, so it must be memoised. Undefined runs nothing. */
export function useTask(task: Task | undefined): TaskControls {
  const [attempt, setAttempt] = useState(0);
  const [ended, setEnded] = useState<TaskState & { task: Task | undefined; attempt: number }>();
  const current = ended && ended.task === task && ended.attempt === attempt ? ended : undefined;
  const cancelled = current?.status === 'cancelled';

  useEffect(() => {
    if (!task || cancelled) return;
    const controller = new AbortController();
    const end = (state: TaskState): void => {
      if (!controller.signal.aborted) setEnded({ ...state, task, attempt });
      controller.abort();
    };
    task(controller.signal).then(
      () => end({ status: 'done' }),
      (error: unknown) => end({ status: 'failed', error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [task, attempt, cancelled]);

  return {
    status: current?.status ?? (task ? 'running' : 'idle'),
    error: current?.error,
    restart: useCallback(() => setAttempt((count) => count + 1), []),
    cancel: () => setEnded({ status: 'cancelled', task, attempt }),
  };
}
