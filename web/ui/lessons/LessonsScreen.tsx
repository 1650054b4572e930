import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { useLinkedState, type Editable } from '../links/useLinkedState';
import { ProblemList } from '../parts/Problem';
import { SeedField } from '../parts/SeedField';
import type { ScreenProps } from '../shell/screen-props';
import { hasSteps, LESSONS, type Lesson } from './catalogue';
import './index.css';
import './lesson.css';
import { LessonIndex } from './LessonIndex';
import { lessonsLink, type LessonsState } from './lessons-link';
import { LessonView } from './LessonView';
import './predict.css';
import { RunsContext, useLessonRuns } from './useResults';

interface OpenedProps extends Editable<LessonsState> {
  readonly lesson: Lesson;
  readonly images: readonly ImageEntry[];
}

function Opened({ lesson, state, update, images }: OpenedProps): ReactNode {
  const seedField = <SeedField seed={state.seed} update={update} />;
  return (
    <RunsContext value={useLessonRuns(state.seed, images)}>
      {hasSteps(lesson) ? (
        <LessonView lesson={lesson} stepId={state.step} seedField={seedField} />
      ) : (
        <article className="lesson-page stack" data-lesson={lesson.id}>
          <header className="row">
            <h1>
              <a href={lessonsLink.write({ lesson: undefined, seed: state.seed })}>Lessons</a> ·{' '}
              {lesson.title}
            </h1>
            {lesson.seeded && seedField}
          </header>
          {lesson.content}
        </article>
      )}
    </RunsContext>
  );
}

export function LessonsScreen({ images, values }: ScreenProps): ReactNode {
  const { state, problems, update } = useLinkedState(lessonsLink, values, LESSONS);
  const lesson = LESSONS.find(({ id }) => id === state.lesson);
  return (
    <>
      <ProblemList of={problems} />
      {lesson ? (
        <Opened key={lesson.id} lesson={lesson} state={state} update={update} images={images} />
      ) : (
        <LessonIndex seed={state.seed} />
      )}
    </>
  );
}
