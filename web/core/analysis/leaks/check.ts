/** The constant-time check of one or more calls. */
import type { Fault } from '../../avr/faults';
import type { Program } from '../../program/program';
import { plural } from '../../base/format';
import type { Call } from '../../run/call';
import type { Ending } from '../../run/ending';
import { Run } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import {
  describeSighting,
  isLeak,
  mergeFindings,
  placeOf,
  type Finding,
  type Place,
} from './findings';
import { Tracker } from './tracker';

export interface CheckedCall extends Ending {
  readonly function: string;
  readonly fault?: Fault & Place;
  readonly secretBytes: number;
  /** It returned, and no secret steered it. */
  readonly constantTime: boolean;
  readonly findings: readonly Finding[];
  /** Where the firmware declared a value public, which the check takes on trust. */
  readonly declaredPublic: readonly (Place & { readonly count: number })[];
}

export interface LeakReport {
  readonly constantTime: boolean;
  /** Whether every call returned. */
  readonly complete: boolean;
  readonly findings: readonly Finding[];
  readonly calls: readonly CheckedCall[];
}

/** A call at its first instruction, with its secret arguments marked. */
export function trackCall(
  program: Program,
  call: Call,
): { run: Run; tracker: Tracker; secretBytes: number } {
  const run = new Run(program, call);
  const tracker = new Tracker(run.machine, run.buffers);
  let secretBytes = 0;
  call.args.forEach((arg, i) => {
    if (arg.kind !== 'secret') return;
    const { address, bytes } = run.buffers[i];
    tracker.shadow.taint.fill(0xff, address, address + bytes);
    secretBytes += bytes;
    for (const part of arg.publicParts ?? []) {
      tracker.shadow.taint.fill(0, address + part.start, address + part.start + part.bytes);
      secretBytes -= part.bytes;
    }
  });
  return { run, tracker, secretBytes };
}

/** How a run ended, with the function and source line of any fault. */
export function placedEnding({ program, ending }: Run): Pick<CheckedCall, keyof Ending> {
  const { fault } = ending;
  return { ...ending, fault: fault && { ...fault, ...placeOf(program, fault.pc) } };
}

export function* checkCall(program: Program, call: Call, maxCycles: number): Sliced<CheckedCall> {
  const { name } = call;
  const { run, tracker, secretBytes } = trackCall(program, call);
  const { stop } = yield* run.until(maxCycles, `Following secrets through ${name}`);
  const findings = tracker.sightings.map((sighting) => describeSighting(program, name, sighting));
  return {
    function: name,
    ...placedEnding(run),
    secretBytes,
    constantTime: stop === 'returned' && !findings.some(isLeak),
    findings: mergeFindings(findings),
    declaredPublic: [...tracker.declarations].map(([pc, count]) => ({
      ...placeOf(program, pc),
      count,
    })),
  };
}

export function* checkLeaks(
  program: Program,
  wanted: readonly Call[],
  maxCycles: number,
): Sliced<LeakReport> {
  const calls: CheckedCall[] = [];
  for (const call of wanted) calls.push(yield* checkCall(program, call, maxCycles));
  return {
    constantTime: calls.every(({ constantTime }) => constantTime),
    complete: calls.every(({ stop }) => stop === 'returned'),
    findings: mergeFindings(calls.flatMap(({ findings }) => findings)),
    calls,
  };
}

/** The result in a few words, and one sentence that explains them. */
export function summarise(report: LeakReport): { headline: string; detail: string } {
  const leaks = report.findings.filter(isLeak).length;
  if (leaks > 0) {
    return {
      headline: 'Not constant time',
      detail: `A secret steers ${plural(leaks, 'instruction')}.`,
    };
  }
  if (!report.complete) {
    return {
      headline: 'Not a pass',
      detail: 'No leak was found, but the check did not reach the end.',
    };
  }
  if (report.calls.every(({ secretBytes }) => secretBytes === 0)) {
    return { headline: 'Nothing to find', detail: 'No argument was marked secret.' };
  }
  return { headline: 'Constant time', detail: 'No branch, skip or jump depended on a secret.' };
}
