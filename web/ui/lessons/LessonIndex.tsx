import type { ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { PAPER_CITATION } from '../../core/schemes/threebears/paper';
import { lessonsLink } from './lessons-link';
import { useCommands } from '../parts/keys';
import { useStore } from '../parts/store';
import { navigate } from '../shell/location';
import { hasSteps, LESSONS, type Lesson } from './catalogue';
import { ANSWERS, forget } from './guesses';

/** It has no key of its own: presenter mode calls it. */
const OPEN_FIRST = { forward: { keys: [], once: true } } as const;

export function LessonIndex({ seed }: { readonly seed: string }): ReactNode {
  useCommands(OPEN_FIRST, {
    forward: () => navigate(lessonsLink.write({ lesson: LESSONS.find(hasSteps)?.id, seed })),
  });
  const answers = useStore(ANSWERS).length;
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
          Take them in order: they need binary, remainders and a little C, and teach the rest. You
          predict, and then the simulated chip answers. Move with the arrow keys or a clicker.
        </p>
      </header>
      <ol className="bare">{LESSONS.filter(hasSteps).map(card)}</ol>
      {pages.length > 0 && <ul className="bare">{pages.map(card)}</ul>}
      {answers > 0 && (
        <p className="row muted small">
          This browser remembers {plural(answers, 'answer')} of yours.
          <button className="button" onClick={() => forget(() => true)}>
            Forget my answers
          </button>
        </p>
      )}
      <p className="muted small">The lessons call this “the AVR paper”: {PAPER_CITATION}.</p>
    </div>
  );
}
