/** Plain words for what became of a ThreeBears exchange. */
import { plural } from '../../base/format';
import type { Outcome } from './outcome';
import type { Explanation } from '../../run/kem/scheme';
import { hasFec, wordBitsOf, type BearsParameters } from './model/threebears';

type Security = Pick<BearsParameters, 'cca' | 'fec'>;

const MENDED_ERRORS = 2;

function allBits(scheme: Security): string {
  return `${wordBitsOf(scheme)} ${hasFec(scheme) ? 'coded bits' : 'bits'}`;
}

function misread({ wrongBits }: Outcome, scheme: Security): string {
  const unmended = hasFec(scheme) ? '' : ', and this scheme has no code to mend any';
  return `${wrongBits.length} of the ${allBits(scheme)}${unmended}`;
}

/** A changed key does its harm through Bob, which the capsule's flip marks do not show. */
function wrongKey({ altered }: Outcome): string {
  return altered.pk ? "Bob used a public key that is not Alice's. " : '';
}

function explainRejection(outcome: Outcome, scheme: Security): string {
  const ending = 'So she derived a decoy secret, in exactly the same number of cycles.';
  if (!outcome.messageRecovered) {
    return `${wrongKey(outcome)}Alice misread ${misread(outcome, scheme)}. The capsule that she made again from that message was not the one that arrived. ${ending}`;
  }
  const cause = outcome.altered.pk
    ? 'with her true public key, and it differed from'
    : 'and it differed from';
  return `Alice did recover Bob's message. But she made the capsule again from it, ${cause} the one that arrived. ${ending}`;
}

function explainHarmless({ altered }: Outcome, scheme: Security): string {
  if (!scheme.cca)
    return `Alice only asks which half of its range each digit is in. The change was small, like more noise, and moved none of the ${wordBitsOf(scheme)} across the line.`;
  return altered.ct
    ? "Bob's capsule was changed into the very one that Alice's true key gives for his message, so there was nothing to reject."
    : 'The change to the public key was lost in rounding: Bob made the very capsule that the true key gives, so there was nothing to reject.';
}

export function explainOutcome(outcome: Outcome, scheme: Security): Explanation {
  const errors = outcome.wrongBits.length;
  if (outcome.rejected) {
    return {
      kind: 'rejected',
      headline: 'Alice rejected the capsule',
      why: explainRejection(outcome, scheme),
    };
  }
  if (!outcome.secretsMatch) {
    const why = scheme.cca
      ? "The capsule that arrived is a valid one for Alice's key, but it is not the one that Bob made."
      : `${wrongKey(outcome)}Alice misread ${misread(outcome, scheme)}${hasFec(scheme) ? ', and the Melas code mends only two' : ''}. Under CPA nothing tells her so.`;
    return { kind: 'broken', headline: 'The secret is broken', why };
  }
  if (errors > MENDED_ERRORS) {
    return {
      kind: 'harmless',
      headline: 'The secret survived by luck',
      why: `Alice misread ${misread(outcome, scheme)}, more than the Melas code mends. But the damage left over was all in its check bits, and not in Bob's message.`,
    };
  }
  if (errors > 0) {
    return {
      kind: 'corrected',
      headline: `${plural(errors, 'error')} corrected`,
      why: `Alice misread ${misread(outcome, scheme)} (number ${outcome.wrongBits.join(' and ')}). With the Melas code's 18 check bits she still got Bob's message exactly.`,
    };
  }
  if (outcome.altered.pk || outcome.altered.ct) {
    return {
      kind: 'harmless',
      headline: 'The change did no harm',
      why: explainHarmless(outcome, scheme),
    };
  }
  const checked = scheme.cca ? ', then made the capsule again and found it genuine' : '';
  return {
    kind: 'clean',
    headline: 'Both chips hold the same secret',
    why: `It never crossed the wire. Alice read all ${allBits(scheme)} of Bob's message correctly through the noise${checked}.`,
  };
}
