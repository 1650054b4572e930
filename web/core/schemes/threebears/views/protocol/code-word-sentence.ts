/** Sentences for the steps that work on the code word. */
import { hexDigits, plural } from '../../../../base/format';
import { MESSAGE_BITS, WORD_BITS } from '../../model/melas';
import type { CapsuleVerdict, Code, Nibbles } from '../../../protocol/data';

export function formatSyndrome(value: number): string {
  return `0x${hexDigits(value, 5)}`;
}

export function listBits(bits: readonly number[]): string {
  return `${bits.length === 1 ? 'bit' : 'bits'} ${bits.toSorted((a, b) => a - b).join(' and ')}`;
}

export function describeCode(code: Code, running: boolean): string {
  const { bits, value } = code.syndrome;
  if (value === undefined) {
    return `Working out the ${code.decoding ? 'syndrome' : '18 check bits'} a byte at a time, with a table in flash.`;
  }
  const syndrome = formatSyndrome(value);
  if (!code.decoding) {
    return running
      ? `Making 18 check bits: after ${bits.done} of the ${bits.total} message bits, the shift register holds ${syndrome}.`
      : `The check bits are ${syndrome}, which completes the ${WORD_BITS}-bit code word.`;
  }
  if (bits.done < bits.total) {
    return `Looking for errors: after ${bits.done} of ${bits.total} bits, the syndrome is ${syndrome}. It ends as zero if every bit is right.`;
  }
  if (!running) return describeCorrection(code);
  const index = code.walks.findLastIndex(({ progress }) => progress !== 'pending');
  if (index < 0) {
    return value === 0
      ? 'The syndrome is zero, so no error shows. The decoder does all its work anyway, so that its time tells nothing.'
      : `The syndrome is ${syndrome}, not zero, so some bits are wrong. The decoder solves a quadratic equation for two error locators.`;
  }
  const { bitsTried, found, locator } = code.walks[index];
  if (code.byTable) {
    return `Locator ${index + 1} is ${locator}. A table of logarithms tells which message bit, if any, it points to.`;
  }
  const result =
    found === undefined ? 'has not become 1' : `became 1 at bit ${found}, which is flipped`;
  return `Locator ${index + 1} has walked past ${bitsTried} of ${MESSAGE_BITS} message bits, and ${result}.`;
}

function describeCorrection({ walks, modelErrors }: Code): string {
  const found = walks.flatMap(({ found }) => found ?? []);
  const flipped = found.length > 0 ? `flipped ${listBits(found)}` : 'flipped nothing';
  if (!modelErrors) {
    return `More than two bits are wrong, which the code cannot mend. The decoder ${flipped}, and cannot be relied on.`;
  }
  if (modelErrors.length === 0) return `The syndrome was zero, so the decoder ${flipped}.`;
  const inCheckBits = modelErrors.filter((bit) => bit >= MESSAGE_BITS);
  const rest =
    inCheckBits.length > 0
      ? ` It leaves check ${listBits(inCheckBits)} alone, as only the message is kept.`
      : '';
  return `The syndrome points to ${plural(modelErrors.length, 'wrong bit')}, and the decoder ${flipped}.${rest}`;
}

function describeVerdict({ rejected, differences }: CapsuleVerdict): string {
  return rejected
    ? `The capsule is rejected: made again, it differs in ${differences.join(', ')}.`
    : 'The capsule is accepted: made again, every byte is the same.';
}

/** `counted` says whether it is known how many have been made. */
export function describeNibbles(
  scene: Nibbles,
  counted: boolean,
  verdict: CapsuleVerdict | undefined,
): string {
  if (verdict) return describeVerdict(verdict);
  if (!counted) {
    return `Making all ${scene.bits.length} nibbles in one pass over the top bits of ${scene.received ? 'C′' : 'C'}'s digits. They are shown when it ends.`;
  }
  const count = `${scene.nibbles.length} of ${scene.bits.length}`;
  return scene.received
    ? `Making the nibbles again from C′ and comparing them with the capsule's: ${count} done, with ${plural(scene.differing.length, 'difference')}.`
    : `Each nibble is the top four bits of a digit of C, plus 8 if its bit is 1: ${count} are made.`;
}
