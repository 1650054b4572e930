import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ViewChoice } from '../../core/schemes/view-entries';
import type { Anchor } from '../../core/run/walk/anchor';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/services/debugger';

/** Safari lets the URL change only 100 times in 30 seconds. */
const LINK_INTERVAL_MS = 350;
/** These may be clicked faster than that. */
const STEP_BUTTONS = '.transport-bar button, .presenter-bar button';
/**
 * A redraw during the click would put the tick back before React has heard of it, and lose the click.
 * The change that they make writes the position itself.
 */
const TICKED = '[type=radio], [type=checkbox]';

interface Linked {
  readonly position: number;
  readonly anchor?: Anchor;
  readonly view: ViewChoice;
}

/** The frame at the cursor. The cursor follows the link, and the link follows the cursor. */
export function useFrame(
  cursor: RemoteCursor | undefined,
  state: Linked,
  withMachine: boolean,
  writePosition: (frame: Frame) => void,
): Frame | undefined {
  const [shown, setShown] = useState<{ cursor: RemoteCursor; frame: Frame }>();
  const frame = shown?.cursor === cursor ? shown?.frame : undefined;
  const written = useRef<{ cursor: RemoteCursor; position: number }>(undefined);

  // A link that is gone to may name the cycle already in the URL, which the cursor has since left.
  const [visits, setVisits] = useState(0);
  useEffect(() => {
    const count = (): void => setVisits((before) => before + 1);
    window.addEventListener('popstate', count);
    return () => window.removeEventListener('popstate', count);
  }, []);

  const follow = useEffectEvent(() => void cursor?.follow(state.position, state.anchor));
  useEffect(() => {
    // Our own write may come back after the cursor has moved on.
    const echo = written.current?.cursor === cursor && written.current?.position === state.position;
    written.current = undefined;
    if (!echo && cursor?.position !== state.position) follow();
  }, [cursor, state.position, visits]);

  useEffect(() => {
    cursor?.look(state.view, withMachine, (next) => setShown({ cursor, frame: next }));
  }, [cursor, state.view, withMachine]);

  const write = useEffectEvent(() => {
    if (!cursor || !frame) return;
    const moved = cursor.position !== state.position && frame.position !== state.position;
    // A link from another screen or another build gains this run's anchor.
    const unanchored =
      frame.position > 0 &&
      (frame.anchor?.runCycles !== state.anchor?.runCycles ||
        frame.anchor?.cycle !== state.anchor?.cycle);
    if (!moved && !(unanchored && frame.position === cursor.position)) return;
    written.current = { cursor, position: frame.position };
    writePosition(frame);
  });
  useEffect(() => {
    const timer = setInterval(write, LINK_INTERVAL_MS);
    // Whatever copies the link or leads away from it must find the moment that is on the screen.
    const catchUp = ({ target }: MouseEvent): void => {
      if (target instanceof Element && !target.closest(`${STEP_BUTTONS}, ${TICKED}`)) write();
    };
    window.addEventListener('click', catchUp, { capture: true });
    return () => {
      clearInterval(timer);
      window.removeEventListener('click', catchUp, { capture: true });
    };
  }, [visits]);

  return frame;
}
