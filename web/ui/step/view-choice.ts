/** Choosing a view, an image or a run may need the others to change with it. */
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { presetsOf } from '../../core/kem/operands';
import { KEM_OPERATIONS } from '../../core/kem/operations';
import { PAPER_IMAGES } from '../../core/kem/paper';
import {
  shapeOf,
  type StepOperation,
  type StepState,
  type ViewChoice,
} from '../../core/links/step-link';
import type { Outline } from '../../worker/stepper';

export type StepChange = Partial<StepState>;

const KERNEL_OF_VIEW: Partial<Record<ViewChoice, string>> = { triplemac: 'me', karatsuba: 'hs' };

function suits(view: ViewChoice, { op, image }: Pick<StepState, 'op' | 'image'>): boolean {
  if (view === 'protocol') return op !== 'mac' && op !== 'toy';
  if (view === 'compare') return op === 'mac';
  return (KERNEL_OF_VIEW[view] ?? image.mac) === image.mac;
}

/** The views that need no other run, for cycling through. */
export function viewsOfThisRun(state: StepState): ViewChoice[] {
  return (['protocol', 'limbs', 'triplemac', 'karatsuba'] as const).filter((view) =>
    suits(view, state),
  );
}

export function withOperation(state: StepState, op: StepOperation): StepChange {
  const sameField = shapeOf(op) === shapeOf(state.op);
  return {
    op,
    position: 0,
    view: suits(state.view, { ...state, op }) ? state.view : 'auto',
    ...(sameField
      ? {}
      : { typed: {}, preset: presetsOf(shapeOf(op))[0], misprint: false, grain: undefined }),
  };
}

/** A line's number means another thing in the other algorithm, so those breakpoints go. */
export function withImage(state: StepState, image: ImageEntry): StepChange {
  const sameKernel = image.mac === state.image.mac;
  return {
    image,
    position: 0,
    view: state.view !== 'compare' && suits(state.view, { ...state, image }) ? state.view : 'auto',
    ...(sameKernel
      ? {}
      : { breakpoints: { ...state.breakpoints, algorithmLines: [] }, grain: undefined }),
  };
}

export function withView(
  state: StepState,
  view: ViewChoice,
  images: readonly ImageEntry[],
): StepChange {
  if (view === state.view) return {};
  if (view === 'compare') {
    // Its steps, breakpoints and drawer are ME's.
    const me = state.image.mac === 'me' ? {} : withImage(state, imageNamed(images, 'me-bbear'));
    return { ...me, ...withOperation(state, 'mac'), view, grain: undefined };
  }
  if (suits(view, state)) return { view };
  if (view === 'protocol') return { ...withOperation(state, 'keygen'), view, grain: undefined };
  const security = PAPER_IMAGES.find(({ id }) => id === state.image.id)?.security ?? 'CCA';
  const twin = PAPER_IMAGES.find(
    (other) =>
      other.security === security && imageNamed(images, other.id).mac === KERNEL_OF_VIEW[view],
  );
  return twin ? { ...withImage(state, imageNamed(images, twin.id)), view } : {};
}

/** The operation before or after this one in an exchange. */
export function neighbouringOperation(
  op: StepOperation,
  direction: 1 | -1,
): StepOperation | undefined {
  const index = KEM_OPERATIONS.findIndex((other) => other === op);
  return index < 0 || index + direction < 0 ? undefined : KEM_OPERATIONS.at(index + direction);
}

export function nextMacStart({ macStarts }: Outline, position: number): number | undefined {
  return macStarts.find((start) => start > position);
}
