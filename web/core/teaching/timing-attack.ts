/** A timing attack on a comparison. The attacker is given a stopwatch, and never the secret. */
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { groupBy } from '../base/collections';
import { InputError } from '../base/errors';
import type { Program } from '../program/program';
import { Run } from '../run/run';
import type { Sliced } from '../run/sliced';

export const BYTE_VALUES = 256;
const MAX_CYCLES = 10_000;

/** How many cycles the victim takes over a guess. It does not even say whether the guess was right. */
export type Stopwatch = (guess: Uint8Array) => number;

/** The search for one byte. */
export interface Round {
  /** By the value that was tried. */
  readonly cycles: readonly number[];
  /** What most of the values took. */
  readonly usualCycles: number;
  /** The value whose time stood out, if just one did. */
  readonly found: number | undefined;
}

export interface Attack {
  /** It ends with the first round that finds nothing. */
  readonly rounds: readonly Round[];
  readonly tries: number;
}

/** The odd one out, and not the slowest: nothing says that accepting takes longer than refusing. */
function roundOf(cycles: readonly number[]): Round {
  const groups = groupBy([...cycles.keys()], (value) => cycles[value]);
  const [[usualCycles]] = [...groups].sort(([, a], [, b]) => b.length - a.length);
  const odd = [...cycles.keys()].filter((value) => cycles[value] !== usualCycles);
  return { cycles, usualCycles, found: odd.length === 1 ? odd[0] : undefined };
}

/** Tries every value of each byte in turn, with zeros for the bytes that it has not reached. */
export function* timingAttack(time: Stopwatch, bytes: number): Sliced<Attack, Attack> {
  const guess = new Uint8Array(bytes);
  const rounds: Round[] = [];
  let tries = 0;
  for (let place = 0; place < bytes; place++) {
    const cycles: number[] = [];
    for (let value = 0; value < BYTE_VALUES; value++) {
      cycles.push(time(guess.with(place, value)));
      yield { rounds, tries: ++tries };
    }
    const round = roundOf(cycles);
    rounds.push(round);
    if (round.found === undefined) break;
    guess[place] = round.found;
  }
  return { rounds, tries };
}

export function bytesFound({ rounds }: Attack): Uint8Array {
  return Uint8Array.from(rounds.flatMap(({ found }) => found ?? []));
}

/** The victim: each guess is one call of `name(secret, guess)`, from the same state of the chip. */
export function stopwatchOn(program: Program, name: string, secret: Uint8Array): Stopwatch {
  const { machine, buffers } = new Run(program, {
    name,
    args: [
      { kind: 'secret', bytes: secret },
      { kind: 'public', bytes: new Uint8Array(secret.length) },
    ],
  });
  const beforeCall = machine.snapshot();
  return (guess) => {
    machine.restore(beforeCall);
    machine.cpu.data.set(guess, buffers[1].address);
    if (machine.run(MAX_CYCLES)?.reason !== 'returned') throw new Error(`${name} did not return.`);
    return machine.cpu.cycles;
  };
}

/** Its UTF-8, filled up with zeros. */
export function secretFromText(text: string, bytes: number): Uint8Array {
  const typed = utf8ToBytes(text);
  if (typed.length > bytes)
    throw new InputError(`That is ${typed.length} bytes, and the secret has room for ${bytes}.`);
  return Uint8Array.from({ length: bytes }, (_, i) => typed[i] ?? 0);
}
