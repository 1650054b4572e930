import { useCallback, useMemo, useState } from 'react';
import type { Subject } from '../../core/links/profile-link';
import type { Profile } from '../../core/profile/types';
import type { PinnedSubject } from '../../core/run/subject';
import { RemoteProfiler } from '../../worker/profiler-remote';
import { useStable } from '../parts/useStable';
import { useTask, type TaskState } from '../parts/useTask';
import { exampleOf, fileOf, loadSource, type Programs } from './programs';

export interface Run {
  /** `idle` if there is nothing to run, as when a link's file has not been dropped again. */
  readonly status: TaskState['status'];
  readonly error: string | undefined;
  readonly source: PinnedSubject | undefined;
  /** So far. */
  readonly profile: Profile | undefined;
  readonly cycles: number;
  readonly expectedCycles: number | undefined;
  /** For questions about its moments, whenever it is at rest. */
  readonly remote: RemoteProfiler | undefined;
  readonly cancel: () => void;
  readonly resume: () => void;
  readonly retry: () => void;
}

/** The charts of a run that is going on are redrawn less often the longer it takes. */
const REDRAW_MS = { least: 250, most: 1500 } as const;

interface Opened {
  readonly of: unknown;
  readonly source: PinnedSubject;
  readonly remote?: RemoteProfiler;
}

interface Reached {
  readonly of: RemoteProfiler;
  readonly profile: Profile;
}

/** Profiles a subject in a worker, which lives on so that the run can be revisited and extended. */
export function useRun(allPrograms: Programs, subject: Subject | undefined, limit: number): Run {
  const file = subject && fileOf(allPrograms, subject.origin);
  const missing = subject?.origin.kind === 'file' && !file;
  // Only what this subject needs is its identity: opening another file must not run it again.
  const example = subject && exampleOf(allPrograms, subject.origin);
  const wanted = useStable({ programs: allPrograms, subject }, [subject, missing, example]);
  const [lastOpened, setOpened] = useState<Opened>();
  const [lastReached, setReached] = useState<Reached>();

  const open = useCallback(
    async (signal: AbortSignal) => {
      if (!wanted.subject) return;
      const source = await loadSource(wanted.programs, wanted.subject);
      signal.throwIfAborted();
      setOpened({ of: wanted, source });
      const remote = await RemoteProfiler.open(source, signal);
      setOpened({ of: wanted, source, remote });
      await remote.closed;
    },
    [wanted],
  );
  const opening = useTask(subject && !missing ? open : undefined);
  const opened = lastOpened?.of === wanted ? lastOpened : undefined;
  const remote = opening.status === 'running' ? opened?.remote : undefined;

  const advance = useMemo(
    () =>
      remote &&
      (async (signal: AbortSignal) => {
        const startedAt = performance.now();
        for (let dueAt = startedAt, last = false; !last;) {
          last = (await remote.advance(limit)) || signal.aborted;
          if (!last && performance.now() < dueAt) continue;
          setReached({ of: remote, profile: await remote.profile() });
          const now = performance.now();
          const gap = Math.min(REDRAW_MS.least + (now - startedAt) / 10, REDRAW_MS.most);
          dueAt = now + gap;
        }
      }),
    [remote, limit],
  );
  const advancing = useTask(advance);
  const reached = lastReached?.of === opened?.remote ? lastReached : undefined;
  const { status, error, cancel, restart } = remote ? advancing : opening;

  const cycles = reached?.profile.cycles ?? 0;
  const saved = file?.saved?.profile;
  const image = allPrograms.images.find(({ id }) => id === subject?.origin.name);
  // A saved profile shows at once, while its run is repeated for the drawer.
  const repeating = saved && status !== 'done' && cycles < saved.cycles;
  return {
    status,
    error,
    source: opened?.source,
    profile: repeating ? saved : reached?.profile,
    cycles,
    expectedCycles:
      saved?.stop === 'cycle-limit'
        ? undefined
        : (saved ?? (subject?.op && image?.recorded[subject.op]))?.cycles,
    remote: status === 'running' || repeating ? undefined : remote,
    cancel,
    resume: restart,
    retry: opening.restart,
  };
}
