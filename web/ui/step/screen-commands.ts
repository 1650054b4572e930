import type { ImageEntry } from '../../core/run/catalogue';
import { VIEW_ENTRIES, type ViewChoice } from '../../core/schemes/view-entries';
import type { Grain } from '../../core/run/walk/walk';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/services/debugger';
import type { Commands } from './commands';
import type { StepState } from './step-link';
import {
  neighbouringOperation,
  nextEpisodeStart,
  viewsOfThisRun,
  withOperation,
  withView,
  type StepChange,
} from './view-choice';

/** As in step.css. In a shorter window the drawer hides the stage, so choosing a view closes it. */
const ROOM_FOR_BOTH = '(height >= 1000px)';

interface Screen {
  readonly state: StepState;
  readonly images: readonly ImageEntry[];
  readonly cursor: RemoteCursor | undefined;
  readonly frame: Frame | undefined;
  readonly grain: Grain;
  readonly update: (change: StepChange) => void;
}

/** Adds to the transport's commands those that change the view, the drawer or the operation. */
export function screenCommands(
  basic: Omit<Commands, 'view' | 'machine'>,
  { state, images, cursor, frame, grain, update }: Screen,
): { commands: Commands; chooseView: (view: ViewChoice) => void } {
  const chooseView = (view: ViewChoice): void => {
    const named = view === 'auto' ? undefined : view;
    const position = cursor && named && nextEpisodeStart(cursor.outline, named, cursor.position);
    const finer = named && grain === 'phase' ? VIEW_ENTRIES[named].grain : undefined;
    const drawer = state.drawer && matchMedia(ROOM_FOR_BOTH).matches;
    update({
      drawer,
      ...(position === undefined ? {} : { position }),
      ...(finer && { grain: finer }),
      ...withView(state, view, images),
    });
  };
  const stepOperation = (direction: 1 | -1, otherwise: () => void) => (): void => {
    const leaves = grain === 'operation' && (direction > 0 || cursor?.position === 0);
    const op = leaves ? neighbouringOperation(state.op, direction) : undefined;
    if (op) update(withOperation(state, op));
    else otherwise();
  };
  const commands: Commands = {
    ...basic,
    forward: stepOperation(1, basic.forward),
    back: stepOperation(-1, basic.back),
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
