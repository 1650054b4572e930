/** What became of a ThreeBears exchange and why, read from the probes of the chips that ran it. */
import { concatBytes } from '@noble/hashes/utils.js';
import { equalBytes, fromLittleEndian, toLittleEndian } from '../../base/bytes';
import { onesIn } from '../../base/numbers';
import { MESSAGE_BITS, WORD_BITS } from './model/melas';
import { BearsModel, MATRIX_SEED_BYTES, Purpose, type BearsParameters } from './model/threebears';
import { secretsMatch } from '../../run/kem/exchange';
import type { ExchangeResults } from '../../run/kem/results';
import type { Scheme } from '../../run/kem/scheme';

export interface ExchangeOutcome {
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

/** The code word as Bob wrote it and as Alice read it, and what she made of it. */
interface Reading {
  readonly sent: bigint;
  readonly received: bigint;
  readonly corrected: bigint;
  readonly rejected: boolean;
}

function outcomeFrom(results: Required<ExchangeResults>, reading: Reading): ExchangeOutcome {
  const { keygen, encaps, decaps } = results;
  const { sent, received, corrected, rejected } = reading;
  return {
    secretsMatch: secretsMatch(results) === true,
    altered: {
      pk: !equalBytes(keygen.outputs.pk, encaps.inputs.pk),
      ct: !equalBytes(encaps.outputs.ct, decaps.inputs.ct),
    },
    wrongBits: onesIn(sent ^ received, WORD_BITS),
    messageRecovered: corrected === BigInt.asUintN(MESSAGE_BITS, sent),
    rejected,
  };
}

/** Undefined until all three operations have returned, or if the image lacks the probes. */
export function outcomeOf(results: ExchangeResults): ExchangeOutcome | undefined {
  const { keygen, encaps, decaps } = results;
  if (!keygen || !encaps || !decaps || secretsMatch(results) === undefined) return undefined;
  const sent = encaps.probed['word-sent']?.word;
  const received = decaps.probed['word-received']?.word;
  const corrected = decaps.probed['word-corrected']?.message;
  if (sent === undefined || received === undefined || corrected === undefined) return undefined;
  const rejected = Boolean(decaps.probed.verdict?.rejected);
  return outcomeFrom({ keygen, encaps, decaps }, { sent, received, corrected, rejected });
}

/** For an image without the probes: the BigInt model works it out from the chips' inputs. */
export function modelledOutcome(
  parameters: BearsParameters,
  results: Required<ExchangeResults>,
): ExchangeOutcome {
  const model = new BearsModel(parameters);
  const { pk, coins } = results.encaps.inputs;
  const { sk, ct } = results.decaps.inputs;
  const both = concatBytes(pk.subarray(0, MATRIX_SEED_BYTES), coins);
  const message = parameters.cca ? coins : model.hash(Purpose.Encaps, coins.length, both);
  const received = model.receivedWord(sk, ct);
  const mended = (model.errorsIn(received) ?? []).reduce(
    (word, bit) => word ^ (1n << BigInt(bit)),
    received,
  );
  const corrected = BigInt.asUintN(MESSAGE_BITS, mended);
  const again = (): Uint8Array =>
    model.encaps(results.keygen.outputs.pk, toLittleEndian(corrected, coins.length)).ct;
  return outcomeFrom(results, {
    sent: model.encode(fromLittleEndian(message)),
    received,
    corrected,
    rejected: parameters.cca && !equalBytes(again(), ct),
  });
}

/** Spread out, so that each can be told apart in a picture of the capsule. */
const SURE_ERROR_NIBBLES = [40, 120, 200];

/** Capsule bits that each invert one message bit for certain: the top bits of nibbles. */
export function sureErrorBits({ fields }: Pick<Scheme, 'fields'>, count: number): number[] {
  const firstNibbleBit = 8 * fields.ct[fields.ct.length - 1].start;
  return SURE_ERROR_NIBBLES.slice(0, count).map((nibble) => firstNibbleBit + 4 * nibble + 3);
}
