/** A step of a lesson, and the seed that its runs start from. */
import { DEFAULT_SEED, requireSeed } from '../kem/seed';
import { formatLink, LinkReader, parseChoice } from './link';

export interface LessonsState {
  /** Undefined for the index. */
  readonly lesson: string | undefined;
  /** Undefined for a lesson's first step, and for a page that has none. */
  readonly step?: string;
  readonly seed: string;
}

export interface LessonOutline {
  readonly id: string;
  readonly steps: readonly { readonly id: string }[];
}

export function readLessonsLink(
  values: URLSearchParams,
  lessons: readonly LessonOutline[],
): { state: LessonsState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const oneOf = (name: string, items: readonly { id: string }[]): string | undefined =>
    link.read(name, undefined, (text): string | undefined =>
      parseChoice(
        text,
        items.map(({ id }) => id),
      ),
    );
  const lesson = oneOf('lesson', lessons);
  const steps = lessons.find(({ id }) => id === lesson)?.steps ?? [];
  const step = steps.length > 0 ? oneOf('step', steps) : undefined;
  const seed = link.read('seed', DEFAULT_SEED, requireSeed);
  return { state: { lesson, step, seed }, problems: link.problems };
}

export function lessonsLink({ lesson, step, seed }: LessonsState): string {
  return formatLink('lessons', { lesson, step, seed: seed === DEFAULT_SEED ? undefined : seed });
}
