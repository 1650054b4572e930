import { Children, isValidElement, type ReactNode } from 'react';
import { messageOf } from '../../core/base/errors';
import { View, type StepProps, type ViewProps } from './elements';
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
