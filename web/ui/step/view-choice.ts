/** Choosing a view, an image or a run may need the others to change with it. */
import { imageNamed, isDesign, type ImageEntry } from '../../core/run/catalogue';
import { countBreakpoints, NO_BREAKPOINTS } from '../../core/run/history/breakpoints';
import { presetsOf } from '../../core/schemes/threebears/operands';
import { KEM_OPERATIONS } from '../../core/run/kem/operations';
import { schemeNamed } from '../../core/schemes/schemes';
import { imageOf, type Origin, type Subject } from '../../core/run/subject';
import { entryFits, type StepOperation, type ViewEntry } from '../../core/run/walk/view-entry';
import {
  VIEW_ENTRIES,
  VIEW_NAMES,
  type ViewChoice,
  type ViewName,
} from '../../core/schemes/view-entries';
import type { Outline } from '../../worker/services/debugger';
import { callChoiceOf, onImage, UNTOUCHED } from '../links/subject-fields';
import { fileOf, withOrigin, type Programs } from '../programs/programs';
import { openingOf } from './opening';
import { shapeOf, stepOperationsOf, subjectOf, usualOperation, type StepState } from './step-link';

export type StepChange = Partial<StepState>;

function suits(view: ViewChoice, { op, image }: Pick<StepState, 'op' | 'image'>): boolean {
  if (view === 'auto') return true;
  return op === undefined ? view === 'phases' : entryFits(VIEW_ENTRIES[view], image, op);
}

function isPair(view: ViewChoice): boolean {
  return view !== 'auto' && VIEW_ENTRIES[view].pair !== undefined;
}

/** Whether some view explains this run from start to end. */
function isFollowed(image: ImageEntry, op: StepOperation | undefined): boolean {
  return VIEW_NAMES.some(
    (view) => op && VIEW_ENTRIES[view].follows?.includes(op) && suits(view, { op, image }),
  );
}

/** No tab leads away from a design, and its edits may have cost it some views of this run. */
function designTabsOf(
  state: StepState,
  image: ImageEntry,
  outline: Outline | undefined,
): ViewName[] {
  const isLost = (view: ViewName): boolean =>
    suits(view, state) && outline?.views.includes(view) === false;
  return VIEW_NAMES.filter(
    (view) => !isPair(view) && VIEW_ENTRIES[view].fits(image) && !isLost(view),
  );
}

/**
 * Its family's views. Phases joins them where nothing else follows a whole run. The images that can
 * be set side by side make the guided path: their tabs lead to one another, and Protocol stands in
 * for Phases.
 */
export function viewTabsOf(state: StepState, outline: Outline | undefined): readonly ViewName[] {
  const { image, op } = state;
  // Any other program gets the views that its probes allow.
  if (!image) return outline?.views ?? [];
  if (isDesign(image)) return designTabsOf(state, image, outline);
  const { family } = schemeNamed(image.scheme);
  const leadsOn = VIEW_NAMES.some((view) => isPair(view) && VIEW_ENTRIES[view].fits(image));
  const followed = isFollowed(image, op) || (leadsOn && suits('protocol', state));
  return VIEW_NAMES.filter((view) => {
    const entry = VIEW_ENTRIES[view];
    if (view === 'phases') return !followed || state.view === view;
    if (!entry.family) return entry.fits(image);
    return entry.family === family && (leadsOn || entry.fits(image));
  });
}

/** The views that need no other run, for cycling through. */
export function viewsOfThisRun(state: StepState, outline: Outline | undefined): ViewChoice[] {
  return viewTabsOf(state, outline).filter((view) => !isPair(view) && suits(view, state));
}

export function withOperation(state: StepState, op: StepOperation | undefined): StepChange {
  const sameField = shapeOf(op) === shapeOf(state.op);
  return {
    op,
    position: 0,
    inputs: op === state.op ? state.inputs : undefined,
    view: suits(state.view, { ...state, op }) ? state.view : 'auto',
    ...(sameField
      ? {}
      : { typed: {}, preset: presetsOf(shapeOf(op))[0], misprint: false, grain: undefined }),
  };
}

/** A line's number means another thing in the other algorithm, so those breakpoints go. */
export function withImage(state: StepState, image: ImageEntry): StepChange {
  const sameKernel = image.mac === state.image?.mac;
  const offered = stepOperationsOf(image);
  const op = offered.find((candidate) => candidate === state.op) ?? offered[0];
  return {
    ...withOperation(state, op),
    ...onImage(state, image),
    mcu: undefined,
    function: undefined,
    args: undefined,
    serial: undefined,
    ...(image.scheme !== state.image?.scheme && { inputs: undefined }),
    view: !isPair(state.view) && suits(state.view, { op, image }) ? state.view : 'auto',
    ...(sameKernel
      ? {}
      : { breakpoints: { ...state.breakpoints, algorithmLines: [] }, grain: undefined }),
    ...(!state.image && { breakpoints: NO_BREAKPOINTS }),
  };
}

