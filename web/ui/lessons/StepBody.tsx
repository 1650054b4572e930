import { Children, isValidElement, type ReactNode } from 'react';
import { messageOf } from '../../core/errors';
import { View } from '../present/View';
import type { StepProps, ViewProps } from './elements';
import { Predict } from './Predict';
import type { Results } from './run-store';

export interface StepParts {
  readonly text: readonly ReactNode[];
  readonly prediction: ReactNode;
  readonly views: readonly ViewProps[];
}

/** A step's text, question and views, with its runs' results filled in. */
export function partsOf(
  { children }: StepProps,
  results: Results,
): { parts?: StepParts; error?: string } {
  try {
    const nodes = Children.toArray(typeof children === 'function' ? children(results) : children);
    const typeOf = (node: ReactNode): unknown => isValidElement(node) && node.type;
    const views = nodes.flatMap((node) =>
      isValidElement<ViewProps>(node) && node.type === View ? [node.props] : [],
    );
    const text = nodes.filter((node) => typeOf(node) !== View && typeOf(node) !== Predict);
    return { parts: { text, prediction: nodes.find((node) => typeOf(node) === Predict), views } };
  } catch (error) {
    return { error: `This step could not be shown: ${messageOf(error)}` };
  }
}

interface StepBodyProps {
  readonly title: string;
  readonly parts: StepParts;
  readonly source: string | undefined;
  readonly revealed: boolean;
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
          <div className="lesson-view" role="group" aria-label="Live view" tabIndex={0}>
            {view.children}
          </div>
        </View>
      )}
    </div>
  );
}
