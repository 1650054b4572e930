/** The code word: hidden in nibbles, read back through the noise, and corrected. */
import { equalBytes, fromLittleEndian } from '../../../../base/bytes';
import { plural } from '../../../../base/format';
import { oncePer } from '../../../../base/memo';
import { clamp, countUp, onesIn } from '../../../../base/numbers';
import { numberAt, sramAt, valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { advanceAt, endsOf } from '../../../../run/walk/extents';
import type { Extent } from '../../../../run/walk/walk';
import { callsOf, type Call } from '../../../protocol/calls';
import type { BitMargin, Code, LocatorWalk, Nibbles } from '../../../protocol/data';
import type { Form } from '../../../protocol/ledger';
import { marginOf, readStep } from '../../../protocol/margins';
import { verdictAt } from '../../../protocol/results';
import { agreement, bitsOf, eventsIn, type Moment, type Step } from '../../../protocol/story';
import { plainDigits } from '../../model/digits';
import { melasEncode, MESSAGE_BITS, syndrome, WORD_BITS, WORD_BYTES } from '../../model/melas';
import { digitOfBit, nibbleAt } from '../../model/threebears';
import { describeCode, describeNibbles } from './code-word-sentence';
import { BEARS_DECISION, NIBBLE_UNIT } from './decision';
import type { ElementSteps } from './element-steps';
import type { Reference } from './reference';

function nibblesOf(bytes: Uint8Array): Uint8Array {
  return Uint8Array.from({ length: 2 * bytes.length }, (_, i) => nibbleAt(bytes, i));
}

function marginsOf(nibbles: Uint8Array, c: bigint): BitMargin[] {
  const digits = plainDigits(c);
  return Array.from(nibblesOf(nibbles), (received, i) => {
    const maskIndex = digitOfBit(i);
    const mask = digits[maskIndex];
    return {
      received,
      maskIndex,
      mask,
      ...marginOf(BEARS_DECISION, NIBBLE_UNIT * received - mask),
    };
  });
}

/** The locator's register at each bit of both walks. */
const locators = oncePer((run: RecordedRun): readonly number[] => {
  const events = run.events.named('locator-tried').between(0, run.result.cycles);
  return events.map((event) => Number(valuesAt(run, event).locator));
});

/** The message bits that the decoder leaves inverted. */
export function flippedBits({ result }: RecordedRun): number[] {
  const { 'word-received': received, 'word-corrected': corrected } = result.probed;
  return onesIn((received?.word ?? 0n) ^ (corrected?.message ?? 0n), MESSAGE_BITS);
}

type CodeProgress = Pick<Code, 'byTable' | 'syndrome' | 'walks'>;

/** The paper's code, which has a probe at every byte of the syndrome and every bit of a walk. */
export function bitByBit(moment: Moment, call: Call): CodeProgress {
  const bytes = eventsIn(moment, call, 'syndrome-byte');
  const tries = eventsIn(moment, call, 'locator-tried');
  const walks = countUp(tries.total / MESSAGE_BITS).map((walk): LocatorWalk => {
    const first = walk * MESSAGE_BITS;
    const bitsTried = clamp(tries.done - first, 0, MESSAGE_BITS);
    const seen = locators(moment.run).slice(first, first + bitsTried);
    return {
      progress: bitsTried === 0 ? 'pending' : bitsTried < MESSAGE_BITS ? 'active' : 'done',
      end: tries.all.at(first + MESSAGE_BITS - 1)?.cycle ?? call.end,
      bitsTried,
      locator: seen.at(-1),
      found: seen.includes(1) ? seen.indexOf(1) : undefined,
    };
  });
  return {
    byTable: false,
    syndrome: {
      value: bytes.last ? Number(valuesAt(moment.run, bytes.last).syndrome) : 0,
      bits: { done: 8 * bytes.done, total: 8 * bytes.total },
      end: bytes.all.at(-1)?.cycle ?? call.end,
    },
    walks,
  };
}

export const TABLE_SYMBOLS = ['to_field', 'flip_located_bit'];

/** Fast's code, whose syndrome and locators are the arguments of those two functions. */
export function byTable({ run, cycle }: Moment, call: Call): CodeProgress {
  const wordAt = (at: number): Uint8Array =>
    bitsOf(sramAt(run, at, call.args[0], WORD_BYTES), WORD_BITS);
  const solving = callsOf(call.inner, 'to_field').at(0);
  const end = solving?.start ?? call.end;
  const total = solving ? 8 * WORD_BYTES : MESSAGE_BITS;
  const value = solving
    ? solving.args[0] * 0x10000 + solving.args[1]
    : Number(numberAt(run, end, call.args[0], WORD_BYTES) >> BigInt(MESSAGE_BITS));
  const walks = callsOf(call.inner, 'flip_located_bit').map((flip): LocatorWalk => {
    const progress = advanceAt(flip, cycle);
    const [before, after] = progress === 'done' ? [flip.start, flip.end].map(wordAt) : [];
    const found = before?.findIndex((bit, i) => bit !== after[i]) ?? -1;
    const locator = progress === 'pending' ? undefined : flip.args[1];
    return { progress, end: flip.end, bitsTried: 0, locator, found: found < 0 ? undefined : found };
  });
  const known = cycle >= end;
  return {
    byTable: true,
    syndrome: { value: known ? value : undefined, bits: { done: known ? total : 0, total }, end },
    walks,
  };
}

export class CodeWordSteps {
  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
    private readonly elements: ElementSteps,
  ) {}

  /** For a call that takes the word, the mask in that form, and the nibbles. */
  read(call: Call, form: Form<bigint>): Step {
    const { run, reference } = this;
    const { wordBits } = reference;
    const [word, mask, nibbles] = call.args;
    const c = form.read(run.history.dataAt(call.start), mask);
    const { unflipped } = run;
    return readStep(call, {
      decision: BEARS_DECISION,
      margins: marginsOf(sramAt(run, call.start, nibbles, wordBits / 2), c),
      unflipped:
        unflipped && marginsOf(reference.nibblesIn(unflipped.ct), reference.mask(unflipped)),
      agrees: this.wordAt(call.end, word, wordBits) === reference.receivedWord,
      bitsAt: (moment) => {
        const { done, total } = eventsIn(moment, call, 'nibbles-read');
        if (moment.running && total === 0) return undefined;
        const stored = sramAt(run, Math.min(moment.cycle, call.end), word, WORD_BYTES);
        return bitsOf(stored, moment.running ? 2 * done : wordBits);
      },
    });
  }

  /** For a call of `melas_encode` or `melas_correct`. */
  code(call: Call, progressAt: (moment: Moment, call: Call) => CodeProgress): Step {
    const { run, reference } = this;
    const { start, end, args, symbol } = call;
    const decoding = symbol === 'melas_correct';
    const message = fromLittleEndian(reference.message);
    const word = decoding ? (reference.receivedWord ?? 0n) : message;
    // The decoder mends the word in place, so it is read before that.
    const bits = bitsOf(sramAt(run, decoding ? start : end, args[0], WORD_BYTES), WORD_BITS);
    return {
      ...{ start, end, kind: decoding ? 'correct' : 'encode', name: 'code word' },
      announcement: decoding ? 'look for errors' : 'add check bits',
      agrees: decoding
        ? this.wordAt(end, args[0], MESSAGE_BITS) === message
        : this.wordAt(end, args[0], WORD_BITS) === melasEncode(message),
      show(moment) {
        const progress = progressAt(moment, call);
        const { value = 0, bits: summed } = progress.syndrome;
        const scene: Code = {
          ...{ kind: 'code', decoding, ...progress },
          bits: moment.running && !decoding ? bits.slice(0, MESSAGE_BITS) : bits,
          modelErrors: decoding ? reference.errors : [],
          agrees: value === syndrome(word, summed.done) && agreement(moment),
        };
        return { scene, sentence: describeCode(scene, moment.running) };
      },
    };
  }

  /** For all the calls of `rounding_hide`, each of which gives two nibbles. */
  hideInPairs(calls: readonly Call[]): Step {
    const [{ start, args }] = calls;
    const returns = endsOf(calls);
    const bytes = Uint8Array.from(calls, ({ result }) => result);
    return this.hide({ start, end: returns[returns.length - 1] }, args[1], bytes, returns);
  }

  /** For a call of `nibbles_hide`. */
  hideAtOnce(call: Call): Step {
    const bytes = sramAt(this.run, call.end, call.args[0], this.reference.wordBits / 2);
    return this.hide(call, call.args[2], bytes, Array<number>(bytes.length).fill(call.end));
  }

  /** `made` is the cycle by which each byte is known to have been made. */
  private hide(call: Extent, word: number, bytes: Uint8Array, made: readonly number[]): Step {
    const { run, reference } = this;
    const { op, inputs } = run.result;
    const nibbles = nibblesOf(bytes);
    const received = op === 'decaps' ? nibblesOf(reference.nibblesIn(inputs.ct)) : undefined;
    const differing = countUp(nibbles.length).filter((i) => received && received[i] !== nibbles[i]);
    const bits = bitsOf(sramAt(run, call.start, word, WORD_BYTES), nibbles.length);
    return {
      ...{ kind: 'hide', start: call.start, end: call.end, name: 'nibbles' },
      announcement: `make the ${nibbles.length} nibbles`,
      agrees: equalBytes(bytes, reference.nibblesUnder(this.elements.lastMask)),
      difference: differing.length > 0 ? plural(differing.length, 'nibble') : undefined,
      show(moment) {
        const done = 2 * made.filter((cycle) => cycle <= moment.cycle).length;
        const scene: Nibbles = {
          ...{ kind: 'nibbles', bits, received },
          nibbles: nibbles.slice(0, done),
          differing: differing.filter((i) => i < done),
          agrees: agreement(moment),
        };
        const counted = made[0] < call.end || !moment.running;
        return { scene, sentence: describeNibbles(scene, counted, verdictAt(moment)) };
      },
    };
  }

  private wordAt(cycle: number, address: number, bits: number): bigint {
    return BigInt.asUintN(bits, numberAt(this.run, cycle, address, WORD_BYTES));
  }
}
