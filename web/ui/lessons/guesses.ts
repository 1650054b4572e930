/** The reader's answers to predictions, which the browser remembers. docs/using/links.md has the format. */
import { Store } from '../parts/store';

const KEY = 'threebears-explorer.predictions';
const VERSION = 1;
/** Several times every question of every lesson. The oldest are dropped. */
const MAX_ANSWERS = 500;

/** Another seed may have another answer. */
export interface Asked {
  readonly lesson: string;
  readonly step: string;
  readonly seed: string;
}

export interface Answer extends Asked {
  /** The words of the choice, so that a new order of choices cannot change what was said. */
  readonly choice: string;
}

function isAnswer(value: unknown): value is Answer {
  const fields = { ...(value as object) } as Record<string, unknown>;
  return ['lesson', 'step', 'seed', 'choice'].every((name) => typeof fields[name] === 'string');
}

export function isSameQuestion(a: Asked, b: Asked): boolean {
  return a.lesson === b.lesson && a.step === b.step && a.seed === b.seed;
}

/** Undefined if storage is off, or holds a later release's format, which must be left as it is. */
function readAnswers(): readonly Answer[] | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? '{}') as Record<string, unknown> | null;
    if (Number(stored?.version) > VERSION) return undefined;
    return Array.isArray(stored?.answers) ? stored.answers.filter(isAnswer) : [];
  } catch (error) {
    return error instanceof SyntaxError ? [] : undefined;
  }
}

export const ANSWERS = new Store(readAnswers() ?? []);

let storageFailed = false;

/** Starts from what is stored, since another tab may have added to it. */
function change(to: (answers: readonly Answer[]) => readonly Answer[]): void {
  const stored = storageFailed ? undefined : readAnswers();
  const answers = to(stored ?? ANSWERS.get()).slice(-MAX_ANSWERS);
  ANSWERS.set(answers);
  try {
    if (stored) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, answers }));
  } catch {
    // The answers then last for this visit only.
    storageFailed = true;
  }
}

export function remember(answer: Answer): void {
  change((answers) => [...answers.filter((old) => !isSameQuestion(old, answer)), answer]);
}

export function forget(which: (answer: Answer) => boolean): void {
  change((answers) => answers.filter((answer) => !which(answer)));
}
