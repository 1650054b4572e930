/** Something that has been run and can now be stepped through: on a chip, on two, or in the model. */
import { findBreak, type Break, type Breakpoints } from '../run/history/breakpoints';
import { isWholeOperation, type RecordedRun, type Recording } from '../run/history/recording';
import type { Sliced } from '../run/sliced';
import { bareExtents } from '../run/walk/extents';
import type { ToyInputs } from '../run/walk/painter';
import { isOfEditedDesign } from './edited-views';
import { VIEW_NAMES, type ViewChoice, type ViewName } from './view-entries';
import {
  PAINTERS,
  paintersOf,
  PAIR_PAINTERS,
  sceneOf,
  sceneOnChip,
  type StageScene,
} from './scene';
import { chipWalk } from '../run/walk/chip-walk';
import { findToyBreak } from '../run/walk/toy-walk';
import { Walk, type Extent } from '../run/walk/walk';

export interface Session {
  readonly walk: Walk;
  /** The run that the machine drawer shows. A model has none. */
  readonly run: Recording | undefined;
  /** Those that understand the run. */
  readonly views: readonly ViewName[];
  /** When each view's subject is running, for those that rest in between. */
  readonly episodes: Readonly<Partial<Record<ViewName, readonly Extent[]>>>;
  sceneAt(position: number, view: ViewChoice): StageScene;
  findBreak(breakpoints: Breakpoints, from: number, to: number): Sliced<Break | undefined>;
}

const UNREADABLE =
  'The edited code’s probes do not give what the view expects here, so this is Phases.';

/** Edited probes may give anything at all. In other code, a painter that throws is a bug. */
function sceneOrPhases(run: Recording, cycle: number, view: ViewChoice): StageScene {
  try {
    return sceneOnChip(run, cycle, view);
  } catch (error) {
    if (!isOfEditedDesign(run)) throw error;
    return { ...sceneOnChip(run, cycle, 'phases'), sentence: UNREADABLE };
  }
}

export function chipSession(run: Recording): Session {
  const whole = isWholeOperation(run) ? run : undefined;
  const painters = paintersOf(run);
  const guides = painters.flatMap(({ guide }) => (whole && guide?.(whole)) ?? []);
  return {
    walk: chipWalk(run, guides),
    run,
    views: VIEW_NAMES.filter(
      (view) => view === 'phases' || painters.some((painter) => painter.view === view),
    ),
    episodes: Object.fromEntries(
      painters.map(({ view, episodes }) => [
        view,
        whole && episodes && bareExtents(episodes(whole)),
      ]),
    ),
    sceneAt: (cycle, view) => sceneOrPhases(run, cycle, view),
    findBreak: (breakpoints, from, to) => findBreak(run.history, breakpoints, from, to),
  };
}

/** The clock, the steps and the drawer are the first run's. */
export function pairSession(view: ViewName, first: RecordedRun, second: RecordedRun): Session {
  const paint = PAIR_PAINTERS[view];
  if (!paint) throw new Error(`The view ${view} does not show two runs.`);
  return {
    ...chipSession(first),
    sceneAt: (cycle) => sceneOf(view, paint(first, second, cycle), true),
  };
}

export function toySession(view: ViewName, inputs: ToyInputs): Session {
  const toy = PAINTERS[view]?.toy?.(inputs);
  if (!toy) throw new Error(`The view ${view} has no toy model.`);
  return {
    walk: new Walk(toy.end, [toy]),
    run: undefined,
    views: VIEW_NAMES.filter((other) => other === view || PAINTERS[other]?.besideToy),
    episodes: {},
    sceneAt(position, choice) {
      const chosen = choice === 'auto' ? view : choice;
      const beside = PAINTERS[chosen]?.besideToy?.(inputs, toy, position);
      return beside ? sceneOf(chosen, beside, true) : sceneOf(view, toy.viewAt(position), true);
    },
    findBreak: ({ algorithmLines }, from, to) => findToyBreak(toy, algorithmLines, from, to),
  };
}
