import type { Break } from '../history/breakpoints';
import { firstAbove, lastUpTo } from '../history/search';
import { clamp } from '../numbers';
import type { Sliced } from '../run/sliced';
import { endOfEnclosing, endOfStarting } from './extents';
import { laneOf } from './lanes';
import type { Extent, Grain, ToyWalk, Walk } from './walk';

/** Gives a toy model the transport of a real run. Its finest grain is one step of the model. */
export function walkOfToy(toy: ToyWalk<unknown>): Walk {
  const positions = Array.from({ length: toy.end + 1 }, (_, position) => position);
  const stops = {
    line: positions.filter((position) => toy.lineStartingAt(position) !== undefined),
    ...toy.stops,
    instruction: positions,
  };
  const stopsOf = (grain: Grain): readonly number[] => stops[grain] ?? [];
  const extentsOf = (grain: Grain): readonly Extent[] => (grain === 'node' && toy.nodes) || [];
  return {
    end: toy.end,
    grains: toy.grains,
    lanes: Object.entries(toy.lanes).map(([name, segments]) => laneOf(name, segments)),
    snap: (position) => clamp(Math.ceil(position), 0, toy.end),
    next: (position, grain) => firstAbove(stopsOf(grain), position) ?? toy.end,
    previous: (position, grain) => lastUpTo(stopsOf(grain), position - 1) ?? 0,
    over: (position, grain) => endOfStarting(extentsOf(grain), position),
    out: (position, grain) => endOfEnclosing(extentsOf(grain), position),
  };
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
