import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import type { Progress } from '../../core/run/sliced';
import type { Job, TaskOptions } from '../../worker/job';
import { Problem } from '../parts/Problem';
import type { JobState, JobWork } from '../parts/useJob';

export interface Conclusion {
  readonly tone: 'good' | 'bad' | 'open';
  readonly headline: string;
  readonly detail: string;
}

export const MARKS = { good: '✓', bad: '✗', open: '?' } as const;
const RIGHT = { good: true, bad: false, open: undefined };

interface Checked<Result> {
  readonly progress?: Progress;
  readonly result?: Result;
}

/** A worker's check as a job's work, which shows its progress and then its result. */
export function checking<Result>(
  run: (job: Job, options: TaskOptions<Progress>) => Promise<Result>,
): JobWork<Checked<Result>> {
  return async (job, show) => ({
    result: await run(job, { onProgress: (progress) => show({ progress }) }),
  });
}

interface CheckStatusProps {
  readonly check: JobState<Checked<unknown>>;
  readonly conclusion: Conclusion | undefined;
  /** What to say before the check has been asked for. */
  readonly idle: string;
}

/** One line that holds a check's progress, and then its conclusion. */
export function CheckStatus({ check, conclusion, idle }: CheckStatusProps): ReactNode {
  const { status, error } = check;
  const progress = check.value?.progress;
  if (error) return <Problem onRetry={check.restart}>{error}</Problem>;
  return (
    <div className="conclusion row" data-right={conclusion && RIGHT[conclusion.tone]}>
      <p role="status">
        {conclusion && (
          <>
            <strong className={conclusion.tone}>
              <span aria-hidden="true">{MARKS[conclusion.tone]} </span>
              {conclusion.headline}
            </strong>{' '}
            {printable(conclusion.detail)}
          </>
        )}
        {status === 'running' && 'Checking…'}
        {status === 'cancelled' && 'Cancelled. Nothing was concluded.'}
        {status === 'idle' && idle}
      </p>
      {status === 'running' && (
        <>
          <span className="figure muted">
            {progress && `${progress.doing}: ${formatCount(progress.cycles)} cycles`}
          </span>
          <button className="button push" type="button" onClick={check.cancel}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}
