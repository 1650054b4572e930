/** Plain words for what became of a ThreeBears exchange. */
import { plural } from '../../base/format';
import {
  LOST_IN_ROUNDING,
  SWAPPED_AND_REJECTED,
  VALID_BUT_FOREIGN,
} from '../../run/kem/descriptor-parts';
import type { Account, Finished } from '../../run/kem/scheme';
import { modelledOutcome, outcomeOf, type ExchangeOutcome } from './outcome';
import { BearsModel, hasFec, wordBitsOf, type BearsParameters } from './model/threebears';

type Security = Pick<BearsParameters, 'cca' | 'fec'>;

const MENDED_ERRORS = 2;

function allBits(scheme: Security): string {
  return `${wordBitsOf(scheme)} ${hasFec(scheme) ? 'coded bits' : 'bits'}`;
}

function misread({ wrongBits }: ExchangeOutcome, scheme: Security): string {
  const unmended = hasFec(scheme) ? '' : ', and this scheme has no code to mend any';
  return `${wrongBits.length} of the ${allBits(scheme)}${unmended}`;
}

function explainRejection(outcome: ExchangeOutcome, scheme: Security): string {
  const ending = 'So she derived a decoy secret, in exactly the same number of cycles.';
  if (!outcome.messageRecovered) {
    return `Alice misread ${misread(outcome, scheme)}. The capsule that she made again from that message was not the one that arrived. ${ending}`;
  }
  return `Alice did recover Bob's message. But she made the capsule again from it, and it differed from the one that arrived. ${ending}`;
}

function explainHarmless(scheme: Security): string {
  return scheme.cca
    ? LOST_IN_ROUNDING
    : `Alice only asks which half of its range each digit is in. The change moved none of the ${wordBitsOf(scheme)} across the line.`;
}

function explainBreak(outcome: ExchangeOutcome, scheme: Security): string {
  const cause = outcome.messageRecovered
    ? "Alice did recover Bob's message, but each side hashes it with its own matrix seed, and those differ"
    : `Alice misread ${misread(outcome, scheme)}${hasFec(scheme) ? ', and the Melas code mends only two' : ''}`;
  return `${cause}. Under CPA nothing tells her so.`;
}

export function explainOutcome(outcome: ExchangeOutcome, scheme: Security): Account {
  const errors = outcome.wrongBits.length;
  if (outcome.rejected) return { kind: 'rejected', why: explainRejection(outcome, scheme) };
  if (!outcome.secretsMatch)
    return scheme.cca ? VALID_BUT_FOREIGN : { kind: 'broken', why: explainBreak(outcome, scheme) };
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
    return { kind: 'harmless', why: explainHarmless(scheme) };
  }
  const checked = scheme.cca ? ', then made the capsule again and found it genuine' : '';
  return {
    kind: 'clean',
    why: `It never crossed the wire. Alice read all ${allBits(scheme)} of Bob's message correctly through the noise${checked}.`,
  };
}

/** CPA has no check, but random bits almost never make a code word without an error by chance. */
function explainUnchecked(parameters: BearsParameters, { results }: Finished): Account {
  const model = new BearsModel(parameters);
  const { sk, ct } = results.decaps.inputs;
  if (model.errorsIn(model.receivedWord(sk, ct))?.length === 0) {
    return {
      kind: 'foreign',
      why: "She found no error in what she read, as with a valid capsule for her key. CPA has no check that would make sure. If it is valid, she shares her secret with whoever made it, and not with this page's Bob.",
    };
  }
  return {
    kind: 'broken',
    why: "The capsule that arrived is not Bob's, and what Alice read from it has errors. So it is probably damaged, or was made for another key. Under CPA she takes a secret from it all the same.",
  };
}

export function bearsAccount(parameters: BearsParameters, finished: Finished): Account {
  const { results, match, capsuleSwapped } = finished;
  const probed = !parameters.cca || results.decaps.probed.verdict ? outcomeOf(results) : undefined;
  const outcome = probed ?? modelledOutcome(parameters, results);
  // Such a capsule need not carry Bob's message, so there is no counting the bits that she misread.
  if (capsuleSwapped && !match && !outcome.messageRecovered) {
    if (outcome.rejected) return SWAPPED_AND_REJECTED;
    if (!parameters.cca) return explainUnchecked(parameters, finished);
  }
  return explainOutcome(outcome, parameters);
}
