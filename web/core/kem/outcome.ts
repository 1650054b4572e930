/** What became of an exchange and why, read from the probes of the chips that ran it. */
import { equalBytes } from '../bytes';
import { MESSAGE_BITS, WORD_BITS } from '../model/melas';
import { NIBBLE_BYTES } from '../model/threebears';
import { secretsMatch, type ExchangeResults } from './exchange';
import type { Scheme } from './schemes';

export interface Outcome {
  readonly secretsMatch: boolean;
  /** Whether the key or the capsule arrived other than it was sent. */
  readonly altered: Readonly<Record<'pk' | 'ct', boolean>>;
  /** The bits of the code word that Alice read otherwise than Bob wrote them. */
  readonly wrongBits: readonly number[];
  /** Whether Alice had Bob's message after error correction. */
  readonly messageRecovered: boolean;
  /** Whether the CCA check refused the capsule. */
  readonly rejected: boolean;
}

/** Undefined until all three operations have returned, or if the image lacks the probes. */
export function outcomeOf(results: ExchangeResults): Outcome | undefined {
  const { keygen, encaps, decaps } = results;
  const match = secretsMatch(results);
  if (!keygen || !encaps || !decaps || match === undefined) return undefined;
  const sent = encaps.probed['word-sent']?.word;
  const received = decaps.probed['word-received']?.word;
  if (sent === undefined || received === undefined) return undefined;
  const bits = Array.from({ length: WORD_BITS }, (_, i) => i);
  return {
    secretsMatch: match,
    altered: {
      pk: !equalBytes(keygen.outputs.pk, encaps.inputs.pk),
      ct: !equalBytes(encaps.outputs.ct, decaps.inputs.ct),
    },
    wrongBits: bits.filter((i) => ((sent ^ received) >> BigInt(i)) & 1n),
    messageRecovered:
      decaps.probed['word-corrected']?.message === BigInt.asUintN(MESSAGE_BITS, sent),
    rejected: Boolean(decaps.probed.verdict?.rejected),
  };
}

/** Spread out, so that each can be told apart in a picture of the capsule. */
const SURE_ERROR_NIBBLES = [40, 120, 200];

/** Capsule bits that each invert one message bit for certain: the top bits of nibbles. */
export function sureErrorBits(scheme: Scheme, count: number): number[] {
  const firstNibbleBit = 8 * (scheme.bytes.ct - NIBBLE_BYTES);
  return SURE_ERROR_NIBBLES.slice(0, count).map((nibble) => firstNibbleBit + 4 * nibble + 3);
}
