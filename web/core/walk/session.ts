/** Something that has been run and can now be stepped through: on a chip, on two, or in the model. */
import { findBreak, type Break, type Breakpoints } from '../history/breakpoints';
import type { RecordedRun, Recording } from '../history/recording';
import type { MacOperands } from '../model/shape';
import type { Sliced } from '../run/sliced';
import type { ViewChoice } from '../views/choices';
import { compareOnChip } from '../views/compare';
import { karatsubaToy } from '../views/karatsuba';
import { limbsToy } from '../views/limbs';
import { sceneOnChip, type Picture, type Scene } from '../views/scene';
import { tripleMacToy } from '../views/triple-mac';
import { ChipWalk } from './chip-walk';
import { findToyBreak, walkOfToy } from './toy-walk';
import type { ToyWalk, ViewData, Walk } from './walk';

export interface Session {
  readonly walk: Walk;
  /** The run that the machine drawer shows. A model has none. */
  readonly run: Recording | undefined;
  sceneAt(position: number, view: ViewChoice): Scene;
  findBreak(breakpoints: Breakpoints, from: number, to: number): Sliced<Break | undefined>;
}

export function chipSession(run: Recording): Session {
  return {
    walk: new ChipWalk(run),
    run,
    sceneAt: (cycle, view) => sceneOnChip(run, cycle, view),
    findBreak: (breakpoints, from, to) => findBreak(run.history, breakpoints, from, to),
  };
}

/** The clock, the steps and the drawer are ME's, since it runs longer. */
export function compareSession(me: RecordedRun, hs: RecordedRun): Session {
  return {
    ...chipSession(me),
    sceneAt(cycle) {
      const data = compareOnChip(me, hs, cycle);
      return { picture: { view: 'compare', data }, sentence: data.sentence, macIndex: 0 };
    },
  };
}

function sessionOfToy<Data extends ViewData>(
  toy: ToyWalk<Data>,
  operands: MacOperands,
  pictureOf: (data: Data) => Picture,
): Session {
  return {
    walk: walkOfToy(toy),
    run: undefined,
    sceneAt(position, view) {
      const picture: Picture =
        view === 'limbs' ? { view, data: limbsToy(operands) } : pictureOf(toy.viewAt(position));
      return { picture, sentence: picture.data.sentence, macIndex: 0 };
    },
    findBreak: ({ algorithmLines }, from, to) => findToyBreak(toy, algorithmLines, from, to),
  };
}

export function toySession(algorithm: 1 | 2, operands: MacOperands, misprint: boolean): Session {
  return algorithm === 1
    ? sessionOfToy(tripleMacToy(operands, misprint), operands, (data) => ({
        view: 'triplemac',
        data,
      }))
    : sessionOfToy(karatsubaToy(operands), operands, (data) => ({ view: 'karatsuba', data }));
}
