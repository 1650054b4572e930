import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { discardForChoice } from '../parts/unapplied';
import { navigate, type History } from '../shell/location';
import type { Linked, ScreenLink } from './fields';

/**
 * `push` is for a choice, such as a preset, which also clears the fields of text that is not applied.
 * `soon` is for what changes many times a second. Browsers limit how often the URL may change.
 */
export type Update<State> = (change: Partial<State>, history?: History | 'soon') => void;

/** What a screen hands to its panels. */
export interface Editable<State> {
  readonly state: State;
  readonly update: Update<State>;
}

/** For panels that are shown away from their screen, where no link holds their state. */
export function useUnlinkedState<State>(first: State): Editable<State> {
  const [state, setState] = useState(first);
  const update: Update<State> = (change, history = 'push') => {
    if (history === 'push') discardForChoice();
    setState((last) => ({ ...last, ...change }));
  };
  return { state, update };
}

const LINK_DELAY_MS = 150;

/**
 * A screen's state, which is its link's. A change shows at once, even if the link waits.
 * The link is read again whenever `values` or `context` is another object.
 */
export function useLinkedState<State, Context>(
  link: ScreenLink<State, Context>,
  values: URLSearchParams,
  context: Context,
): Linked<State> & Editable<State> {
  const linked = useMemo(() => link.read(values, context), [link, values, context]);
  const [ahead, setAhead] = useState<{ of: Linked<State>; state: State }>();
  const latest = useRef(linked.state);
  const timer = useRef<number>(undefined);

  useLayoutEffect(() => {
    latest.current = linked.state;
    return () => clearTimeout(timer.current);
  }, [linked]);

  const update = useCallback<Update<State>>(
    (change, history = 'push') => {
      if (history === 'push') discardForChoice();
      const state = { ...latest.current, ...change };
      latest.current = state;
      clearTimeout(timer.current);
      setAhead({ of: linked, state });
      if (history !== 'soon') return navigate(link.write(state), history);
      const { hash } = window.location;
      timer.current = window.setTimeout(() => {
        // The user may have gone to another link meanwhile.
        if (window.location.hash === hash) navigate(link.write(state), 'replace');
      }, LINK_DELAY_MS);
    },
    [link, linked],
  );
  const state = ahead?.of === linked ? ahead.state : linked.state;
  return { state, problems: linked.problems, update };
}
