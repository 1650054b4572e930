import type { ReactNode } from 'react';
import { quoted } from '../../core/errors';
import type { Subject } from '../../core/links/profile-link';
import { Problem } from '../parts/Problem';
import type { Run } from './useRun';

const LONGEST_FILE_NAME = 255;

/** Why a subject is not running, if it is not. */
export function RunProblem({
  run,
  subject,
}: {
  readonly run: Run;
  readonly subject: Subject;
}): ReactNode {
  if (run.error) return <Problem onRetry={run.retry}>{run.error}</Problem>;
  if (run.status !== 'idle') return null;
  return (
    <Problem>
      This link is to {quoted(subject.origin.name, LONGEST_FILE_NAME)}, a local file, which no link
      can hold. Drop it here again, and it opens as it was.
    </Problem>
  );
}
