/** A task that has been read and found sound. */
import { parseBudgets } from '../../analysis/profile/budget';
import { InputError, quoted } from '../../base/errors';
import { formatCount } from '../../base/format';
import { sum } from '../../base/numbers';
import { chipNamed, sramBytes, type Chip } from '../../program/chips';
import { TASK_DEFAULTS, TASK_LIMITS, type TaskFile } from './format';
import { Scope, type Formula, type Values } from './formula';
import { Line } from './line';
import { afterwards, parseSignature, TURN, type Signature, type Slot } from './signature';

/** A fault of the task, and so no student's. */
export class TaskError extends InputError {
  constructor(
    readonly field: keyof TaskFile,
    /** Which of the field's lines, from 1. */
    readonly line: number | undefined,
    readonly reason: string,
  ) {
    super(`In the task's "${field}"${line === undefined ? '' : `, line ${line}`}: ${reason}`);
  }
}

export type Place = readonly [field: keyof TaskFile, line?: number];

export function blaming<Result>([field, line]: Place, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof TaskError) throw error;
    throw new TaskError(field, line, error.message);
  }
}

/** A formula that gives a name its value. With no name, it is a condition that must hold. */
export interface Rule {
  readonly place: Place;
  readonly name: string | undefined;
  readonly formula: Formula;
  /** Its comment, or else its text. */
  readonly about: string;
}

export function valueOf({ scope }: Task, { place, formula }: Rule, values: Values): bigint {
  return blaming(place, () => scope.evaluate(formula, values));
}

export interface Row {
  readonly name: string | undefined;
  readonly times: number;
  readonly given: readonly Rule[];
  readonly expected: readonly Rule[];
}

export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

export const MEASURES = ['cycles', 'flash', 'stack'] as const;
export type Measure = (typeof MEASURES)[number];

/** The most that each may be. */
export type Limits = Readonly<Partial<Record<Measure, number>>>;

export interface Mark {
  readonly name: string;
  readonly limits: Limits;
}

export interface Task {
  readonly file: TaskFile;
  readonly signature: Signature;
  readonly chip: Chip;
  readonly scope: Scope;
  readonly secret: ReadonlySet<string>;
  /** Of every parameter. */
  readonly ranges: ReadonlyMap<string, Range>;
  /** Buffers whose earlier contents no answer depends on. They start as junk. */
  readonly outputsOnly: ReadonlySet<string>;
  readonly layout: readonly Rule[];
  readonly expected: readonly Rule[];
  /** Whether `expected` judges any inputs, and not only those of a table. */
  readonly general: boolean;
  readonly rows: readonly Row[];
  readonly seededCases: number;
  readonly maxCycles: number;
  readonly budget: Limits;
  readonly marks: readonly Mark[];
}

/** Room for moving a buffer across a boundary of 256 bytes, and the same for the stack. */
export const PAGE_BYTES = 256;

export function fullRange({ bytes, signed }: Slot): Range {
  const span = 1n << BigInt(8 * bytes);
  return signed ? { min: -span / 2n, max: span / 2n - 1n } : { min: 0n, max: span - 1n };
}

function parseLimits(text: string): Limits {
  const parts = text.split(/,(?!\d)/).map((part) => part.replace(/\s*(<=|≤|=)\s*/, '=').trim());
  const odd = parts.find((part) => !/^(cycles|flash|stack)=\p{Nd}/iu.test(part));
  if (odd !== undefined)
    throw new InputError(`${quoted(odd)} must be cycles=N, flash=N or stack=N.`);
  return Object.fromEntries(parseBudgets(parts.join()).map(({ name, limit }) => [name, limit]));
}

function parseMark(text: string): Mark {
  const [name, limits] = [text.split(':', 1)[0], text.replace(/^[^:]*:?/, '')];
  if (name.trim() === '' || limits === '' || name.length > TASK_LIMITS.titleCharacters)
    throw new InputError('A mark is a short name and its limits, as in Gold: cycles=24, flash=40.');
  return { name: name.trim(), limits: parseLimits(limits) };
}

