import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { CLICKER, useCommands } from '../parts/keys';
import { useStore } from '../parts/store';
import { navigate } from '../shell/location';
import { hasSteps, LESSONS, type Lesson } from './catalogue';
import { Waiting, type StepProps } from './elements';
import { ANSWERS, forget, isSameQuestion, remember } from './guesses';
import { lessonsLink } from './lessons-link';
import { GuessContext } from './Predict';
import type { RunPlan } from './run-store';
import { partsOf } from './step-parts';
import { StepBody } from './StepBody';
import { useLesson, useResults } from './useResults';

const NO_RUNS = {};

const runsOf = ({ runs = NO_RUNS }: StepProps): RunPlan[] => Object.values(runs);

interface LessonViewProps {
  readonly lesson: Lesson;
  readonly stepId: string | undefined;
  readonly seedField: ReactNode;
}

/** One step of a lesson, and the way to the others. */
export function LessonView({ lesson, stepId, seedField }: LessonViewProps): ReactNode {
  const { seed, store } = useLesson();
  const { steps } = lesson;
  const index = Math.max(
    0,
    steps.findIndex(({ id }) => id === stepId),
  );
  const step = steps[index];

  useEffect(
    () => store.keep(runsOf(steps[index]), steps.slice(index).flatMap(runsOf)),
    [store, steps, index],
  );
  const { results, error } = useResults(step.runs ?? NO_RUNS);
  const shown = useMemo(() => (results ? partsOf(step, results) : {}), [step, results]);

  const question = { lesson: lesson.id, step: step.id, seed };
  const asked = JSON.stringify(question);
  const guess = useStore(ANSWERS).find((answer) => isSameQuestion(answer, question))?.choice;
  // An answer that was only shown is not stored, so a teacher can rehearse a lesson.
  const [skipped, setSkipped] = useState<readonly string[]>([]);
  const asking =
    shown.parts?.prediction !== undefined && guess === undefined && !skipped.includes(asked);
  const guessing = {
    open: asking,
    guess,
    onGuess: (choice: string) => remember({ ...question, choice }),
    onForget: () => {
      forget((answer) => isSameQuestion(answer, question));
      setSkipped(skipped.filter((other) => other !== asked));
    },
  };
  const state =
    (error ?? shown.error) ? 'failed' : !shown.parts ? 'running' : asking ? 'asking' : 'shown';

  const linkTo = ({ id }: StepProps): string =>
    lessonsLink.write({ lesson: lesson.id, step: id, seed });
  const toIndex = lessonsLink.write({ lesson: undefined, seed });
  const following = LESSONS.filter(hasSteps).find(({ order }) => order > lesson.order);
  const last = index === steps.length - 1;
  const turn = (direction: 1 | -1): void => {
    if (direction > 0 && state === 'running') return;
    if (direction > 0 && asking) return setSkipped([...skipped, asked]);
    if (direction > 0 && last) return navigate(lessonsLink.write({ lesson: following?.id, seed }));
    navigate(index + direction < 0 ? toIndex : linkTo(steps[index + direction]));
  };
  useCommands(CLICKER, { back: () => turn(-1), forward: () => turn(1) });

  const heading = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone, the site's header would otherwise push each step down again.
    if (window.scrollY > 0) heading.current?.scrollIntoView({ block: 'nearest' });
  }, [step]);

  return (
    <article className="lesson" data-lesson={lesson.id} data-step={step.id} data-state={state}>
      <header ref={heading} className="lesson-heading">
        <h1>
          <a href={toIndex}>Lesson {lesson.order}</a> · {lesson.title}
        </h1>
        <h2 aria-live="polite">{step.title}</h2>
      </header>
      {seedField}
      <nav className="lesson-nav" aria-label="Steps">
        <button className="button" onClick={() => turn(-1)}>
          Back
        </button>
        <ol className="bare">
          {steps.map((other, i) => (
            <li key={other.id}>
              <a
                href={linkTo(other)}
                title={other.title}
                aria-label={`Step ${i + 1}: ${other.title}`}
                aria-current={other === step ? 'step' : undefined}
              >
                {i + 1}
              </a>
            </li>
          ))}
        </ol>
        <button
          className={`button lesson-next ${state === 'shown' ? 'primary' : ''}`}
          aria-disabled={state === 'running'}
          onClick={() => turn(1)}
        >
          {asking ? 'Just show me' : !last ? 'Next' : following ? 'Next lesson' : 'All lessons'}
        </button>
      </nav>
      {shown.parts ? (
        <ErrorBoundary key={asked} what="This step">
          <GuessContext value={guessing}>
            <StepBody
              title={step.title}
              parts={shown.parts}
              source={step.source}
              revealed={!asking}
            />
          </GuessContext>
        </ErrorBoundary>
      ) : (
        <div className="lesson-body">
          <Waiting error={error ?? shown.error} />
        </div>
      )}
    </article>
  );
}
