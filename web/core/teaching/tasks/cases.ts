/** The inputs on which an answer is judged, and what it must make of them. */
import { fromLittleEndian, toLittleEndian } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { formatByte, formatCount, formatSigned, hexDigits } from '../../base/format';
import { sum } from '../../base/numbers';
import { bytesFromSeed, DEFAULT_SEED } from '../../run/kem/seed';
import { TASK_LIMITS, type TaskFile } from './format';
import type { Values } from './formula';
import { afterwards, TURN, type Parameter, type Slot } from './signature';
import {
  blaming,
  fullRange,
  readTask,
  TaskError,
  valueOf,
  type Range,
  type Row,
  type Rule,
  type Task,
} from './task';

export interface TaskCase {
  /** Completes "when …". */
  readonly name?: string;
  readonly values: Values;
  readonly expected: readonly Rule[];
}

/** Bytes like these make long chains of carries, which random ones almost never do. */
const EDGE_BYTES = [0x00, 0x00, 0x01, 0x7f, 0x80, 0xfe, 0xff, 0xff, 0xff, 0xff];
const MAX_CORNERS = 64;
/** Drawn beyond a number's own, so that every value of its range is about as likely. */
const SPARE_BYTES = 2;

function rangeOf({ ranges }: Task, parameter: Parameter): Range {
  return ranges.get(parameter.name) ?? fullRange(parameter);
}

function draw(task: Task, parameter: Parameter, seed: string, label: string, edgy = false): bigint {
  const { min, max } = rangeOf(task, parameter);
  const { name, bytes } = parameter;
  const drawn = bytesFromSeed(seed, `task-${label}-${name}`, bytes + (edgy ? 0 : SPARE_BYTES));
  const chosen = edgy ? drawn.map((byte) => EDGE_BYTES[byte % EDGE_BYTES.length]) : drawn;
  return min + (fromLittleEndian(chosen) % (max - min + 1n));
}

export function inRange(task: Task, parameter: Parameter, value: bigint): boolean {
  const { min, max } = rangeOf(task, parameter);
  return min <= value && value <= max;
}

function rowCase(task: Task, row: Row, turn: number, seed: string, label: string): TaskCase {
  const { parameters } = task.signature;
  const values = new Map([[TURN, BigInt(turn)]]);
  const drawAny = (wanted: (name: string) => boolean): void => {
    for (const it of parameters) {
      if (wanted(it.name) && !values.has(it.name)) values.set(it.name, draw(task, it, seed, label));
    }
  };
  for (const rule of row.given) {
    drawAny((name) => rule.formula.mentions.has(name));
    const value = valueOf(task, rule, values);
    const parameter = parameters.find(({ name }) => name === rule.name);
    if (!parameter || !inRange(task, parameter, value)) {
      const when = row.times > 1 ? ` in turn ${turn}` : '';
      throw new TaskError('cases', rule.place[1], `${rule.name} is out of its range${when}.`);
    }
    values.set(parameter.name, value);
  }
  drawAny(() => true);
  return { name: row.name, values, expected: [...row.expected, ...task.expected] };
}

function cornerCount({ general, signature, outputsOnly }: Task): number {
  return general ? Math.min(MAX_CORNERS, 2 ** (signature.parameters.length - outputsOnly.size)) : 0;
}

export function caseCount(task: Task): number {
  return sum(task.rows.map(({ times }) => times)) + cornerCount(task) + task.seededCases;
}

/**
 * The written cases, every input at either end of its range, and the seeded cases. Half of those also
 * depend on `salt`, a digest of the answer, so that no answer can be made to know them by heart.
 */
export function* casesOf(task: Task, seed: string, salt: string): Generator<TaskCase> {
  const { signature, rows, expected, outputsOnly } = task;
  const caseOf = (choose: (parameter: Parameter) => bigint): TaskCase => ({
    values: new Map(signature.parameters.map((it) => [it.name, choose(it)])),
    expected,
  });
  for (const [i, row] of rows.entries()) {
    for (let turn = 0; turn < row.times; turn++)
      yield rowCase(task, row, turn, seed, `${i}.${turn}`);
  }
  const inputs = signature.parameters.filter(({ name }) => !outputsOnly.has(name));
  for (let i = 0, corners = cornerCount(task); i < corners; i++) {
    const isHigh = (it: Parameter): boolean =>
      ((i >> (inputs.indexOf(it) % Math.log2(corners))) & 1) > 0;
    yield caseOf((it) =>
      inputs.includes(it)
        ? rangeOf(task, it)[isHigh(it) ? 'max' : 'min']
        : draw(task, it, seed, `corner${i}`),
    );
  }
  for (let i = 0; i < task.seededCases; i++) {
    const label = `${i}${i & 2 ? salt : ''}`;
    yield caseOf((it) => draw(task, it, seed, label, i % 2 === 1));
  }
}

/** Each argument as it lies in registers or memory. */
export function argumentBytes(task: Task, values: Values): Uint8Array[] {
  return task.signature.parameters.map(({ name, bytes }) => {
    const rule = task.layout.find((it) => it.name === name);
    return toLittleEndian(rule ? valueOf(task, rule, values) : (values.get(name) ?? 0n), bytes);
  });
}

export function numberIn(bytes: Uint8Array, { signed }: Slot): bigint {
  const value = fromLittleEndian(bytes);
  return signed ? BigInt.asIntN(8 * bytes.length, value) : value;
}

