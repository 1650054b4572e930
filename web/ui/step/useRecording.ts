import { useCallback } from 'react';
import type { Progress } from '../../core/run/sliced';
import { imageSubject } from '../../core/run/subject';
import type { Job } from '../../worker/job';
import { RemoteCursor } from '../../worker/remote-cursor';
import { useJob, type JobControls, type JobWork } from '../parts/useJob';
import { useStable } from '../parts/useStable';
import { withFile } from '../programs/local-files';
import { operandsOf, STEPPED, subjectOf, type StepState } from './step-link';

interface Recorded {
  /** Undefined while the run is being recorded. */
  readonly cursor?: RemoteCursor;
  readonly cycles?: number;
}

function isSideBySide({ view, op }: StepState): boolean {
  return view === 'compare' && op === 'mac';
}

/** Records a link's subject in a job's worker, which can then answer for any moment of it. */
export async function recordIn(
  job: Job,
  state: StepState,
  onProgress?: (progress: Progress) => void,
): Promise<RemoteCursor> {
  if (state.op === 'toy') {
    const algorithm = state.image?.mac === 'me' ? 1 : 2;
    return new RemoteCursor(
      job,
      await job.run('debugger', 'toy', [algorithm, operandsOf(state), state.misprint]),
    );
  }
  const subject = withFile(subjectOf(state));
  const subjects = isSideBySide(state)
    ? ['me-bbear', 'hs-bbear'].map((id) => ({ ...subject, origin: imageSubject(id).origin }))
    : [subject];
  return new RemoteCursor(job, await job.run('debugger', 'record', [subjects], { onProgress }));
}

/** The worker lives until the subject changes. Nothing runs while the subject's file is `missing`. */
export function useRecording(wanted: StepState, missing: boolean): JobControls & Recorded {
  const state = useStable(wanted, [STEPPED.write(wanted), isSideBySide(wanted)]);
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