function requireAmong(name: string, allowed: readonly string[]): string {
  if (allowed.includes(name)) return name;
  throw new InputError(`${quoted(name)} cannot stand here. It must be ${allowed.join(' or ')}.`);
}

type ListField = 'secret' | 'define' | 'ranges' | 'layout' | 'expect' | 'cases' | 'marks';

class Reader {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly scope: Scope;

  constructor(
    private readonly file: TaskFile,
    { parameters, result }: Signature,
  ) {
    this.inputs = parameters.map(({ name }) => name);
    const written = parameters.flatMap(({ name, written }) => (written ? afterwards(name) : []));
    this.outputs = [...(result ? [result.name] : []), ...written];
    this.scope = new Scope([...this.inputs, ...this.outputs, TURN]);
  }

  /** Lines that are blank, or only a comment, are passed over. */
  each<Item>(field: ListField, read: (line: Line, place: Place) => Item): Item[] {
    return (this.file[field] ?? []).flatMap((text, i) => {
      const [line, place] = [new Line(text), [field, i + 1] as const];
      if (line.text === '') return [];
      const item = blaming(place, () => read(line, place));
      if (field !== 'marks') blaming(place, () => line.end());
      return [item];
    });
  }

  formula(line: Line, allowed: readonly string[]): Formula {
    const formula = this.scope.read(line);
    const stranger = [...formula.mentions].find((name) => !allowed.includes(name));
    if (stranger === undefined) return formula;
    throw new InputError(`${quoted(stranger)} has no value at this point.`);
  }

  assignment(line: Line, place: Place, names: readonly string[], reads: readonly string[]): Rule {
    const name = requireAmong(line.name(), names);
    line.expect('=');
    return { place, name, formula: this.formula(line, reads), about: line.comment ?? line.text };
  }

  expectation(line: Line, place: Place): Rule {
    const { inputs, outputs } = this;
    if (line.peek(1) === '=') return this.assignment(line, place, outputs, inputs);
    const formula = this.formula(line, [...inputs, ...outputs]);
    if (!outputs.some((name) => formula.mentions.has(name)))
      throw new InputError(`It says nothing of ${outputs.join(' or ')}.`);
    return { place, name: undefined, formula, about: line.comment ?? line.text };
  }

  range(line: Line, signature: Signature): [string, Range] {
    const name = requireAmong(line.name(), this.inputs);
    const [min, max] = ['from', 'to'].map((word) => {
      line.expect(word);
      return this.scope.constantOf(this.formula(line, []));
    });
    const full = fullRange(signature.parameters[this.inputs.indexOf(name)]);
    if (min > max || min < full.min || max > full.max)
      throw new InputError(`The range of ${name} is empty, or does not fit its type.`);
    return [name, { min, max }];
  }

  /** `128 times: a = 0, b = 1 << turn -> result = 0 # its name`, of which any part may be left out. */
  row(line: Line, place: Place): Row {
    const { inputs, outputs } = this;
    let times = 1n;
    if (line.peek(1) !== '=' && /\btimes\b/.test(line.text)) {
      times = this.scope.constantOf(this.formula(line, []));
      if (times < 1n || times > TASK_LIMITS.cases)
        throw new InputError(`A case runs from 1 to ${formatCount(TASK_LIMITS.cases)} times.`);
      line.expect('times');
      line.expect(':');
    }
    const assign = (names: readonly string[]): Rule[] =>
      line.list(() => this.assignment(line, place, names, [...inputs, TURN]));
    const given = line.peek() === '->' ? [] : assign(inputs);
    const expected = line.accept('->') ? assign(outputs) : [];
    return { name: line.comment, times: Number(times), given, expected };
  }

  /** The first output that none of these rules judges. */
  unjudged(rules: readonly Rule[]): string | undefined {
    return this.outputs.find(
      (output) =>
        !rules.some(({ name, formula }) => name === output || formula.mentions.has(output)),
    );
  }
}

