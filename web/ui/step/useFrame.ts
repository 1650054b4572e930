import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { StepState } from '../../core/links/step-link';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/stepper';

/** Browsers limit how often the URL may change, so it follows the cursor once that rests. */
const LINK_DELAY_MS = 150;

/** The frame at the cursor. The cursor follows the link, and the link follows the cursor. */
export function useFrame(
  cursor: RemoteCursor | undefined,
  state: StepState,
  withMachine: boolean,
  writePosition: (position: number) => void,
): Frame | undefined {
  const [shown, setShown] = useState<{ cursor: RemoteCursor; frame: Frame }>();
  const frame = shown?.cursor === cursor ? shown?.frame : undefined;
  const written = useRef<{ cursor: RemoteCursor; position: number }>(undefined);

  useEffect(() => {
    // Our own write may come back after the cursor has moved on.
    const echo = written.current?.cursor === cursor && written.current?.position === state.position;
    written.current = undefined;
    if (!echo && cursor?.position !== state.position) cursor?.seek(state.position);
  }, [cursor, state.position]);

  useEffect(() => {
    cursor?.look(state.view, withMachine, (next) => setShown({ cursor, frame: next }));
  }, [cursor, state.view, withMachine]);

  const write = useEffectEvent(() => {
    if (!cursor || cursor.position === state.position) return;
    written.current = { cursor, position: cursor.position };
    writePosition(cursor.position);
  });
  useEffect(() => {
    if (!frame) return;
    const timer = setTimeout(write, LINK_DELAY_MS);
    return () => clearTimeout(timer);
  }, [frame]);

  return frame;
}
