import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { profileLink, readProfileLink, type ProfileState } from '../../core/links/profile-link';
import { navigate } from '../shell/location';

/** `soon` is for what changes many times a second. Browsers limit how often the URL may change. */
export type Update = (change: Partial<ProfileState>, history?: 'push' | 'replace' | 'soon') => void;

const LINK_DELAY_MS = 150;

/** The screen's state, which is its link's. A change shows at once, even if the link waits. */
export function useProfileState(
  values: URLSearchParams,
  images: readonly ImageEntry[],
): { state: ProfileState; problems: readonly string[]; update: Update } {
  const linked = useMemo(() => readProfileLink(values, images), [values, images]);
  const [ahead, setAhead] = useState<{ of: ProfileState; state: ProfileState }>();
  const latest = useRef(linked.state);
  const timer = useRef<number>(undefined);

  useEffect(() => {
    latest.current = linked.state;
    return () => clearTimeout(timer.current);
  }, [linked]);

  const of = linked.state;
  const update = useCallback<Update>(
    (change, history = 'push') => {
      const state = { ...latest.current, ...change };
      latest.current = state;
      clearTimeout(timer.current);
      setAhead({ of, state });
      if (history !== 'soon') return navigate(profileLink(state), history);
      const { hash } = window.location;
      timer.current = window.setTimeout(() => {
        // The user may have gone to another link meanwhile.
        if (window.location.hash === hash) navigate(profileLink(state), 'replace');
      }, LINK_DELAY_MS);
    },
    [of],
  );
  return { state: ahead?.of === of ? ahead.state : of, problems: linked.problems, update };
}
