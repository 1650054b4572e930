import type { ReactNode } from 'react';
import type { StepParts } from './step-parts';

interface StepBodyProps {
  readonly parts: StepParts;
  readonly source: string | undefined;
  readonly revealed: boolean;
}

export function StepBody({ parts, source, revealed }: StepBodyProps): ReactNode {
  const { text, prediction, views } = parts;
  const view =
    (revealed && views.find(({ answer }) => answer)) || views.find(({ answer }) => !answer);
  const layout = !view ? 'text' : view.wide ? 'wide' : 'beside';
  return (
    <div className="lesson-body" data-layout={layout}>
      <div className="lesson-words">
        <div className="lesson-text">{text}</div>
        {prediction}
        {source && <p className="lesson-source muted">Source: {source}</p>}
      </div>
      {view && (
        <div
          key={views.indexOf(view)}
          className="lesson-view"
          role="group"
          aria-label="Live view"
          tabIndex={0}
        >
          {view.children}
        </div>
      )}
    </div>
  );
}
