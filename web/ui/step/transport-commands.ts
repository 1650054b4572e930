import { neighbouringGrain } from '../../core/run/walk/moves';
import type { Grain } from '../../core/run/walk/walk';
import type { Outline } from '../../worker/services/debugger';
import type { Commands } from './commands';
import { KEY_LIST_ID } from './KeyList';
import { SPEEDS, type Transport } from './useTransport';
import type { Zoom } from './useZoom';

const ZOOM_STEP = 3;

/** The four that Profile's drawer has too. */
export function moveCommands({
  move,
}: Transport): Pick<Commands, 'reverse' | 'back' | 'forward' | 'continue'> {
  return {
    reverse: () => move({ kind: 'run', distance: -Infinity }),
    back: () => move({ kind: 'back' }),
    forward: () => move({ kind: 'forward', steps: 1 }),
    continue: () => move({ kind: 'run', distance: Infinity }),
  };
}

/** The commands that need no knowledge of what is being stepped through. */
export function transportCommands(
  transport: Transport,
  zoom: Zoom,
  { end, grains }: Pick<Outline, 'end' | 'grains'>,
  setGrain: (grain: Grain) => void,
): Omit<Commands, 'view' | 'machine'> {
  const { move, seek, grain, speed } = transport;
  return {
    ...moveCommands(transport),
    play: transport.togglePlay,
    into: () => move({ kind: 'into' }),
    over: () => move({ kind: 'over' }),
    out: () => move({ kind: 'out' }),
    start: () => seek(0),
    end: () => seek(end),
    coarser: () => setGrain(neighbouringGrain(grains, grain, -1)),
    finer: () => setGrain(neighbouringGrain(grains, grain, 1)),
    slower: () => transport.setSpeed(SPEEDS.findLast((other) => other < speed) ?? speed),
    faster: () => transport.setSpeed(SPEEDS.find((other) => other > speed) ?? speed),
    zoomOut: () => zoom.by(1 / ZOOM_STEP),
    zoomIn: () => zoom.by(ZOOM_STEP),
    help: () => document.getElementById(KEY_LIST_ID)?.togglePopover(),
  };
}
