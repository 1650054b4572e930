/** The code word: hidden in nibbles, read back through the noise, and corrected. */
import { fromLittleEndian } from '../../../../base/bytes';
import { oncePer } from '../../../../base/memo';
import { valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { DIGIT_RADIX, plainDigits } from '../../model/digits';
import { ALIGNED_BYTES, fromAligned } from '../../model/field';
import { MESSAGE_BITS, syndrome, WORD_BITS } from '../../model/melas';
import { digitOfBit, nibbleAt } from '../../model/threebears';
import { clamp, countUp } from '../../../../base/numbers';
import type { BitMargin, Code, LocatorWalk, Margins, Nibbles } from './data';
import { agreement, eventsIn, sramAt, type StoryMoment } from './moment';
import type { CodeStep, HideStep, ReadStep } from './steps';

const HALF_TURN = DIGIT_RADIX / 2;

/** A nibble is the top four bits of a digit, and the decision looks at the top five. */
const NIBBLE_UNIT = DIGIT_RADIX / 16;
const DECISION_UNIT = DIGIT_RADIX / 32;

function wordBits(moment: StoryMoment, address: number, count: number): Uint8Array {
  const bytes = sramAt(moment, address, Math.ceil(count / 8));
  return Uint8Array.from({ length: count }, (_, i) => (bytes[i >> 3] >> (i & 7)) & 1);
}

function nibblesOf(bytes: Uint8Array): Uint8Array {
  return Uint8Array.from({ length: 2 * bytes.length }, (_, i) => nibbleAt(bytes, i));
}

/** The firmware's rule, (2 · nibble − top five bits + 8) mod 32 ≥ 16, on the whole digit. */
export function marginOf(
  nibble: number,
  digit: number,
): Pick<BitMargin, 'difference' | 'position' | 'distance'> {
  const shift = DIGIT_RADIX / 4 + DECISION_UNIT - 1;
  const position = (NIBBLE_UNIT * nibble - digit + shift + DIGIT_RADIX) % DIGIT_RADIX;
  const withinBand = position % HALF_TURN;
  return {
    difference: position - shift,
    position,
    distance: Math.min(withinBand + 1, HALF_TURN - withinBand),
  };
}

export function marginsAt(moment: StoryMoment, step: ReadStep): Margins {
  const digits = plainDigits(fromAligned(sramAt(moment, step.maskAddress, ALIGNED_BYTES)));
  const nibbles = nibblesOf(
    sramAt(moment, step.nibblesAddress, moment.story.reference.wordBits / 2),
  );
  const margins = Array.from(nibbles, (nibble, i) => {
    const digitIndex = digitOfBit(i);
    const digit = digits[digitIndex];
    return { digitIndex, digit, nibble, ...marginOf(nibble, digit) };
  });
  const distances = margins.map(({ distance }) => distance);
  return {
    kind: 'margins',
    margins,
    closest: distances.indexOf(Math.min(...distances)),
    bits: wordBits(moment, step.wordAddress, 2 * eventsIn(moment, step, 'nibbles-read').done),
    agrees: agreement(moment, step),
  };
}

/** The locator's register at each bit of both walks. */
const locators = oncePer((run: RecordedRun): readonly number[] => {
  const events = run.events.named('locator-tried').between(0, run.result.cycles);
  return events.map((event) => Number(valuesAt(run, event).locator));
});

/** The message bits that the decoder leaves inverted. */
export function flippedBits({ result }: RecordedRun): number[] {
  const { 'word-received': received, 'word-corrected': corrected } = result.probed;
  const changed = (received?.word ?? 0n) ^ (corrected?.message ?? 0n);
  return countUp(MESSAGE_BITS).filter((i) => (changed >> BigInt(i)) & 1n);
}

function walksAt(moment: StoryMoment, step: CodeStep): LocatorWalk[] {
  const tries = eventsIn(moment, step, 'locator-tried');
  return Array.from({ length: tries.total / MESSAGE_BITS }, (_, walk) => {
    const first = walk * MESSAGE_BITS;
    const bitsTried = clamp(tries.done - first, 0, MESSAGE_BITS);
    const seen = locators(moment.run).slice(first, first + bitsTried);
    return {
      progress: bitsTried === 0 ? 'pending' : bitsTried < MESSAGE_BITS ? 'active' : 'done',
      end: tries.all.at(first + MESSAGE_BITS - 1)?.cycle ?? step.end,
      bitsTried,
      locator: seen.at(-1),
      found: seen.includes(1) ? seen.indexOf(1) : undefined,
    };
  });
}

export function codeAt(moment: StoryMoment, step: CodeStep): Code {
  const { run, story, running } = moment;
  const decoding = step.kind === 'correct';
  const bytes = eventsIn(moment, step, 'syndrome-byte');
  const value = bytes.last ? Number(valuesAt(run, bytes.last).syndrome) : 0;
  const { receivedWord, message, errors } = story.reference;
  const word = decoding ? (receivedWord ?? 0n) : fromLittleEndian(message);
  const syndromeAgrees = value === syndrome(word, 8 * bytes.done);
  return {
    kind: 'code',
    decoding,
    syndrome: {
      value,
      bits: { done: 8 * bytes.done, total: 8 * bytes.total },
      end: bytes.all.at(-1)?.cycle ?? step.end,
    },
    walks: walksAt(moment, step),
    bits: wordBits(moment, step.wordAddress, running && !decoding ? MESSAGE_BITS : WORD_BITS),
    modelErrors: decoding ? errors : [],
    agrees: syndromeAgrees && agreement(moment, step),
  };
}

export function nibblesAt(moment: StoryMoment, step: HideStep): Nibbles {
  const done = step.returns.filter((cycle) => cycle <= moment.cycle).length;
  const { differing } = step;
  const { reference } = moment.story;
  return {
    kind: 'nibbles',
    bits: wordBits(moment, step.wordAddress, reference.wordBits),
    nibbles: nibblesOf(step.bytes.subarray(0, done)),
    received: differing && nibblesOf(reference.nibblesIn(moment.run.result.inputs.ct)),
    differing: differing?.filter((i) => i < 2 * done) ?? [],
    agrees: agreement(moment, step),
  };
}
