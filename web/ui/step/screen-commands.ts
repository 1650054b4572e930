import type { ImageEntry } from '../../core/run/catalogue';
import { VIEW_ENTRIES, type ViewChoice } from '../../core/schemes/view-entries';
import { countBreakpoints } from '../../core/run/history/breakpoints';
import type { StepOperation } from '../../core/run/walk/view-entry';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/services/debugger';
import { MAX_CYCLE } from '../links/subject-fields';
import type { Commands } from './commands';
import type { StepState } from './step-link';
import type { Transport } from './useTransport';
import {
  neighbouringOperation,
  nextEpisodeStart,
  viewsOfThisRun,
  withOperation,
  withView,
  type StepChange,
} from './view-choice';

/** As in step.css. In a shorter window the drawer hides the stage, so choosing a view closes it. */
const ROOM_FOR_BOTH = '(width >= 720px) and (height >= 1000px)';

interface Screen {
  readonly state: StepState;
  readonly images: readonly ImageEntry[];
  readonly cursor: RemoteCursor | undefined;
  readonly frame: Frame | undefined;
  readonly transport: Transport;
  readonly update: (change: StepChange) => void;
}

/** Adds to the transport's commands those that change the view, the drawer or the operation. */
export function screenCommands(
  basic: Omit<Commands, 'view' | 'machine'>,
  { state, images, cursor, frame, transport, update }: Screen,
): { commands: Commands; chooseView: (view: ViewChoice) => void } {
  const { grain } = transport;
  const chooseView = (view: ViewChoice): void => {
    const named = view === 'auto' ? undefined : view;
    const position = cursor && named && nextEpisodeStart(cursor.outline, named, cursor.position);
    const finer = named && grain === 'phase' ? VIEW_ENTRIES[named].grain : undefined;
    const drawer = state.drawer && matchMedia(ROOM_FOR_BOTH).matches;
    update({
      drawer,
      // Side by side follows another image's run, where this one's anchor would mislead.
      anchor: undefined,
      ...(position === undefined ? {} : { position }),
      ...(finer && { grain: finer }),
      ...withView(state, view, images),
    });
  };
  const neighbour = (direction: 1 | -1): StepOperation | undefined =>
    grain === 'operation' ? neighbouringOperation(state.op, direction) : undefined;
  const forward = (): void => {
    const op = neighbour(1);
    transport.move({ kind: 'forward', steps: 1 }, op && (() => update(withOperation(state, op))));
  };
  const back = (): void => {
    const op = cursor?.position === 0 ? neighbour(-1) : undefined;
    if (!op) return basic.back();
    // From its end, the next step back meets any breakpoint in it.
    const position = countBreakpoints(state.breakpoints) > 0 ? MAX_CYCLE : 0;
    update({ ...withOperation(state, op), position });
  };
  const commands: Commands = {
    ...basic,
    forward,
    back,
    view: () => {
      const views = viewsOfThisRun(state, cursor?.outline);
      chooseView(
        views[(views.findIndex((view) => view === frame?.picture.view) + 1) % views.length],
      );
    },
    machine: () => {
      if (state.op !== 'toy') update({ drawer: !state.drawer });
    },
  };
  return { commands, chooseView };
}