function requireRoom({ parameters }: Signature, chip: Chip): void {
  const buffers = parameters.filter(({ buffer }) => buffer);
  const needed = sum(buffers.map(({ bytes }) => bytes + PAGE_BYTES)) + PAGE_BYTES;
  if (needed <= sramBytes(chip)) return;
  throw new InputError(
    `The buffers and the stack need ${formatCount(needed)} bytes, with room to move them, and the ${chip.label} has ${formatCount(sramBytes(chip))}.`,
  );
}

/** A row of a table whose answer is a plain number cannot leave an input to chance. */
function requireWhole(
  { given, expected }: Row,
  { parameters }: Signature,
  unread: readonly Slot[],
): void {
  const left = parameters.find(
    (it) => !unread.includes(it) && !given.some(({ name }) => name === it.name),
  );
  if (!left || expected.some(({ formula }) => formula.mentions.size > 0)) return;
  throw new TaskError(
    'cases',
    expected[0].place[1],
    `It gives no ${left.name}, which a row of a table must.`,
  );
}

/** Throws a `TaskError`. `loadTask` also tries the cases. */
export function readTask(file: TaskFile): Task {
  if (file.title.trim() === '') throw new TaskError('title', undefined, 'It is empty.');
  const signature = blaming(['signature'], () => parseSignature(file.signature));
  const chip = blaming(['mcu'], () => chipNamed(file.mcu ?? TASK_DEFAULTS.mcu));
  blaming(['mcu'], () => requireRoom(signature, chip));

  const reader = new Reader(file, signature);
  const { inputs } = reader;
  reader.each('define', (line) => reader.scope.define(line));
  const secret = reader.each('secret', (line) =>
    line.list(() => requireAmong(line.name(), inputs)),
  );
  const ranges = reader.each('ranges', (line) => reader.range(line, signature));
  const layout = reader.each('layout', (...at) => reader.assignment(...at, inputs, inputs));
  const expected = reader.each('expect', (...at) => reader.expectation(...at));
  const rows = reader.each('cases', (...at) => {
    const row = reader.row(...at);
    const output = reader.unjudged([...expected, ...row.expected]);
    if (output === undefined) return row;
    throw new InputError(`It does not say what ${output} must be, and nor does "expect".`);
  });

  const missing = reader.unjudged(expected);
  if (missing !== undefined && (rows.length === 0 || (file.seededCases ?? 0) > 0))
    throw new TaskError('expect', undefined, `It does not say what ${missing} must be.`);
  const rules = [...expected, ...layout, ...rows.flatMap((row) => [...row.given, ...row.expected])];
  const used = new Set(rules.flatMap(({ name, formula }) => [name, ...formula.mentions]));
  const unread = signature.parameters.filter(({ name, written }) => written && !used.has(name));
  for (const row of missing === undefined ? [] : rows) requireWhole(row, signature, unread);
  const marks = reader.each('marks', ({ text }) => parseMark(text));
  const twice = marks.find((mark, i) => marks.findIndex(({ name }) => name === mark.name) < i);
  if (twice) throw new TaskError('marks', undefined, `Two are called ${quoted(twice.name)}.`);
  const { budget } = file;
  return {
    file,
    signature,
    chip,
    scope: reader.scope,
    secret: new Set(secret.flat()),
    ranges: new Map([
      ...signature.parameters.map((it) => [it.name, fullRange(it)] as const),
      ...ranges,
    ]),
    outputsOnly: new Set(unread.map(({ name }) => name)),
    layout,
    expected,
    general: missing === undefined,
    rows,
    seededCases: missing === undefined ? (file.seededCases ?? TASK_DEFAULTS.seededCases) : 0,
    maxCycles: file.maxCycles ?? TASK_DEFAULTS.maxCycles,
    budget: budget?.trim() ? blaming(['budget'], () => parseLimits(budget)) : {},
    marks,
  };
}
