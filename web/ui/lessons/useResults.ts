import { createContext, useCallback, useContext, useEffect, useMemo, useState } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { messageOf } from '../../core/base/errors';
import { useJob } from '../parts/useJob';
import { RunStore, type Results, type Runs } from './run-store';

export interface LessonRuns {
  readonly seed: string;
  readonly images: readonly ImageEntry[];
  readonly store: RunStore;
  /** Why a worker that was kept has gone. */
  readonly crash: string | undefined;
  readonly retry: () => void;
}

export const RunsContext = createContext<LessonRuns | undefined>(undefined);

/** A store that lasts until the seed changes or the lesson is left. */
export function useLessonRuns(seed: string, images: readonly ImageEntry[]): LessonRuns {
  const [attempt, setAttempt] = useState(0);
  const [crash, setCrash] = useState<{ of: RunStore; message: string }>();
  const { store } = useMemo(() => {
    const made: RunStore = new RunStore(seed, images, (error) =>
      setCrash({ of: made, message: messageOf(error) }),
    );
    return { store: made, attempt };
  }, [seed, images, attempt]);
  useEffect(() => () => store.keep([], []), [store]);
  return {
    seed,
    images,
    store,
    crash: crash?.of === store ? crash.message : undefined,
    retry: () => setAttempt(attempt + 1),
  };
}

/** For a figure that needs the seed or the list of images. */
export function useLesson(): LessonRuns {
  const lesson = useContext(RunsContext);
  if (!lesson) throw new Error('This belongs inside a lesson.');
  return lesson;
}

/** Neither is set while they are running. `runs` must be the same object each time. */
export function useResults(runs: Runs): { results?: Results; error?: string } {
  const { store, crash } = useLesson();
  const job = useJob(useCallback(() => store.resultsOf(runs), [store, runs]));
  const error = crash ?? job.error;
  return error === undefined ? { results: job.value } : { error };
}
