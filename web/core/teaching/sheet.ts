import { columns, folding, karatsuba, threeSums, toyKey } from './arithmetic-exercises';
import { chipChoice, speedUp, stackPeak, stopwatch, syndromeByHand } from './engineering-exercises';
import { Dice, type Exercise } from './exercise';

/** Each has dice of its own, named by its key, so that adding one changes no other. */
const GENERATORS = {
  toyKey,
  folding,
  columns,
  threeSums,
  karatsuba,
  speedUp,
  stackPeak,
  syndromeByHand,
  stopwatch,
  chipChoice,
};

export type Sheet = Readonly<Record<keyof typeof GENERATORS, Exercise>>;

/** Every exercise with its answers, in the order of the lessons. */
export function exerciseSheet(seed: string): Sheet {
  return Object.fromEntries(
    Object.entries(GENERATORS).map(([name, make]) => [name, make(new Dice(seed, name))]),
  ) as Sheet;
}
