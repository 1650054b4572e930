import { useState, type ReactNode } from 'react';
import type { Subject } from '../../core/run/subject';
import { LeaksPanel } from '../checks/LeaksPanel';
import { VerdictPanel } from '../checks/VerdictPanel';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import type { ProfileState } from './profile-link';

interface ChecksProps {
  readonly running: boolean;
  readonly state: ProfileState;
  readonly onOpen: (cycle: number) => void;
}

/** Whether the program is right, and whether it is constant time. Each subject needs its own. */
export function Checks({ running, state, onOpen }: ChecksProps): ReactNode {
  // They wait for the first run, so as not to slow it, and then stay.
  const [subject, setSubject] = useState<Subject>();
  if (!running && !subject) setSubject(state.subject);
  return (
    subject && (
      <ErrorBoundary what="The checks">
        <VerdictPanel subject={subject} clockMHz={state.clockMHz} />
        <LeaksPanel subject={subject} onOpenCycle={onOpen} />
      </ErrorBoundary>
    )
  );
}
