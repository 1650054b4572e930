/** What a lesson file can use without importing it. */
import type { ReactNode } from 'react';
import { Problem } from '../parts/Problem';
import { Predict } from './Predict';
import type { Results, Runs } from './run-store';
import { Define, Term } from './Terms';
import { useLesson, useResults } from './useResults';
import { Cycles, N } from './values';
import { ExchangeView } from './views/ExchangeView';
import { ProfileView } from './views/ProfileView';
import { TradeoffsView } from './views/TradeoffsView';
import './views/views.css';
import { WalkView } from './views/WalkView';

export interface StepProps {
  /** Its name in a link, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** Where to read more, or where a reported figure is from. */
  readonly source?: string;
  readonly runs?: Runs;
  /** With `runs`, the build makes this a function of their results. */
  readonly children: ReactNode | ((results: Results) => ReactNode);
}

/** Only marks a step. `LessonView` reads its props, and shows one at a time. */
export const Step: (props: StepProps) => ReactNode = () => null;

export interface ViewProps {
  /** Shown only once the prediction is made, in place of the step's other view. */
  readonly answer?: boolean;
  /** Below the text, and not beside it. */
  readonly wide?: boolean;
  readonly children: ReactNode;
}

export function View({ children }: ViewProps): ReactNode {
  return children;
}

export function Waiting({ error }: { readonly error: string | undefined }): ReactNode {
  const { retry } = useLesson();
  if (error !== undefined) return <Problem onRetry={retry}>{error}</Problem>;
  return (
    <p className="lesson-waiting muted" role="status">
      Running it on the simulated chip…
    </p>
  );
}

/** On a page without steps, a passage that reads from runs. */
function Using({
  runs,
  children,
}: {
  readonly runs: Runs;
  readonly children: (results: Results) => ReactNode;
}): ReactNode {
  const { results, error } = useResults(runs);
  return results ? children(results) : <Waiting error={error} />;
}

export const ELEMENTS = {
  Step,
  Predict,
  View,
  Using,
  Define,
  Term,
  N,
  Cycles,
  WalkView,
  ExchangeView,
  ProfileView,
  TradeoffsView,
};
