/** A task as a teacher types it: every field is text, so a half-written one can be kept. */
import * as z from 'zod/mini';
import { recordOf } from '../../core/base/collections';
import type { Format } from '../../core/base/documents';
import { formatCount } from '../../core/base/format';
import { readNumber } from '../../core/base/typed-number';
import {
  TASK_DEFAULTS,
  TASK_FORMAT,
  TASK_LIMITS,
  type TaskFile,
} from '../../core/teaching/tasks/format';
import { blaming, TaskError } from '../../core/teaching/tasks/task';

export type FieldName = keyof TaskFile;

interface FieldKind {
  readonly kind: 'line' | 'text' | 'lines' | 'number';
  readonly label: string;
  readonly help: string;
}

/** In the order of the form. The starter has the editor instead. */
export const FIELDS: Readonly<Record<Exclude<FieldName, 'starter'>, FieldKind>> = {
  title: {
    kind: 'line',
    label: 'Title',
    help: 'Students’ drafts are kept under it, so do not change it once the task is out.',
  },
  brief: { kind: 'text', label: 'Brief', help: 'Plain text. An empty line starts a paragraph.' },
  signature: {
    kind: 'line',
    label: 'Signature',
    help: 'As in C: uint8_t f(uint8_t r[4], const uint8_t a[4], int16_t n). A buffer that is not const is an output.',
  },
  expect: {
    kind: 'lines',
    label: 'Expected answers',
    help: "One a line: result = a * b, or r' = a + n for the buffer r after the call, or a condition such as result < 100. A buffer is one number, lowest byte first. Formulas have + - * / % ** << >> & | ~, comparisons, && || ! and ? :, and xor, min, max, abs, byte(x, i), bits(x, from, count), bytes(…), signed(x, bits) and sum(j, from, to, term).",
  },
  secret: {
    kind: 'lines',
    label: 'Secret parameters',
    help: 'Such as a, b. If there are any, an answer must run in constant time.',
  },
  ranges: {
    kind: 'lines',
    label: 'Ranges',
    help: 'One a line, such as n from 1 to 8. Any other parameter takes every value of its type.',
  },
  cases: {
    kind: 'lines',
    label: 'Cases of your own',
    help: 'One a line: a = 0, n = 3, or 16 times: a = 1 << turn. Inputs that are left out are random. For a table with no formula, end each with -> result = 6.',
  },
  seededCases: {
    kind: 'number',
    label: 'Random cases',
    help: `If it is empty, ${TASK_DEFAULTS.seededCases}.`,
  },
  marks: {
    kind: 'lines',
    label: 'Marks to beat',
    help: 'One a line, such as Gold: cycles=24, flash=40, stack=2.',
  },
  budget: {
    kind: 'line',
    label: 'Budget',
    help: 'Limits that an answer must keep in order to pass, such as cycles=500.',
  },
  maxCycles: {
    kind: 'number',
    label: 'Cycle limit',
    help: `A call that takes longer is stopped. If it is empty, ${formatCount(TASK_DEFAULTS.maxCycles)}.`,
  },
  define: {
    kind: 'lines',
    label: 'Definitions',
    help: 'Names for the formulas to use, one a line: q = 3329, or low(x) = x % 256.',
  },
  layout: {
    kind: 'lines',
    label: 'Layout',
    help: 'Rarely needed: what is really passed, if not the number itself, such as a = a | 1.',
  },
  mcu: { kind: 'line', label: 'Chip', help: `If it is empty, ${TASK_DEFAULTS.mcu}.` },
};

export const FIELD_NAMES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

export interface TaskForm {
  readonly fields: Readonly<Partial<Record<string, string>>>;
  /** The teacher's own, which is never shared. */
  readonly solution: string;
}

export const TASK_FORM_FORMAT: Format<TaskForm> = {
  kind: 'task-form',
  noun: 'task in progress',
  version: 1,
  schema: z.object({ fields: z.record(z.string(), z.string()), solution: z.string() }),
};

export const BLANK_TASK: TaskFile = { title: '', brief: '', signature: '' };

export function formOf(file: TaskFile, solution = ''): TaskForm {
  const names = Object.keys(file) as FieldName[];
  return { fields: recordOf(names, (name) => [file[name] ?? ''].flat().join('\n')), solution };
}

function valueOf(name: keyof typeof FIELDS, text: string): unknown {
  const { kind } = FIELDS[name];
  if (kind === 'lines') return text.trimEnd().split('\n');
  return kind === 'number'
    ? blaming([name], () => readNumber(text, { min: 0, max: TASK_LIMITS.cyclesPerCase }))
    : text;
}

/** Throws a `TaskError`. */
export function fileOf({ fields }: TaskForm): TaskFile {
  const typed = FIELD_NAMES.flatMap((name) => {
    const text = fields[name] ?? '';
    return text.trim() === '' ? [] : [[name, valueOf(name, text)] as const];
  });
  const starter = fields.starter?.trim() ? { starter: fields.starter } : {};
  const parsed = TASK_FORMAT.schema.safeParse({
    ...BLANK_TASK,
    ...Object.fromEntries(typed),
    ...starter,
  });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const [field, index] = issue.path as [FieldName, number?];
  const reason =
    issue.code === 'too_big'
      ? `It is over the limit of ${formatCount(issue.maximum)}.`
      : 'It is too small.';
  throw new TaskError(field, index === undefined ? index : index + 1, reason);
}

/** What the form opens with. */
export const EXAMPLE_FORM = formOf(
  {
    title: 'The mean of two bytes',
    brief: 'Return (a + b) / 2, rounded down. The sum may need nine bits.',
    signature: 'uint8_t mean(uint8_t a, uint8_t b)',
    expect: ['result = (a + b) / 2'],
    secret: ['a, b'],
    cases: ['a = 255, b = 1'],
    marks: ['Gold: cycles=6'],
  },
  '.global mean\nmean:\n    add  r24, r22\n    ror  r24                ; the ninth bit comes back from the carry flag\n    ret\n',
);
