import { useEffect, useState } from 'react';
import type { Profile, Timeline } from '../../core/profile/types';
import type { RemoteProfiler } from '../../worker/profiler-remote';

/** Detail is a replay, so it waits until the zoom has come to rest. */
const REST_MS = 120;
/** A longer stretch would keep the drawer waiting for its worker. */
const LONGEST_REPLAY_CYCLES = 20_000_000;

/** The finest timeline at hand for a stretch. The whole run's stands in while a replay is made. */
export function useDetail(
  profile: Profile,
  remote: RemoteProfiler | undefined,
  from: number,
  to: number,
): Timeline {
  const [detail, setDetail] = useState<{ of: Profile; timeline: Timeline }>();
  const zoomed = to - from < profile.cycles;

  useEffect(() => {
    if (!remote || !zoomed || to - from > LONGEST_REPLAY_CYCLES) return;
    let wanted = true;
    const timer = setTimeout(() => {
      void remote
        .detail(from, to)
        .then((timeline) => wanted && timeline && setDetail({ of: profile, timeline }));
    }, REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [remote, profile, zoomed, from, to]);

  if (!zoomed || detail?.of !== profile) return profile.timeline;
  // A replay starts and ends with an instruction, so it can miss a few cycles at each end.
  const slack = (to - from) / 4;
  const { startCycle, endCycle } = detail.timeline;
  return startCycle <= from + slack && to - slack <= endCycle ? detail.timeline : profile.timeline;
}
