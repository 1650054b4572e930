import { useRef, type ReactNode } from 'react';
import { useFitted } from '../present/useFitted';
import { View } from '../present/View';
import type { StepParts } from './step-parts';

interface StepBodyProps {
  readonly title: string;
  readonly parts: StepParts;
  readonly source: string | undefined;
  readonly revealed: boolean;
}

function LiveView({ children }: { readonly children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useFitted(box);
  return (
    <div ref={box} className="lesson-view" role="group" aria-label="Live view" tabIndex={0}>
      {children}
    </div>
  );
}

export function StepBody({ title, parts, source, revealed }: StepBodyProps): ReactNode {
  const { text, prediction, views } = parts;
  const view =
    (revealed && views.find(({ answer }) => answer)) || views.find(({ answer }) => !answer);
  const layout = !view ? 'text' : view.wide ? 'wide' : 'beside';
  return (
    <div className="lesson-body" data-layout={layout}>
      <div className="lesson-words">
        <div className="lesson-text">{text}</div>
        {prediction}
        {source && <p className="lesson-source page-only muted">Source: {source}</p>}
      </div>
      {view && (
        <View key={views.indexOf(view)} id="figure" title={title}>
          <LiveView>{view.children}</LiveView>
        </View>
      )}
    </div>
  );
}
