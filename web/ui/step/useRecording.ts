import { useCallback, useState } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { subjectValues, type StepState } from '../../core/links/step-link';
import { RemoteCursor } from '../../worker/remote-cursor';
import { useStable } from '../parts/useStable';
import { useTask, type TaskControls } from '../parts/useTask';

export interface Recording extends TaskControls {
  /** Undefined while the run is being recorded. */
  readonly cursor: RemoteCursor | undefined;
  readonly recordedCycles: number;
}

/** Records the link's subject in a worker, which then lives until the subject changes. */
export function useRecording(state: StepState, images: readonly ImageEntry[]): Recording {
  const compare = state.view === 'compare' && state.op === 'mac';
  const subject = useStable(state, [subjectValues(state), compare]);
  const [made, setMade] = useState<{ of: StepState; cursor?: RemoteCursor; cycles?: number }>();

  const task = useTask(
    useCallback(
      async (signal: AbortSignal) => {
        const chips = compare
          ? ['me-bbear', 'hs-bbear'].map((id) => imageNamed(images, id))
          : [subject.image];
        setMade({ of: subject });
        const cursor = await RemoteCursor.record(subject, chips, signal, (cycles) =>
          setMade({ of: subject, cycles }),
        );
        setMade({ of: subject, cursor });
        await cursor.closed;
      },
      [subject, compare, images],
    ),
  );
  const current = made?.of === subject && task.status === 'running' ? made : undefined;
  return { ...task, cursor: current?.cursor, recordedCycles: current?.cycles ?? 0 };
}
