import { createContext, useContext, useId, type ReactNode } from 'react';
import { useViewPart } from '../present/views';
import { choicesOf, type Question } from './prediction';

interface Guessing {
  readonly open: boolean;
  /** The words of the choice that was made. Undefined if the answer was only shown. */
  readonly guess?: string;
  readonly onGuess?: (choice: string) => void;
  readonly onForget?: () => void;
}

export const GuessContext = createContext<Guessing>({ open: true });

interface PredictProps extends Question {
  readonly question: ReactNode;
  /** The explanation, shown with the answer. */
  readonly children: ReactNode;
}

export function Predict({ question, children, ...asked }: PredictProps): ReactNode {
  const id = useId();
  const { open, onGuess, onForget, ...made } = useContext(GuessContext);
  const { labels, right } = choicesOf(asked);
  const guess = labels.findIndex((label) => label === made.guess);
  const mark = (choice: number): 'right' | 'wrong' | undefined =>
    open ? undefined : choice === right ? 'right' : choice === guess ? 'wrong' : undefined;
  const controls = useViewPart('controls', 'figure');
  return (
    <div {...controls} className="card lesson-predict" data-open={open}>
      <p id={id}>
        <strong>Predict:</strong> {question}
      </p>
      <div className="row" role="group" aria-labelledby={id}>
        {labels.map((label, choice) => (
          <button
            key={choice}
            className="button"
            data-mark={mark(choice)}
            aria-disabled={!open}
            onClick={() => open && onGuess?.(label)}
          >
            {mark(choice) && <span aria-hidden="true">{choice === right ? '✓ ' : '✗ '}</span>}
            {label}
          </button>
        ))}
        {!open && (
          <button className="lesson-again small muted" onClick={onForget}>
            Ask again
          </button>
        )}
      </div>
      <div className="lesson-answer" aria-live="polite">
        {!open && (
          <>
            <span className="visually-hidden">
              {guess === right ? 'You are right.' : `The answer is: ${labels[right]}.`}
            </span>
            {children}
          </>
        )}
      </div>
    </div>
  );
}
