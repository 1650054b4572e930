import type { ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { PAPER_CITATION } from '../../core/schemes/threebears/paper';
import { lessonsLink } from './lessons-link';
import { useCommands } from '../parts/keys';
import { navigate } from '../shell/location';
import { hasSteps, LESSONS, type Lesson } from './catalogue';

/** It has no key of its own: presenter mode calls it. */
const OPEN_FIRST = { forward: { keys: [], once: true } } as const;

export function LessonIndex({ seed }: { readonly seed: string }): ReactNode {
  useCommands(OPEN_FIRST, {
    forward: () => navigate(lessonsLink.write({ lesson: LESSONS.find(hasSteps)?.id, seed })),
  });
  const card = (lesson: Lesson): ReactNode => (
    <li key={lesson.id} className="card column">
      {hasSteps(lesson) && <span className="lesson-number figure">{lesson.order}</span>}
      <h2>
        <a href={lessonsLink.write({ lesson: lesson.id, seed })}>{lesson.title}</a>
      </h2>
      <p>{lesson.summary}</p>
      {hasSteps(lesson) && (
        <p className="muted small">
          {lesson.minutes} minutes, {plural(lesson.steps.length, 'step')}
        </p>
      )}
    </li>
  );
  const pages = LESSONS.filter((lesson) => !hasSteps(lesson));
  return (
    <div className="lesson-index stack">
      <header>
        <h1>Lessons</h1>
        <p className="muted">
          Short walks over the live views. You predict, and then the simulated chip answers. Move
          with the arrow keys or a clicker.
        </p>
      </header>
      <ol className="bare">{LESSONS.filter(hasSteps).map(card)}</ol>
      {pages.length > 0 && <ul className="bare">{pages.map(card)}</ul>}
      <p className="muted small">The lessons call this “the AVR paper”: {PAPER_CITATION}.</p>
    </div>
  );
}
