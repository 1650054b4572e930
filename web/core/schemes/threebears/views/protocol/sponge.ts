/** The sponge of the hash under way, or as the last one left it. */
import { valuesAt } from '../../../../run/history/recording';
import { KECCAK_STATE_BYTES } from '../../../keccak/kernel';
import { extentOf } from '../../../../run/walk/walk';
import type { Sponge } from './data';
import { eventsIn, sramAt, type StoryMoment } from './moment';
import type { Hashing } from './steps';

export const RATE_BYTES = 136;
export const KECCAK_ROUNDS = 24;

/** The scheme's parameters and the hash's purpose, which go in with the starting state. */
export const PREFIX_BYTES = 16;

export function spongeAt(now: StoryMoment, step: Hashing): Sponge {
  // After the return, the next call may reuse the sponge's part of the stack.
  const moment = { ...now, cycle: Math.min(now.cycle, step.end) };
  const { run, cycle } = moment;
  const absorbed = eventsIn(moment, step, 'byte-absorbed');
  const squeezed = eventsIn(moment, step, 'byte-squeezed');
  const permutations = run.result.spans.filter(
    ({ phase, startCycle }) =>
      phase.work === 'hashing' && step.start <= startCycle && startCycle < step.end,
  );
  const begun = permutations.filter(({ startCycle }) => startCycle <= cycle);
  const permutation = begun.at(-1);
  const permuting = permutation !== undefined && cycle < permutation.endCycle;

  const mode = (): Sponge['mode'] => {
    if (cycle === step.end) return 'done';
    if (permuting) return 'permuting';
    if (cycle < step.absorbStart) return 'loading';
    if (cycle < step.paddingStart) return 'absorbing';
    return permutation && permutation.startCycle > step.paddingStart ? 'squeezing' : 'padding';
  };
  const position = (): number => {
    const byte = squeezed.last ?? absorbed.last;
    if (!byte) return cycle < step.absorbStart ? 0 : PREFIX_BYTES;
    if (permutation && permutation.startCycle > byte.cycle) return 0;
    return Number(valuesAt(run, byte).position);
  };
  const round = (): number | undefined => {
    if (!permuting) return undefined;
    const { last } = eventsIn(moment, extentOf(permutation), 'keccak-round');
    return last ? Number(valuesAt(run, last).round) : 0;
  };
  return {
    kind: 'sponge',
    making: step.name,
    mode: mode(),
    position: position(),
    round: round(),
    address: step.spongeAddress,
    state: sramAt(moment, step.spongeAddress, KECCAK_STATE_BYTES),
    absorbed: { done: absorbed.done, total: absorbed.total },
    squeezed: { done: squeezed.done, total: squeezed.total },
    permutations: { done: begun.length, total: permutations.length },
  };
}
