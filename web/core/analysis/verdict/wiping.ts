/** What a call leaves behind of its secrets. */
import { plural } from '../../base/format';
import { countUp } from '../../base/numbers';
import { SREG } from '../../program/chips';
import { holds } from '../../program/layout';
import { symbolsNamed, type Program } from '../../program/program';
import type { Call } from '../../run/call';
import { WIPE_PHASE } from '../../run/kem/descriptor-parts';
import { Run } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { extremeGuesses, guessIn, withGuess } from '../leaks/guesses';
import type { Tracker } from '../leaks/tracker';

/** A symbol of any value by which an ELF says that its KEM functions wipe. */
const WIPING_MARKER = 'kem_wipes_secrets';
/** The depths that our own builds give the linker, which stay even if the wiping is edited out. */
const DEPTH_SYMBOL = /_(keygen|encaps|decaps)_stack_bytes$/;
/** They hold the status, which is an output. */
const STATUS_REGISTERS = [24, 25];

export interface Wiping {
  readonly claimed: boolean;
  /** How many bytes depend on a secret after the call, outside its buffers. */
  readonly stackBytes: number;
  readonly staticBytes: number;
  readonly heapBytes: number;
  /** SREG counts as one. */
  readonly registers: number;
}

function claimsToWipe(program: Program): boolean {
  return (
    [WIPING_MARKER, WIPE_PHASE.symbol].some((name) => symbolsNamed(program, name).length > 0) ||
    program.elf.symbols.some(({ name }) => DEPTH_SYMBOL.test(name))
  );
}

/** The data addresses, other than its buffers, that are marked as secret once the call has returned. */
function marked({ run, shadow }: Tracker): number[] {
  const { ramStart, ramEnd } = run.program.chip;
  return [...countUp(32), SREG, ...countUp(ramEnd + 1 - ramStart, ramStart)].filter(
    (at) => shadow.taint[at] !== 0 && !run.buffers.some((buffer) => holds(buffer, at)),
  );
}

/**
 * A store to a secret address marks all that it might have hit, but leaves nothing where it missed.
 * If it might have hit a saved stack pointer, it also marks the zeros that wiping pushes, and
 * the copy of that pointer which wiping leaves.
 */
function looksClean({ run, shadow }: Tracker, at: number): boolean {
  const { data, dataView } = run.machine.cpu;
  const entrySp = run.callerSp - shadow.returnAddressBytes;
  return (
    shadow.bounds !== undefined &&
    (shadow.bounds.overruns.initial[at] === data[at] ||
      data[at] === 0 ||
      (at < 32 && dataView.getUint16(at & ~1, true) === entrySp))
  );
}

/** A secret can look clean by chance. It then has another value when the call is given other secrets. */
export function* disguisedSecrets(
  tracker: Tracker,
  call: Call,
  maxCycles: number,
): Sliced<number[]> {
  const { secrets, run: first } = tracker;
  const doubtful = marked(tracker).filter((at) => looksClean(tracker, at));
  const others: Uint8Array[] = [];
  for (const guess of doubtful.length > 0 ? extremeGuesses(guessIn(call, secrets)) : []) {
    const run = new Run(first.program, withGuess(call, secrets, guess));
    const { stop } = yield* run.until(maxCycles, `Trying other secrets in ${call.name}`);
    if (stop === 'returned') others.push(run.machine.cpu.data);
  }
  return doubtful.filter((at) => others.some((data) => data[at] !== first.machine.cpu.data[at]));
}

/** The data addresses that hold a secret once the call has returned, other than its buffers. */
export function secretsLeft(tracker: Tracker, disguised: readonly number[] = []): number[] {
  return marked(tracker).filter((at) => !looksClean(tracker, at) || disguised.includes(at));
}

export function wipingOf(tracker: Tracker, disguised?: readonly number[]): Wiping {
  const { program, machine } = tracker.run;
  const left = secretsLeft(tracker, disguised).filter((at) => !STATUS_REGISTERS.includes(at));
  const between = (start: number, end: number): number =>
    left.filter((at) => start <= at && at < end).length;
  const stackStart = machine.stack.lowest + 1;
  return {
    claimed: claimsToWipe(program),
    stackBytes: between(stackStart, Infinity),
    staticBytes: between(program.chip.ramStart, program.freeRamStart),
    heapBytes: between(program.freeRamStart, stackStart),
    registers: between(0, program.chip.ramStart),
  };
}

/** A sentence for each place where secrets remain. Plain C cannot clear registers, so only a claim covers them. */
export function describeLeftovers(wiping: Wiping): string[] {
  const places = [
    [wiping.stackBytes, 'byte', ' of the stack'],
    [wiping.staticBytes, 'byte', ' of static data'],
    [wiping.heapBytes, 'byte', ' of the heap'],
    [wiping.claimed ? wiping.registers : 0, 'register', ''],
  ] as const;
  return places
    .filter(([count]) => count > 0)
    .map(([count, unit, place]) => `It leaves secrets in ${plural(count, unit)}${place}.`);
}
