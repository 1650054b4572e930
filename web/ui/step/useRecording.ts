import { useCallback } from 'react';
import type { Progress } from '../../core/run/sliced';
import { imageSubject } from '../../core/run/subject';
import { toyViewOf } from '../../core/schemes/view-entries';
import type { Job } from '../../worker/job';
import { RemoteCursor } from '../../worker/remote-cursor';
import { useJob, type JobControls, type JobWork } from '../parts/useJob';
import { useStable } from '../parts/useStable';
import { withFile } from '../programs/local-files';
import { operandsOf, STEPPED, subjectOf, type StepState } from './step-link';
import { pairOf } from './view-choice';

interface Recorded {
  /** Undefined while the run is being recorded. */
  readonly cursor?: RemoteCursor;
  readonly cycles?: number;
}

/** Records a link's subject in a job's worker, which can then answer for any moment of it. */
export async function recordIn(
  job: Job,
  state: StepState,
  onProgress?: (progress: Progress) => void,
): Promise<RemoteCursor> {
  const { op, image, view, misprint } = state;
  const toyView = op === 'toy' && image && toyViewOf(image);
  if (toyView) {
    const inputs = { operands: operandsOf(state), misprint };
    return new RemoteCursor(job, await job.run('debugger', 'toy', [toyView, inputs]));
  }
  const subject = withFile(subjectOf(state));
  const pair = pairOf(state)?.map((id) => ({ ...subject, origin: imageSubject(id).origin }));
  const outline = await job.run(
    'debugger',
    'record',
    [pair ?? [subject], view === 'auto' ? undefined : view],
    { onProgress },
  );
  return new RemoteCursor(job, outline);
}

/** The worker lives until the subject changes. Nothing runs while the subject's file is `missing`. */
export function useRecording(wanted: StepState, missing: boolean): JobControls & Recorded {
  const state = useStable(wanted, [STEPPED.write(wanted), pairOf(wanted)]);
  const work = useCallback<JobWork<Recorded>>(
    async (job, show) => {
      show({ cursor: await recordIn(job, state, show) });
      await job.closed;
    },
    [state],
  );
  const { value, ...controls } = useJob(missing ? undefined : work);
  return { ...controls, ...(controls.status === 'running' && value) };
}
