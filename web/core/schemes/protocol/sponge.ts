/** The sponge of the hash under way, or as the last one left it. */
import { plural } from '../../base/format';
import { sramAt, type RecordedRun } from '../../run/history/recording';
import { extentOf, type Extent } from '../../run/walk/walk';
import { KECCAK_STATE_BYTES } from '../keccak/kernel';
import { ROUNDS } from '../keccak/model';
import { convertsLanes, ROUND_PROBE } from '../keccak/readings';
import type { Count, Sponge } from './data';
import type { Mark, SpongeUse } from './sponge-use';
import { eventsIn, type Moment } from './story';

export function permutationsIn(run: RecordedRun, { start, end }: Extent): Extent[] {
  return run.result.spans
    .filter(({ phase }) => phase.work === 'hashing')
    .map(extentOf)
    .filter((permutation) => start <= permutation.start && permutation.start < end);
}

/** For output that is read where it lies in the state: each permutation gives a block at once. */
export function blockMarks(run: RecordedRun, within: Extent, rate: number, total: number): Mark[] {
  return permutationsIn(run, within).map(({ end }, i) => ({
    cycle: end,
    bytes: Math.min(total, rate * (i + 1)),
  }));
}

/** The running total of some amounts. */
export function summedMarks(amounts: readonly Mark[]): Mark[] {
  let total = 0;
  return amounts.map(({ cycle, bytes }) => ({ cycle, bytes: (total += bytes) }));
}

function countAt(marks: readonly Mark[], cycle: number): Count {
  const done = marks.findLast((mark) => mark.cycle <= cycle)?.bytes ?? 0;
  return { done, total: marks.at(-1)?.bytes ?? 0 };
}

/** The share of its output that has surely been used: all but the latest to come out. */
export function shareUsed({ squeezed }: SpongeUse, cycle: number): number {
  const used = squeezed.filter((mark) => mark.cycle <= cycle).at(-2)?.bytes ?? 0;
  return used / (squeezed.at(-1)?.bytes ?? 1);
}

export function spongeAt(now: Moment, use: SpongeUse): Sponge {
  const { run } = now;
  const { making, hash, rate, address, prefixBytes, absorbStart, paddingStart } = use;
  // After the return, the next call may reuse the sponge's part of the stack.
  const cycle = Math.min(now.cycle, use.end);
  const [absorbed, squeezed] = [countAt(use.absorbed, cycle), countAt(use.squeezed, cycle)];
  const permutations = permutationsIn(run, use);
  const begun = permutations.filter(({ start }) => start <= cycle);
  const blocksOut = begun.filter(({ start }) => start > paddingStart).length;
  const permutation = begun.find(({ end }) => cycle < end);

  const mode = (): Sponge['mode'] => {
    if (cycle === use.end) return 'done';
    if (permutation) return 'permuting';
    if (cycle < absorbStart) return 'loading';
    if (cycle < paddingStart) return 'absorbing';
    return blocksOut > 0 ? 'squeezing' : 'padding';
  };
  const position = (): number => {
    if (cycle < absorbStart) return 0;
    if (blocksOut > 0) return squeezed.done - rate * (blocksOut - 1);
    return prefixBytes + absorbed.done - rate * begun.length;
  };
  const rounds = permutation && eventsIn({ ...now, cycle }, permutation, ROUND_PROBE);
  return {
    kind: 'sponge',
    ...{ making, hash, rate, address, prefixBytes, absorbed, squeezed },
    mode: mode(),
    position: position(),
    round: rounds?.total === ROUNDS ? Math.max(0, rounds.done - 1) : undefined,
    state: sramAt(run, cycle, address, KECCAK_STATE_BYTES),
    rearranged: convertsLanes(run.firmware.program),
    permutations: { done: begun.length, total: permutations.length },
  };
}

export function describeSponge(sponge: Sponge): string {
  const { mode, rate, round, absorbed, squeezed, permutations } = sponge;
  switch (mode) {
    case 'loading':
      return 'the sponge is being given its starting state';
    case 'absorbing':
      return `the sponge has absorbed ${absorbed.done} of ${plural(absorbed.total, 'input byte')}`;
    case 'padding':
      return `all ${absorbed.total} input bytes are in, and the sponge pads its ${rate}-byte block`;
    case 'permuting': {
      const within = round === undefined ? '' : `, in round ${round + 1} of ${ROUNDS}`;
      return `Keccak permutation ${permutations.done} of ${permutations.total} stirs the sponge${within}`;
    }
    case 'squeezing':
    case 'done':
      return `the sponge has given ${squeezed.done} of ${plural(squeezed.total, 'output byte')}`;
  }
}
