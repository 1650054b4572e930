/** Judges each entry point that a program has: is it right, is it constant time, what does it cost? */
import { inHex, type HexBuffers } from '../../base/bytes';
import { formatCount } from '../../base/format';
import { mergeWarnings, type Warning } from '../../base/warning';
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
import { concludeCall, trackCall, unmatchedIn, type CheckedCall } from '../leaks/check';
import { refuseWithoutEntry } from '../leaks/entry-points';
import { isLeak, type Finding } from '../leaks/findings';
import {
  staleWarnings,
  type IgnoredFinding,
  type Review,
  type UnmatchedReview,
} from '../leaks/ignore-file';
import { describeDoubt, describeLeaks } from '../leaks/wording';
import { reachableCodeBytes } from '../../program/code-size';
import { describeFailure } from '../../run/ending';
import type { Case } from '../../run/kem/kernel';
import { DEFAULT_MAX_CYCLES } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { casesFor } from './cases';
import { rank, type EntryFigures, type Rival, type Standing } from './ranking';
import { runTrial, type Problems, type Trial } from './trial';
import { describeLeftovers, disguisedSecrets, wipingOf, type Wiping } from './wiping';

export type Requirement = keyof Problems | 'constantTime' | 'wiping';

export interface CheckOutcome {
  readonly requirement: Requirement;
  /** `unknown` if a call did not return, and `waived` if it is neither met nor required. */
  readonly status: 'passed' | 'failed' | 'unknown' | 'waived';
  readonly problems: readonly string[];
  /** The first case that failed, with its inputs in hex. */
  readonly case?: { readonly name: string; readonly inputs: HexBuffers };
}

/** The figures are the most that any case took. */
export interface EntryVerdict extends EntryFigures {
  readonly op: OperationName;
  readonly function: string;
  readonly passed: boolean;
  /** How many were run. A wrong answer ends them. */
  readonly cases: number;
  readonly checks: readonly CheckOutcome[];
  readonly findings: readonly Finding[];
  readonly ignored: readonly IgnoredFinding[];
  /** These two are undefined if a call did not return. */
  readonly secretBytesRead?: number;
  /** For a KEM function. */
  readonly wiping?: Wiping;
  readonly warnings: readonly Warning[];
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
  /** The entries of the ignore file that matched nothing. */
  readonly unmatched: readonly UnmatchedReview[];
  readonly warnings: readonly Warning[];
}

export interface VerdictOptions {
  readonly seed: string;
  readonly rivals: readonly Rival[];
  /** Judge only this operation. */
  readonly op?: OperationName;
  readonly reviews?: readonly Review[];
  /** Requires every KEM function to wipe, whether or not the program claims that it does. */
  readonly strict?: boolean;
}

export function standsInTheWay({ status }: CheckOutcome): boolean {
  return status === 'failed' || status === 'unknown';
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
): CheckOutcome {
  const failed = trials.findIndex(({ problems }) => problems[requirement].length > 0);
  if (failed < 0) {
    const status = trials.every(({ returned }) => returned) ? 'passed' : 'unknown';
    return { requirement, status, problems: [] };
  }
  const { name, inputs } = cases[failed];

  const problems = trials[failed].problems[requirement];
  return { requirement, status: 'failed', problems, case: { name, inputs: inHex(inputs) } };
}

export function timingOf(
  operation: Operation,
  checked: CheckedCall,
  trials: readonly Trial[],
): CheckOutcome {
  const leaks = checked.findings.filter(isLeak);
  const cycles = trials.map((trial) => trial.cycles);
  const [least, most] = [Math.min(...cycles), Math.max(...cycles)];
  // A kernel's operands are all secret, so no declaration can excuse a time that varies.
  const varies = !isKemOperation(operation.name) && least < most;
  const problems = [
    leaks.length > 0 ? describeLeaks(leaks) : undefined,
    varies ? `It took from ${formatCount(least)} to ${formatCount(most)} cycles.` : undefined,
    describeFailure(checked) ?? describeDoubt(checked),
  ].filter((problem) => problem !== undefined);
  const status =
    leaks.length > 0 || varies ? 'failed' : checked.constantTime ? 'passed' : 'unknown';
  return { requirement: 'constantTime', status, problems };
}

