import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Frame } from '../../worker/services/debugger';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { useFitted } from '../present/useFitted';
import { useViewPart } from '../present/views';
import { PictureView } from './PictureView';
import type { AlgorithmViewProps } from './view-props';

interface StageProps extends Omit<AlgorithmViewProps<never>, 'data'> {
  readonly frame: Frame;
  /** Goes beneath the view. */
  readonly children: ReactNode;
}

/** Holds the view. In a short window it is scaled down, so that none of it is hidden. */
export function Stage({ frame, children, ...props }: StageProps): ReactNode {
  const { view } = frame.picture;
  const { panel } = props.detail;
  const box = useRef<HTMLElement>(null);
  useFitted(box, `${view} ${panel}`);
  const { ref: drawing } = useViewPart('drawing', 'stage');
  useLayoutEffect(() => (box.current && drawing(box.current)) ?? undefined, [drawing]);

  return (
    <section
      ref={box}
      className="step-stage"
      aria-label="Stage"
      tabIndex={0}
      data-testid="stage"
      data-position={frame.position}
      data-view={view}
    >
      <ErrorBoundary key={view} what="This view">
        <PictureView picture={frame.picture} {...props} />
      </ErrorBoundary>
      {children}
    </section>
  );
}
