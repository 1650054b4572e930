/** One damaged code word, decoded by the model's search and by the firmware's algebra. */
import { fromLittleEndian } from '../../base/bytes';
import { plural } from '../../base/format';
import { onesIn } from '../../base/numbers';
import { bytesFromSeed } from '../../run/kem/seed';
import {
  locateErrors,
  MESSAGE_BITS,
  syndrome,
  WORD_BITS,
} from '../../schemes/threebears/model/melas';
import { listBits } from '../../schemes/threebears/views/protocol/code-word-sentence';
import type { LabHost } from './lab-host';
import { MENDED_BITS } from './prediction';

export const MAX_PLAYGROUND_FLIPS = 8;

export interface Decoding {
  readonly received: bigint;
  readonly flips: readonly number[];
  readonly syndrome: number;
  /** The at most two bits that would give this syndrome, if there are such. */
  readonly located: readonly number[] | undefined;
  /** The message bits that the firmware's decoder inverted. */
  readonly inverted: readonly number[];
  /** The message bits that are wrong afterwards. */
  readonly leftWrong: readonly number[];
  /** Whether the firmware did as the search says. Undefined if the search finds nothing. */
  readonly agrees: boolean | undefined;
}

/** The code is linear, so a word's syndrome is the XOR of these over its wrong bits. */
export function syndromeOfBit(bit: number): number {
  return syndrome(1n << BigInt(bit), WORD_BITS);
}

export function decodeWithFlips(host: LabHost, seed: string, flips: readonly number[]): Decoding {
  const message = fromLittleEndian(bytesFromSeed(seed, 'melas', MESSAGE_BITS / 8));
  const sent = host.melasEncode(message);
  const received = flips.reduce((word, bit) => word ^ (1n << BigInt(bit)), sent);
  const located = locateErrors(received);
  const decoded = host.melasCorrect(received);
  const inverted = onesIn(decoded ^ received, MESSAGE_BITS);
  return {
    received,
    flips,
    syndrome: syndrome(received, WORD_BITS),
    located,
    inverted,
    leftWrong: onesIn(decoded ^ message, MESSAGE_BITS),
    agrees: located && located.filter((bit) => bit < MESSAGE_BITS).join() === inverted.join(),
  };
}

export function describeDecoding({ flips, located, leftWrong }: Decoding): string {
  if (flips.length === 0) return 'No bit is flipped, so the syndrome is zero.';
  if (flips.length <= MENDED_BITS) {
    const spare = flips.some((bit) => bit >= MESSAGE_BITS)
      ? ' Check bits are thrown away, so the decoder does not mend those.'
      : '';
    return `Only ${listBits(located ?? [])} can give this syndrome with at most two errors, so the message is recovered.${spare}`;
  }
  const result =
    leftWrong.length === 0
      ? 'By luck, no message bit is left wrong.'
      : `The message comes out with ${plural(leftWrong.length, 'wrong bit')}.`;
  if (!located) {
    return `No one or two bits give this syndrome. The firmware does not test for that, and inverts whatever its algebra points to. ${result}`;
  }
  const lookAlike = located.length === 0 ? 'no error at all' : listBits(located);
  return `These ${flips.length} errors give the same syndrome as ${lookAlike}, and the decoder cannot tell. ${result}`;
}
