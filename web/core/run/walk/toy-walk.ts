import type { Break } from '../history/breakpoints';
import type { Sliced } from '../sliced';
import type { Guide } from './walk';

/** An algorithm, worked by its model on small numbers. Positions are step numbers. */
export interface ToyWalk<View> extends Guide {
  /** The last position. */
  readonly end: number;
  /** The algorithm line that starts at a position, if one does. */
  lineStartingAt(position: number): number | undefined;
  viewAt(position: number): View;
  /** The words of the result as they stand. Undefined while the model holds it in some other form. */
  resultAt(position: number): readonly bigint[] | undefined;
}

export function* findToyBreak(
  toy: ToyWalk<unknown>,
  lines: readonly number[],
  from: number,
  to: number,
): Sliced<Break | undefined> {
  for (let position = from; position !== to;) {
    yield { doing: 'Searching', cycles: position };
    position += Math.sign(to - from);
    const line = toy.lineStartingAt(position);
    if (line !== undefined && lines.includes(line))
      return { cycle: position, reason: `Stopped at the breakpoint on line ${line}.` };
  }
  return undefined;
}
