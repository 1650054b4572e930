/** A step of a lesson, and the seed that its runs start from. */
import { parseChoice } from '../../core/base/parse';
import { SEED } from '../links/common-fields';
import { optional, screenLink } from '../links/fields';

export interface LessonsState {
  /** Undefined for the index. */
  readonly lesson: string | undefined;
  /** Undefined for a lesson's first step, and for a page that has none. */
  readonly step?: string;
  readonly seed: string;
}

interface LessonOutline {
  readonly id: string;
  readonly steps: readonly { readonly id: string }[];
}

function parseId(text: string, items: readonly { readonly id: string }[]): string {
  const ids = items.map(({ id }) => id);
  return parseChoice(text, ids);
}

export const lessonsLink = screenLink<LessonsState, readonly LessonOutline[]>('lessons', {
  lesson: optional({ name: 'lesson', parse: parseId }),
  step: ({ lesson }) =>
    optional({
      name: 'step',
      parse(text, lessons) {
        const steps = lessons.find(({ id }) => id === lesson)?.steps ?? [];
        return steps.length > 0 ? parseId(text, steps) : undefined;
      },
    }),
  seed: SEED,
});