/** Another program or another call. A moment means nothing there, nor a breakpoint in another program. */
export function withSubject(state: StepState, subject: Subject): StepChange {
  const { origin, seed, op } = subject;
  const sameProgram = origin.name === state.origin.name;
  return {
    ...withOperation(state, op),
    ...{ origin, seed, ...callChoiceOf(subject), image: undefined, ...UNTOUCHED },
    serial: sameProgram && subject.function === state.function ? state.serial : undefined,
    ...(!sameProgram && {
      inputs: undefined,
      view: 'auto',
      grain: undefined,
      breakpoints: NO_BREAKPOINTS,
    }),
    // Without an operation there is little but the machine to see.
    drawer: state.drawer || op === undefined,
  };
}

/** A file with entry points opens on one of them, since its `main` may only idle. */
export function withProgram(state: StepState, programs: Programs, origin: Origin): StepChange {
  const image = imageOf(programs.images, origin);
  if (image) return { ...withImage(state, image), ...openingOf(image, state.op) };
  const subject = withOrigin(programs, subjectOf(state), origin);
  const offered = subject.function ? [] : (fileOf(programs, origin)?.operations ?? []);
  return withSubject(state, {
    ...subject,
    op: offered.find((op) => op === subject.op) ?? usualOperation(offered),
  });
}

/** The image itself if the view fits it. Else the first that does, as alike as can be. */
export function imageForView(
  view: ViewName,
  image: ImageEntry,
  images: readonly ImageEntry[],
): ImageEntry | undefined {
  const { fits } = VIEW_ENTRIES[view];
  const { cca } = schemeNamed(image.scheme);
  const twins = images.filter(({ scheme }) => schemeNamed(scheme).cca === cca);
  return [image, ...twins, ...images].find((candidate) => fits(candidate));
}

export function withView(
  state: StepState,
  view: ViewChoice,
  images: readonly ImageEntry[],
): StepChange {
  if (view === state.view) return {};
  if (view === 'auto' || !state.image) return { view };
  const image = imageForView(view, state.image, images);
  if (!image) return {};
  const moved = image === state.image ? {} : withImage(state, image);
  const next = { ...state, ...moved };
  if (suits(view, next)) return { ...moved, view };
  const run = withOperation(next, VIEW_ENTRIES[view].runs[0]);
  // The toy's operands are in range on the chip too.
  const typed = state.op === 'toy' ? { typed: state.typed } : {};
  return { ...moved, ...run, ...typed, view, grain: undefined };
}

/** The two images that the view runs side by side, if it is such a view. Neither is a design. */
export function pairOf({ view, op, origin }: StepState): ViewEntry['pair'] {
  if (origin.kind === 'design') return undefined;
  const entry = view === 'auto' ? undefined : VIEW_ENTRIES[view];
  return op && entry?.runs.includes(op) ? entry.pair : undefined;
}

/**
 * The run that the steps and the drawer follow. Side by side, that is the first image's, and the
 * breakpoints of another kernel wait in the link until the reader goes back to it.
 */
export function followedRun(state: StepState, images: readonly ImageEntry[]): StepState {
  const pair = pairOf(state);
  if (!pair) return state;
  const first = imageNamed(images, pair[0]);
  const breakpoints = first.mac === state.image?.mac ? state.breakpoints : NO_BREAKPOINTS;
  return { ...state, ...onImage(state, first), breakpoints };
}

/** Whether the link has breakpoints that the followed run leaves out. */
export function breakpointsWait(state: StepState, followed: StepState): boolean {
  return countBreakpoints(state.breakpoints) > countBreakpoints(followed.breakpoints);
}

/** The operation before or after this one in an exchange. */
export function neighbouringOperation(
  op: StepOperation | undefined,
  direction: 1 | -1,
): StepOperation | undefined {
  const index = KEM_OPERATIONS.findIndex((other) => other === op);
  return index < 0 || index + direction < 0 ? undefined : KEM_OPERATIONS.at(index + direction);
}

/** Where a view at rest next has something to show. Undefined during an episode, and after the last. */
export function nextEpisodeStart(
  { episodes }: Outline,
  view: ViewName,
  position: number,
): number | undefined {
  const start = episodes[view]?.find(({ end }) => end >= position)?.start;
  return start !== undefined && start > position ? start : undefined;
}
