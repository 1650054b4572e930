/** What the descriptors of several families say alike. */
import type { Account, Field, Finished, Story } from './scheme';
import type { Phase } from '../phases';

export const WIPE_PHASE: Phase = {
  symbol: 'wipe_dead_stack',
  label: 'Wipe the stack',
  work: 'other',
};

export const VALID_BUT_FOREIGN: Account = {
  kind: 'foreign',
  why: "It passed her check, so it is a valid capsule for her key. She shares her secret with whoever made it, and not with this page's Bob.",
};

export const SWAPPED_AND_REJECTED: Account = {
  kind: 'rejected',
  why: "The capsule that arrived is not Bob's, and it failed her check: it is damaged, or was made for another key. So she derived a decoy secret.",
};

export const LOST_IN_ROUNDING =
  'The change to the public key was lost in rounding: Bob made the very capsule that the true key gives, so there was nothing to reject.';

/**
 * For a scheme that makes the capsule again, and has a `rejectionSeedAt`. `rejection` is what is
 * known of why a capsule that is nearly Bob's was rejected.
 */
export function checkedAccount(finished: Finished, rejection?: string): Account {
  const { match, changed, capsuleSwapped, usedDecoy } = finished;
  if (usedDecoy) {
    if (capsuleSwapped) return SWAPPED_AND_REJECTED;
    const why = 'The capsule that Alice made again was not the one that arrived';
    return { kind: 'rejected', why: `${rejection ?? why}, so she derived a decoy secret.` };
  }
  if (!match) return VALID_BUT_FOREIGN;
  if (changed.pk.length > 0) return { kind: 'harmless', why: LOST_IN_ROUNDING };
  return {
    kind: 'clean',
    why: "It never crossed the wire. Alice read Bob's message through the noise, and it gave the same capsule again.",
  };
}

/** Makes the fields that hold a polynomial of so many coefficients, each of `bits` bits. */
export function polynomialsOf(
  coefficients: number,
): (label: string, bits: number, description: string) => Omit<Field, 'start'> {
  return (label, bits, description) => {
    const unit = { name: 'coefficient', bits };
    return { label, description, unit, bytes: (coefficients * bits) / 8 };
  };
}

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
