import { useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import type { ProfileState } from '../../core/links/profile-link';
import type { PinnedSubject } from '../../core/run/subject';
import type { CheckSource } from '../../worker/checker';
import { LeaksPanel } from '../checks/LeaksPanel';
import { VerdictPanel } from '../checks/VerdictPanel';
import { ErrorBoundary } from '../parts/ErrorBoundary';

interface ChecksProps {
  readonly images: readonly ImageEntry[];
  readonly source: PinnedSubject;
  readonly running: boolean;
  readonly state: ProfileState;
  readonly onOpen: (cycle: number) => void;
}

/** Whether the program is right, and whether it is constant time. */
export function Checks({ images, source, running, state, onOpen }: ChecksProps): ReactNode {
  // They wait for a program's first run, so as not to slow it, and then stay.
  const [started, setStarted] = useState<Uint8Array>();
  if (!running && started !== source.origin.bytes) setStarted(source.origin.bytes);
  if (started !== source.origin.bytes) return null;

  const { mcu } = source;
  const { name, bytes } = source.origin;
  const { origin, op, functionName, args, seed } = state.subject;
  const { scheme } = source;
  const checked: CheckSource = { name, bytes, mcu, scheme, op, functionName, args, seed };
  return (
    <ErrorBoundary what="The checks">
      <VerdictPanel
        source={checked}
        guessed={origin.kind === 'file' || scheme === undefined}
        images={images}
        clockMHz={state.clockMHz}
      />
      <LeaksPanel source={checked} onOpenCycle={onOpen} />
    </ErrorBoundary>
  );
}
