import { useCallback } from 'react';
import type { Profile, Timeline } from '../../core/analysis/profile/types';
import type { Job } from '../../worker/job';
import { sleep } from '../../worker/pacer';
import type { RemoteCursor } from '../../worker/remote-cursor';
import { useJob } from '../parts/useJob';

/** Detail is a replay, so it waits until the zoom has come to rest. */
const REST_MS = 120;
/** A longer stretch would take seconds to replay, and gain little. */
const LONGEST_REPLAY_CYCLES = 20_000_000;

/** The finest timeline at hand for a stretch. The whole run's stands in while a replay is made. */
export function useDetail(
  profile: Profile,
  remote: RemoteCursor | undefined,
  from: number,
  to: number,
): Timeline {
  const zoomed = to - from < profile.cycles;
  const replay = useCallback(
    async ({ signal }: Job) => {
      await sleep(REST_MS);
      return remote && { of: profile, timeline: await remote.detail(from, to, signal) };
    },
    [remote, profile, from, to],
  );
  const detail = useJob(
    zoomed && to - from <= LONGEST_REPLAY_CYCLES ? replay : undefined,
  ).lastValue;

  if (!zoomed || detail?.of !== profile) return profile.timeline;
  // A replay starts and ends with an instruction, so it can miss a few cycles at each end.
  const slack = (to - from) / 4;
  const { startCycle, endCycle } = detail.timeline;
  return startCycle <= from + slack && to - slack <= endCycle ? detail.timeline : profile.timeline;
}