export const MOST_BYTES_AS_A_NUMBER = 8;

export function formatValue(value: bigint, { bytes }: Slot): string {
  const hex = `0x${hexDigits(BigInt.asUintN(8 * bytes, value), 2 * bytes)}`;
  return value >= 0n && value < 10n ? String(value) : `${formatSigned(value)} (${hex})`;
}

function describeWrong(slot: Slot, found: bigint, right: bigint): string {
  const subject = slot.buffer ? `It left ${slot.name}` : 'It returned';
  if (slot.bytes <= MOST_BYTES_AS_A_NUMBER)
    return `${subject}${slot.buffer ? ' as' : ''} ${formatValue(found, slot)}, not ${formatValue(right, slot)}.`;
  const [is, should] = [found, right].map((value) => toLittleEndian(value, slot.bytes));
  const wrong = [...is.keys()].filter((i) => is[i] !== should[i]);
  const [first] = wrong;
  const more = wrong.length > 1 ? `, the lowest of ${formatCount(wrong.length)} wrong bytes` : '';
  return `It left byte ${first} of ${slot.name} as ${formatByte(is[first])}, not ${formatByte(should[first])}${more}.`;
}

function outputNamed({ signature: { parameters, result } }: Task, name: string): Slot | undefined {
  return name === result?.name ? result : parameters.find((it) => afterwards(it.name) === name);
}

/** What a rule's output must be. As in C, a value that does not fit its type wraps round. */
function rightValue(task: Task, rule: Rule, slot: Slot, values: Values): bigint {
  const value = valueOf(task, rule, values);
  return slot.signed ? BigInt.asIntN(8 * slot.bytes, value) : BigInt.asUintN(8 * slot.bytes, value);
}

/** An answer's own output may be what makes a condition divide by zero, so that fails only the answer. */
function describeUnmet(task: Task, rule: Rule, values: Values): string | undefined {
  try {
    return valueOf(task, rule, values) === 0n ? `This does not hold: ${rule.about}.` : undefined;
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    return `This cannot be worked out: ${rule.about}. ${error.reason}`;
  }
}

/** `values` has the inputs and the outputs. Undefined if all is as expected. */
export function describeMistake(
  task: Task,
  rules: readonly Rule[],
  values: Values,
): string | undefined {
  for (const rule of rules) {
    const slot = rule.name === undefined ? undefined : outputNamed(task, rule.name);
    if (!slot) {
      const unmet = describeUnmet(task, rule, values);
      if (unmet !== undefined) return unmet;
      continue;
    }
    const [found, right] = [
      values.get(rule.name ?? '') ?? 0n,
      rightValue(task, rule, slot, values),
    ];
    if (found !== right) return describeWrong(slot, found, right);
  }
  return undefined;
}

/** No answer could pass a case whose rules contradict each other. */
function requireAgreement(task: Task, { values, expected }: TaskCase): void {
  const all = new Map(values);
  for (const rule of expected) {
    const slot = rule.name === undefined ? undefined : outputNamed(task, rule.name);
    const isKnown = [...rule.formula.mentions].every((name) => all.has(name));
    // With no output to try it on, it is run only to count its steps.
    if (!slot && !isKnown) {
      describeUnmet(task, rule, all);
      continue;
    }
    const value = slot ? rightValue(task, rule, slot, all) : valueOf(task, rule, all);
    if (slot ? value !== (all.get(rule.name ?? '') ?? value) : value === 0n) {
      blaming(expected[0].place, () => {
        throw new InputError(`It contradicts line ${rule.place[1]} of "${rule.place[0]}".`);
      });
    }
    if (rule.name !== undefined) all.set(rule.name, value);
  }
  argumentBytes(task, values);
}

/** Reads a task, and tries the first and last turn of each case. Throws a `TaskError`. */
export function loadTask(file: TaskFile): Task {
  const task = readTask(file);
  const [cases, { cyclesInAll, stepsInAll }] = [caseCount(task), TASK_LIMITS];
  if (cases > TASK_LIMITS.cases) {
    const reason = `There are ${formatCount(cases)} in all, and the limit is ${formatCount(TASK_LIMITS.cases)}.`;
    throw new TaskError('cases', undefined, reason);
  }
  if (cases * task.maxCycles > cyclesInAll) {
    const reason = `With ${formatCount(cases)} cases, the limit is ${formatCount(Math.floor(cyclesInAll / cases))}.`;
    throw new TaskError('maxCycles', undefined, reason);
  }
  let steps = 0;
  const sample = (item: () => TaskCase, standsFor: number): void => {
    const before = task.scope.steps;
    requireAgreement(task, item());
    if ((steps += standsFor * (task.scope.steps - before)) <= stepsInAll) return;
    const reason = `Their formulas would take over ${formatCount(stepsInAll)} steps in all.`;
    throw new TaskError('cases', undefined, reason);
  };
  for (const row of task.rows) {
    const turns = new Set([0, row.times - 1]);
    for (const turn of turns)
      sample(() => rowCase(task, row, turn, DEFAULT_SEED, ''), row.times / turns.size);
  }
  for (const corner of casesOf({ ...task, rows: [], seededCases: 0 }, DEFAULT_SEED, ''))
    sample(() => corner, 1 + task.seededCases / cornerCount(task));
  return task;
}
