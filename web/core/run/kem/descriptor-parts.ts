/** What the descriptors of several families say alike. */
import type { Field, Harm, Story } from './scheme';
import type { Phase } from '../phases';

export const WIPE_PHASE: Phase = {
  symbol: 'wipe_dead_stack',
  label: 'Wipe the stack',
  work: 'other',
};

export const CAPSULE_REJECTED: Harm = {
  kind: 'rejected',
  why: 'The capsule that Alice made again was not the one that arrived, so she derived a decoy secret.',
};

/** The lowest and the top bit of the first coefficient of the field that carries the message. */
export function coefficientFlips({ label, start, unit }: Field): Story['suggested'] {
  const [lowest, top] = [8 * start, 8 * start + unit.bits - 1];
  return {
    title: `One bit of ${label}`,
    means: `The top bit of a coefficient of ${label} inverts its message bit. The lowest leaves the message as it was, and Alice rejects the capsule all the same.`,
    flips: [
      { label: 'Lowest', name: `Lowest bit of ${label}`, message: 'ct', bits: [lowest] },
      { label: 'Top', name: `Top bit of ${label}`, message: 'ct', bits: [top] },
    ],
  };
}
