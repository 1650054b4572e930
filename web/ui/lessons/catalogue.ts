/** Every file in web/lessons: a lesson if it has steps, and else a page such as the glossary. */
import type { MDXContent } from 'mdx/types';
import { Children, isValidElement, type ReactElement, type ReactNode } from 'react';
import { ELEMENTS, Step, type StepProps } from './elements';

export interface About {
  readonly order: number;
  readonly title: string;
  readonly summary: string;
  /** Lessons only. */
  readonly minutes?: number;
  /** Pages only: whether it offers the seed field. */
  readonly seeded?: boolean;
}

export interface Lesson extends About {
  /** The file's name, and its name in a link. */
  readonly id: string;
  readonly steps: readonly StepProps[];
  readonly content: ReactNode;
}

const FILES = import.meta.glob<{ about: About; default: MDXContent }>('../../lessons/*.mdx', {
  eager: true,
});

function stepsIn(content: ReactElement<{ children?: ReactNode }>): StepProps[] {
  const elements = content.type === Step ? [content] : Children.toArray(content.props.children);
  return elements.flatMap((element) =>
    isValidElement<StepProps>(element) && element.type === Step ? [element.props] : [],
  );
}

export const LESSONS: readonly Lesson[] = Object.entries(FILES)
  .map(([path, file]) => {
    // Called once, so that a run written inside a step stays the same object.
    const content = file.default({ components: ELEMENTS }) as ReactElement<{
      children?: ReactNode;
    }>;
    return {
      ...file.about,
      id: path.replace(/^.*\/|\.mdx$/g, ''),
      steps: stepsIn(content),
      content,
    };
  })
  .sort((a, b) => a.order - b.order);

export function hasSteps({ steps }: Lesson): boolean {
  return steps.length > 0;
}
