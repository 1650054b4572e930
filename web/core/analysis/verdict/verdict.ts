/** Judges each entry point that a program has: is it right, is it constant time, what does it cost? */
import { inHex, type HexBuffers } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/format';
import { callOf, operationsIn } from '../../run/kem/calls';
import type { Firmware } from '../../run/kem/operation-run';
import {
  findKernel,
  operationOf,
  type Operation,
  type OperationName,
  isKemOperation,
} from '../../run/kem/operations';
import { kernelNamed } from '../../schemes/schemes';
import { completeInputs } from '../../run/kem/seed';
import { checkCall } from '../leaks/check';
import { isLeak, type Finding } from '../leaks/findings';
import { reachableCodeBytes } from '../../program/code-size';
import { describeFailure } from '../../run/ending';
import type { Case } from '../../run/kem/kernel';
import { DEFAULT_MAX_CYCLES } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { casesFor } from './cases';
import { rank, type Figures, type Rival, type Standing } from './ranking';
import { runTrial, type Problems, type Trial } from './trial';

export type Requirement = keyof Problems | 'constantTime';

export interface Outcome {
  readonly requirement: Requirement;
  /** `unknown` if a call did not return. */
  readonly status: 'passed' | 'failed' | 'unknown';
  readonly problems: readonly string[];
  /** The first case that failed, with its inputs in hex. */
  readonly case?: { readonly name: string; readonly inputs: HexBuffers };
}

/** The figures are the most that any case took. */
export interface EntryVerdict extends Figures {
  readonly op: OperationName;
  readonly function: string;
  readonly passed: boolean;
  /** How many were run. A wrong answer ends them. */
  readonly cases: number;
  readonly checks: readonly Outcome[];
  readonly findings: readonly Finding[];
  /** For a right kernel: whether it also takes its wide inputs, which is not required. */
  readonly wideOperands?: boolean;
  /** Empty unless its answers are right. */
  readonly ranking: readonly Standing[];
}

export interface Verdict {
  readonly passed: boolean;
  readonly mcu: string;
  readonly scheme: string;
  readonly staticRamBytes: number;
  readonly entries: readonly EntryVerdict[];
}

export interface VerdictOptions {
  readonly seed: string;
  readonly rivals: readonly Rival[];
  /** Judge only this operation. */
  readonly op?: OperationName;
}

function limitFor({ host }: Firmware, { name }: Operation): number {
  return findKernel(host.scheme, name)?.maxCycles ?? DEFAULT_MAX_CYCLES;
}

/** Stops after the first wrong answer. */
function* runCases(
  firmware: Firmware,
  operation: Operation,
  cases: readonly Case[],
): Sliced<Trial[]> {
  const trials: Trial[] = [];
  for (const [i, item] of cases.entries()) {
    const doing = `Checking ${operation.symbol}, case ${i + 1} of ${cases.length}`;
    trials.push(
      yield* runTrial(firmware, operation, item, i, limitFor(firmware, operation), doing),
    );
    if (trials[i].problems.answer.length > 0) break;
  }
  return trials;
}

function outcomeOf(
  requirement: keyof Problems,
  trials: readonly Trial[],
  cases: readonly Case[],
): Outcome {
  const failed = trials.findIndex(({ problems }) => problems[requirement].length > 0);
  if (failed < 0) {
    const status = trials.every(({ returned }) => returned) ? 'passed' : 'unknown';
    return { requirement, status, problems: [] };
  }
  const { name, inputs } = cases[failed];

  const problems = trials[failed].problems[requirement];
  return { requirement, status: 'failed', problems, case: { name, inputs: inHex(inputs) } };
}

function* timingOf(
  firmware: Firmware,
  operation: Operation,
  seed: string,
  trials: readonly Trial[],
): Sliced<{ outcome: Outcome; findings: readonly Finding[] }> {
  const call = callOf(operation, completeInputs(firmware.host, operation.name, seed));
  const checked = yield* checkCall(firmware.program, call, limitFor(firmware, operation));
  const leaks = checked.findings.filter(isLeak).length;
  const cycles = trials.map((trial) => trial.cycles);
  const [least, most] = [Math.min(...cycles), Math.max(...cycles)];
  // A kernel's operands are all secret, so no declaration can excuse a time that varies.
  const varies = !isKemOperation(operation.name) && least < most;
  const problems = [
    leaks > 0 ? `A secret steers ${plural(leaks, 'instruction')}.` : undefined,
    varies ? `It took from ${formatCount(least)} to ${formatCount(most)} cycles.` : undefined,
    describeFailure(checked),
  ].filter((problem) => problem !== undefined);
  const status = leaks > 0 || varies ? 'failed' : checked.constantTime ? 'passed' : 'unknown';
  return { outcome: { requirement: 'constantTime', status, problems }, findings: checked.findings };
}

function* judgeEntry(
  firmware: Firmware,
  operation: Operation,
  { seed, rivals }: VerdictOptions,
): Sliced<EntryVerdict> {
  const { program, host } = firmware;
  const cases = casesFor(host, operation.name, seed);
  const trials = yield* runCases(firmware, operation, cases);
  const checks = (['answer', 'inputs', 'convention'] as const).map((requirement) =>
    outcomeOf(requirement, trials, cases),
  );
  const timing = trials.every(({ returned }) => returned)
    ? yield* timingOf(firmware, operation, seed, trials)
    : undefined;
  checks.push(timing?.outcome ?? { requirement: 'constantTime', status: 'unknown', problems: [] });

  const right = checks[0].status === 'passed';
  const wideCases = right ? findKernel(host.scheme, operation.name)?.wide?.cases(seed) : undefined;
  const wide = wideCases && (yield* runCases(firmware, operation, wideCases));
  const figures = {
    cycles: Math.max(...trials.map(({ cycles }) => cycles)),
    stackBytes: Math.max(...trials.map(({ stackBytes }) => stackBytes)),
    codeBytes: reachableCodeBytes(program, operation.symbol) ?? null,
  };
  return {
    op: operation.name,
    function: operation.symbol,
    passed: checks.every(({ status }) => status === 'passed'),
    cases: trials.length,
    checks,
    findings: timing?.findings ?? [],
    wideOperands: wide?.every(({ problems }) => problems.answer.length === 0),
    ...figures,
    ranking: right ? rank(program.name, figures, operation, host.scheme.name, rivals) : [],
  };
}

export function* judge(firmware: Firmware, options: VerdictOptions): Sliced<Verdict> {
  const { program, host } = firmware;
  const wanted = options.op ? [options.op] : host.scheme.operations;
  const operations = operationsIn(program, host.scheme).filter(({ name }) => wanted.includes(name));
  if (operations.length === 0) {
    const symbols = wanted
      .map((op) => (kernelNamed(op) ?? operationOf(host.scheme, op)).symbol)
      .join(', ');
    throw new InputError(`${program.name} has no entry point to check. Looked for: ${symbols}.`);
  }
  const entries: EntryVerdict[] = [];
  for (const operation of operations) entries.push(yield* judgeEntry(firmware, operation, options));
  return {
    passed: entries.every(({ passed }) => passed),
    mcu: program.chip.name,
    scheme: host.scheme.name,
    staticRamBytes: program.staticRamBytes,
    entries,
  };
}
