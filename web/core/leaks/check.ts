/** The constant-time check of one or more calls. */
import type { Fault } from '../avr/faults';
import type { Program } from '../avr/program';
import { formatCount, plural } from '../format';
import { FunctionCall, setArgument } from '../measure/function-call';
import type { Call } from './entry-points';
import { describeSighting, isLeak, mergeFindings, placeOf } from './findings';
import type { Finding, Place } from './findings';
import { symbolNamed } from '../profile/names';
import { SLICE_CYCLES, type Sliced } from './sliced';
import { Tracker } from './tracker';

export interface CheckedCall {
  readonly function: string;
  readonly stop: 'returned' | 'halted' | 'cycle-limit' | 'fault';
  readonly fault?: Fault & Place;
  readonly cycles: number;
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
  { name, args, eeprom }: Call,
): { call: FunctionCall; tracker: Tracker; secretBytes: number } {
  const contents = args.map((arg) => (arg.kind === 'value' ? new Uint8Array() : arg.bytes));
  const call = new FunctionCall(program, symbolNamed(program, name), contents, eeprom);
  const { machine, buffers } = call;
  const tracker = new Tracker(machine, buffers);
  let secretBytes = 0;
  args.forEach((arg, i) => {
    const { address, bytes } = buffers[i];
    if (arg.kind === 'value') setArgument(machine, i, arg.value);
    if (arg.kind !== 'secret') return;
    tracker.shadow.taint.fill(0xff, address, address + bytes);
    secretBytes += bytes;
    for (const part of arg.publicParts ?? []) {
      tracker.shadow.taint.fill(0, address + part.start, address + part.start + part.bytes);
      secretBytes -= part.bytes;
    }
  });
  return { call, tracker, secretBytes };
}

export function* checkCall(program: Program, wanted: Call, maxCycles: number): Sliced<CheckedCall> {
  const { name } = wanted;
  const { call, tracker, secretBytes } = trackCall(program, wanted);
  const { machine } = call;
  const { cpu } = machine;
  while (!machine.stop && cpu.cycles < maxCycles) {
    yield { doing: `Following secrets through ${name}`, cycles: cpu.cycles };
    tracker.run(Math.min(cpu.cycles + SLICE_CYCLES, maxCycles));
  }

  const { stop } = machine;
  const findings = tracker.sightings.map((sighting) => describeSighting(program, name, sighting));
  return {
    function: name,
    stop: stop?.reason ?? 'cycle-limit',
    fault:
      stop?.reason === 'fault' ? { ...stop.fault, ...placeOf(program, stop.fault.pc) } : undefined,
    cycles: cpu.cycles,
    secretBytes,
    constantTime: stop?.reason === 'returned' && !findings.some(isLeak),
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

/** Why a call was not followed to its end, as a sentence. Undefined if it was. */
export function describeEarlyStop({
  stop,
  fault,
  cycles,
}: Pick<CheckedCall, 'stop' | 'fault' | 'cycles'>): string | undefined {
  switch (stop) {
    case 'returned':
      return undefined;
    case 'fault':
      return `It faulted${fault?.source ? ` at ${fault.source}` : ''}. ${fault?.message}`;
    case 'halted':
      return 'The chip halted before it returned.';
    case 'cycle-limit':
      return `It had not returned after ${formatCount(cycles)} cycles.`;
  }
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