export function wipingOutcome(wiping: Wiping | undefined, strict = false): CheckOutcome {
  if (!wiping) return { requirement: 'wiping', status: 'unknown', problems: [] };
  const problems = describeLeftovers(wiping);
  const unmet = wiping.claimed || strict ? 'failed' : 'waived';
  return { requirement: 'wiping', status: problems.length > 0 ? unmet : 'passed', problems };
}

/** One run, with its secrets followed, shows both its timing and what it leaves behind. */
export function* followSecrets(
  firmware: Firmware,
  operation: Operation,
  { seed, reviews }: Pick<VerdictOptions, 'seed' | 'reviews'>,
  limit = limitFor(firmware, operation),
): Sliced<{ checked: CheckedCall; wiping: Wiping | undefined }> {
  const call = callOf(operation, completeInputs(firmware.host, operation.name, seed));
  const tracker = yield* trackCall(firmware.program, call, limit);
  const checked = yield* concludeCall(tracker, call, limit, reviews);
  const known = isKemOperation(operation.name) && checked.stop === 'returned';
  if (!known) return { checked, wiping: undefined };
  return { checked, wiping: wipingOf(tracker, yield* disguisedSecrets(tracker, call, limit)) };
}

function* judgeEntry(
  firmware: Firmware,
  operation: Operation,
  options: VerdictOptions,
): Sliced<{ entry: EntryVerdict; checked: CheckedCall | undefined }> {
  const { program, host } = firmware;
  const { seed, rivals, strict } = options;
  const cases = casesFor(host, operation.name, seed);
  const trials = yield* runCases(firmware, operation, cases);
  const checks = (['answer', 'inputs', 'convention'] as const).map((requirement) =>
    outcomeOf(requirement, trials, cases),
  );
  const followed = trials.every(({ returned }) => returned)
    ? yield* followSecrets(firmware, operation, options)
    : undefined;
  const { checked, wiping } = followed ?? {};
  checks.push(
    checked
      ? timingOf(operation, checked, trials)
      : { requirement: 'constantTime', status: 'unknown', problems: [] },
  );
  if (isKemOperation(operation.name)) checks.push(wipingOutcome(wiping, strict));

  const right = checks[0].status === 'passed';
  const wideCases = right ? findKernel(host.scheme, operation.name)?.wide?.cases(seed) : undefined;
  const wide = wideCases && (yield* runCases(firmware, operation, wideCases));
  const figures = {
    cycles: Math.max(...trials.map(({ cycles }) => cycles)),
    stackBytes: Math.max(...trials.map(({ stackBytes }) => stackBytes)),
    codeBytes: reachableCodeBytes(program, operation.symbol) ?? null,
  };
  const entry = {
    op: operation.name,
    function: operation.symbol,
    passed: !checks.some(standsInTheWay),
    cases: trials.length,
    checks,
    findings: checked?.findings ?? [],
    ignored: checked?.ignored ?? [],
    secretBytesRead: checked?.secretBytesRead,
    wiping,
    warnings: checked?.warnings ?? [],
    wideOperands: wide?.every(({ problems }) => problems.answer.length === 0),
    ...figures,
    ranking: right ? rank(program.name, figures, operation, host.scheme.name, rivals) : [],
  };
  return { entry, checked };
}

export function* judge(firmware: Firmware, options: VerdictOptions): Sliced<Verdict> {
  const { program, host } = firmware;
  const wanted = options.op ? [options.op] : host.scheme.operations;
  const operations = operationsIn(program, host.scheme).filter(({ name }) => wanted.includes(name));
  if (operations.length === 0) {
    const symbols = wanted
      .map((op) => (kernelNamed(op) ?? operationOf(host.scheme, op)).symbol)
      .join(', ');
    refuseWithoutEntry(
      program,
      `${program.name} has no entry point to check. Looked for: ${symbols}.`,
    );
  }
  const entries: EntryVerdict[] = [];
  const calls: CheckedCall[] = [];
  for (const operation of operations) {
    const { entry, checked } = yield* judgeEntry(firmware, operation, options);
    entries.push(entry);
    if (checked) calls.push(checked);
  }
  const unmatched = unmatchedIn(program, options.reviews ?? [], calls);
  return {
    passed: entries.every(({ passed }) => passed),
    mcu: program.chip.name,
    scheme: host.scheme.name,
    staticRamBytes: program.staticRamBytes,
    entries,
    unmatched,
    warnings: mergeWarnings(
      program.warnings,
      ...entries.map(({ warnings }) => warnings),
      staleWarnings(unmatched),
    ),
  };
}
