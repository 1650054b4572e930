/** Judges one answer to a task. */
import type { Check } from '../../analysis/workbench/check';
import { sha256Of } from '../../base/bytes';
import { formatCount, plural } from '../../base/format';
import { loadedEnd } from '../../program/layout';
import type { Program } from '../../program/program';
import type { Call } from '../../run/call';
import type { Sliced } from '../../run/sliced';
import { argumentBytes, caseCount, casesOf } from './cases';
import {
  CALL_REQUIREMENTS,
  explain,
  faultIn,
  type CallRequirement,
  type Hearing,
  type TaskProblem,
  type Trial,
} from './faults';
import { CALLERS, callOf, confined, Rig } from './rig';
import { MEASURES, type Limits, type Mark, type Measure, type Task } from './task';
import { followSecrets, Paths } from './timing';
import { describeAmount, HEADLINES, type Requirement } from './wording';

export interface TaskCheck extends Check {
  readonly id: Requirement;
  readonly status: 'passed' | 'failed' | 'unknown';
  readonly problems: readonly TaskProblem[];
}

/** Cycles and stack are the most that any case took. */
export type TaskFigures = Readonly<Record<Measure, number>>;

export interface TaskVerdict {
  readonly passed: boolean;
  readonly checks: readonly TaskCheck[];
  /** Undefined unless every answer was right. */
  readonly figures?: TaskFigures;
  readonly marks: readonly (Mark & { readonly reached: boolean })[];
  /** The call that took longest. */
  readonly slowest?: Call;
}

/** Even a short table is tried by this many callers. */
const LEAST_CALLS = 16;

/** A failure, and the cycles that it took. */
type Failures = Map<CallRequirement, [Trial, number]>;

interface Survey {
  readonly failures: Failures;
  readonly paths: Paths;
  readonly slowest: Trial;
  readonly cycles: readonly [least: number, most: number];
  readonly stack: number;
}

function* trialsOf({ task, program }: Hearing, seed: string): Generator<Trial> {
  const salt = sha256Of(new Uint8Array(program.flash.buffer, 0, loadedEnd(program))).slice(0, 16);
  for (let calls = 0; calls < LEAST_CALLS;) {
    for (const { name, values, expected } of casesOf(task, seed, salt))
      yield { name, values, expected, caller: calls++ % CALLERS };
  }
}

/** Runs every case, or stops after the first wrong answer. */
function* survey(hearing: Hearing, seed: string): Sliced<Survey> {
  const { task, rig } = hearing;
  const failures: Failures = new Map();
  const paths = new Paths();
  let [least, most, stack] = [Infinity, -1, 0];
  let slowest: Trial | undefined;
  for (const trial of trialsOf(hearing, seed)) {
    const attempt = yield* rig.attempt(
      argumentBytes(task, trial.values),
      trial.caller,
      'Trying the cases',
    );
    const [{ cycles }, { stackBytes }] = [attempt.run, attempt];
    paths.note(trial, attempt);
    if (cycles > most) [most, slowest] = [cycles, trial];
    least = Math.min(least, cycles);
    stack = Math.max(stack, stackBytes);
    for (const requirement of CALL_REQUIREMENTS) {
      if (!failures.has(requirement) && faultIn(task, requirement, trial, attempt) !== undefined)
        failures.set(requirement, [trial, cycles]);
    }
    if (failures.has('answer')) break;
  }
  if (!slowest) throw new Error('A task has at least one case.');
  return { failures, paths, slowest, cycles: [least, most], stack };
}

/** A requirement with no problem is met only if it was `tested` to the end. */
function checkOf(
  id: Requirement,
  problems: readonly TaskProblem[],
  tested: boolean,
  detail?: string,
): TaskCheck {
  const status = problems.length > 0 ? 'failed' : tested ? 'passed' : 'unknown';
  return { id, status, headline: HEADLINES[id][status], detail, problems };
}

function* timingCheck(
  hearing: Hearing,
  { paths, cycles }: Survey,
  right: boolean,
): Sliced<TaskCheck> {
  const { leaks, read } = yield* followSecrets(hearing, paths);
  const [least, most] = cycles.map((count) => formatCount(count));
  const spread =
    right && least !== most ? `The cases took from ${least} to ${most} cycles.` : undefined;
  const unread = right && !read ? 'It never read a secret, so nothing was checked.' : undefined;
  return checkOf('constantTime', leaks, right && read, leaks.length > 0 ? spread : unread);
}

function excesses(limits: Limits, figures: TaskFigures): Measure[] {
  return MEASURES.filter((measure) => figures[measure] > (limits[measure] ?? Infinity));
}

function budgetCheck({ budget }: Task, figures: TaskFigures | undefined): TaskCheck {
  const problems = figures
    ? excesses(budget, figures).map((measure) => ({
        message: `It takes ${describeAmount(measure, figures[measure])}, and may take ${formatCount(budget[measure] ?? 0)}.`,
      }))
    : [];
  return checkOf('budget', problems, figures !== undefined);
}

function requirementsOf({ secret, budget }: Task): Requirement[] {
  return [
    ...CALL_REQUIREMENTS,
    ...(secret.size > 0 ? (['constantTime'] as const) : []),
    ...(Object.keys(budget).length > 0 ? (['budget'] as const) : []),
  ];
}

/** The verdict on an answer that could not be run at all. */
export function unrunnable(task: Task, problems: readonly TaskProblem[]): TaskVerdict {
  return {
    passed: false,
    checks: [
      checkOf('builds', problems, false),
      ...requirementsOf(task).map((id) => checkOf(id, [], false)),
    ],
    marks: task.marks.map((mark) => ({ ...mark, reached: false })),
  };
}

export function* judgeProgram(task: Task, program: Program, seed: string): Sliced<TaskVerdict> {
  const rig = new Rig(task, confined(program, task.signature.name));
  const hearing = { task, program, rig };
  const found = yield* survey(hearing, seed);
  const { failures, slowest, stack } = found;
  const right = !failures.has('answer');
  const figures = right ? { cycles: found.cycles[1], flash: program.flashBytes, stack } : undefined;

  const checks: TaskCheck[] = [];
  for (const id of requirementsOf(task)) {
    if (id === 'budget') checks.push(budgetCheck(task, figures));
    else if (id === 'constantTime') checks.push(yield* timingCheck(hearing, found, right));
    else if (id !== 'builds') {
      const failure = failures.get(id);
      const problems = failure ? yield* explain(hearing, id, ...failure) : [];
      const detail =
        id === 'answer' && right ? `In ${plural(caseCount(task), 'case')}.` : undefined;
      checks.push(checkOf(id, problems, right, detail));
    }
  }
  const passed = checks.every(({ status }) => status === 'passed');
  const reaches = (limits: Limits): boolean =>
    passed && !!figures && excesses(limits, figures).length === 0;
  return {
    passed,
    checks,
    figures,
    marks: task.marks.map((mark) => ({ ...mark, reached: reaches(mark.limits) })),
    slowest: callOf(task, rig.program, argumentBytes(task, slowest.values), slowest.caller),
  };
}
