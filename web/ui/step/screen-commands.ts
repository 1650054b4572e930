import type { ImageEntry } from '../../core/catalogue';
import type { ViewChoice } from '../../core/views/choices';
import type { Grain } from '../../core/walk/walk';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/services/debugger';
import type { Commands } from './commands';
import type { StepState } from './step-link';
import {
  MAC_VIEWS,
  neighbouringOperation,
  nextMacStart,
  nextNttStart,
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
    const needsMac = MAC_VIEWS.includes(view) && frame?.macIndex === undefined;
    const nextStart = view === 'ntt' ? nextNttStart : needsMac ? nextMacStart : undefined;
    const position = cursor && nextStart?.(cursor.outline, cursor.position);
    const drawer = state.drawer && matchMedia(ROOM_FOR_BOTH).matches;
    update({
      drawer,
      ...(position === undefined ? {} : { position }),
      // A step by phase would pass over the whole transform.
      ...(view === 'ntt' && grain === 'phase' ? { grain: 'layer' } : {}),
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
