/** Judges one entry point of a design, and finds the line and the input for all that goes wrong. */
import type { Totals } from '../../avr/execute';
import { formatCount } from '../../base/format';
import { clamp } from '../../base/numbers';
import { MAX_RECORDED_CYCLES } from '../../run/history/recording';
import type { Case } from '../../run/kem/kernel';
import { runOperation, type Firmware } from '../../run/kem/operation-run';
import { isKemOperation, isOutput, type Operation } from '../../run/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../run/kem/seed';
import type { Run } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { FINDING_MEANINGS, isLeak } from '../leaks/findings';
import { describeConfirmation } from '../leaks/wording';
import { casesFor } from '../verdict/cases';
import { loopIn } from '../verdict/loops';
import { shrink } from '../verdict/shrink';
import { describeStray, messageRegisters, StrayWatch } from '../verdict/strays';
import { runTrial, type Trial } from '../verdict/trial';
import { followSecrets, timingOf, wipingOutcome, type CheckOutcome } from '../verdict/verdict';
import type { Check, Failing, Problem } from './check';
import { countRuns } from './counting';
import { siteOf } from './places';

/** About a second's worth, for making a failing input smaller. */
const SHRINKING_CYCLES = 70_000_000;
const MOST_SHRINKING_TRIES = 400;

/** An entry point, and when to give up on a call of it. */
export interface Entry {
  readonly firmware: Firmware;
  readonly operation: Operation;
  readonly maxCycles: number;
}

/** A case, and the turn that chooses the junk in the registers around it. */
export interface Attempt extends Failing {
  readonly turn: number;
}

export interface Tried {
  readonly op: Operation['name'];
  readonly symbol: string;
  readonly cases: number;
  /** How the last case ended. */
  readonly stop: Run['ending']['stop'];
  /** The case that gave a wrong answer or none, which ended the trials. */
  readonly wrong?: Attempt;
  readonly answer: readonly Problem[];
  readonly strays: readonly Problem[];
  readonly convention: readonly Problem[];
  /** By word address: 1 if that instruction ran. */
  readonly ran: Uint8Array;
}

export type Finding = Pick<Check, 'status' | 'problems'>;

export interface Judged extends Tried {
  /** These two are undefined if a call did not return, and the second for a kernel. */
  readonly timing?: Finding;
  readonly wiping?: Finding;
}

function attempt<Seen>(
  entry: Entry,
  { inputs, turn }: Attempt,
  attach: (run: Run) => Seen,
): ReturnType<typeof runTrial<Seen>> {
  const { firmware, operation, maxCycles } = entry;
  const doing = `Checking ${operation.symbol}`;
  return runTrial(firmware, operation, { inputs }, turn, maxCycles, doing, attach);
}

function* findStray(entry: Entry, item: Attempt): Sliced<Problem[]> {
  const { program } = entry.firmware;
  const { chip, freeRamStart } = program;
  const { run, seen } = yield* attempt(entry, item, (run) => {
    const outputs = run.buffers.filter((_, i) => isOutput(entry.operation.arguments[i]));
    const staticData = { address: chip.ramStart, bytes: freeRamStart - chip.ramStart };
    const watch = new StrayWatch(run, {
      writable: [...outputs, staticData, ...messageRegisters(program)],
    });
    const seen = { watch, cycle: 0 };
    run.machine.inspector = {
      beforeInstruction(pcWords, cycle) {
        if (!watch.first) seen.cycle = cycle;
        watch.beforeInstruction(pcWords);
      },
    };
    return seen;
  });
  const stray = seen.watch.first;
  if (!stray) return [];
  const failing = { ...item, cycle: seen.cycle };
  return [{ message: describeStray(run, stray), site: siteOf(program, stray.pc), failing }];
}

function* explainEnding(run: Run, failing: Attempt): Sliced<Problem> {
  const { program, machine, ending } = run;
  const { stop, fault, cycles } = ending;
  if (fault) {
    // The address of an instruction that has a line says nothing more.
    const site = siteOf(program, fault.pc);
    const message = site ? fault.message.replace(/ \(at .*\)\.$/, '.') : fault.message;
    return { message, site, failing: { ...failing, cycle: cycles } };
  }
  if (stop === 'halted') {
    const site = siteOf(program, 2 * machine.cpu.pc);
    return {
      message: 'The chip stops here for good.',
      site,
      failing: { ...failing, cycle: cycles },
    };
  }
  const site = siteOf(program, yield* loopIn(run));
  const doing = site ? 'It was still going round the loop that ends here' : 'It had not returned';
  const inLoop = { ...failing, cycle: Math.min(cycles, MAX_RECORDED_CYCLES) };
  return { message: `${doing} after ${formatCount(cycles)} cycles.`, site, failing: inLoop };
}

const JUNK_NOTE =
  'It is right if all that it has not set starts as 0, as in Step through. So it relies on a register, a flag or a byte that it never sets.';

function* explainAnswer(entry: Entry, trial: Trial, run: Run, item: Attempt): Sliced<Problem[]> {
  if (!trial.returned) return [yield* explainEnding(run, item)];
  const { firmware, operation, maxCycles } = entry;
  const clean = yield* runOperation(firmware, operation.name, item.inputs, { maxCycles });
  const message = [...trial.problems.answer, ...(clean.matchesHost ? [JUNK_NOTE] : [])].join(' ');
  return [{ message, failing: item }];
}

/** The inputs that every figure is measured on. */
export function usualCase({ firmware, operation }: Entry): Case {
  const inputs = completeInputs(firmware.host, operation.name, DEFAULT_SEED);
  return { name: 'the inputs are random', inputs };
}

/** Stops at the first wrong answer. Every store is watched in the last case, and in any that fails. */
export function* tryCases(
  entry: Entry,
  cases: readonly Omit<Attempt, 'op'>[],
): Sliced<{ tried: Tried; trials: Trial[]; lastTotals: Totals }> {
  const { name: op, symbol } = entry.operation;
  const trials: Trial[] = [];
  let [strays, convention]: Problem[][] = [[], []];
  let ran: Uint8Array | undefined;
  for (let i = 0; ; i++) {
    const item = { ...cases[i], op };
    const { run, seen, ...trial } = yield* attempt(entry, item, countRuns);
    const { stop } = run.ending;
    const totals = seen();
    trials.push(trial);
    ran ??= new Uint8Array(totals.runs.length);
    for (let pc = 0; pc < ran.length; pc++) if (totals.runs[pc] > 0) ran[pc] = 1;

    const isWrong = trial.problems.answer.length > 0;
    const isLast = isWrong || i === cases.length - 1;
    const breaches = [...trial.problems.inputs, ...trial.problems.convention];
    const isNew = breaches.length > 0 && convention.length === 0;
    if (strays.length === 0 && (isLast || isNew)) strays = yield* findStray(entry, item);
    if (isNew) convention = [{ message: breaches.join(' '), failing: item }];
    if (!isLast) continue;

    const answer = isWrong ? yield* explainAnswer(entry, trial, run, item) : [];
    const wrong = isWrong ? item : undefined;
    const tried = {
      op,
      symbol,
      cases: trials.length,
      stop,
      wrong,
      answer,
      strays,
      convention,
      ran,
    };
    return { tried, trials, lastTotals: totals };
  }
}

function findingOf({ status, problems }: CheckOutcome): Finding {
  return {
    status: status === 'waived' ? 'unknown' : status,
    problems: problems.map((message) => ({ message })),
  };
}

/** On its edge cases and seeded ones, and then with its secrets followed. */
export function* judgeEntry(entry: Entry): Sliced<Judged> {
  const { firmware, operation, maxCycles } = entry;
  const cases = [...casesFor(firmware.host, operation.name, DEFAULT_SEED)];
  // A KEM function's cases have the usual one among them.
  if (!isKemOperation(operation.name)) cases.push(usualCase(entry));
  const { tried, trials } = yield* tryCases(
    entry,
    cases.map((item, turn) => ({ ...item, turn })),
  );
  if (tried.stop !== 'returned') return tried;

  const seeded = { seed: DEFAULT_SEED };
  const { checked, wiping } = yield* followSecrets(firmware, operation, seeded, maxCycles);
  const timing = findingOf(timingOf(operation, checked, trials));
  const leaks = checked.findings.filter(isLeak).map((leak) => ({
    message: `${FINDING_MEANINGS[leak.kind]} ${describeConfirmation(leak)}`,
    site: siteOf(firmware.program, leak.pc),
    failing: { ...usualCase(entry), op: operation.name, cycle: leak.firstCycle },
  }));
  return {
    ...tried,
    timing: leaks.length > 0 ? { ...timing, problems: leaks } : timing,
    // Past a leak, a secret may have steered stores anywhere, so what is left cannot be told.
    wiping: isKemOperation(operation.name)
      ? findingOf(wipingOutcome(leaks.length > 0 ? undefined : wiping, true))
      : undefined,
  };
}

/** The same wrong answer, explained on the smallest input that can be found for it in a second. */
export function* shrinkAnswer(entry: Entry, wrong: Attempt): Sliced<Problem[]> {
  const { cycles } = yield* attempt(entry, wrong, () => {});
  const tries = clamp(Math.floor(SHRINKING_CYCLES / cycles), 0, MOST_SHRINKING_TRIES);
  function* fails(inputs: Attempt['inputs']): Sliced<boolean> {
    const { returned, problems } = yield* attempt(entry, { ...wrong, inputs }, () => {});
    return returned && problems.answer.length > 0;
  }
  const item = { ...wrong, name: undefined, inputs: yield* shrink(wrong.inputs, fails, tries) };
  const { run, ...trial } = yield* attempt(entry, item, () => {});
  return yield* explainAnswer(entry, trial, run, item);
}
