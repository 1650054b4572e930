import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Frame } from '../../worker/services/debugger';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { keepFitting, overflows, shrinkToFit } from '../present/fitting';
import { useViewPart } from '../present/views';
import { PictureView } from './PictureView';
import type { AlgorithmViewProps } from './view-props';

/** A view that would have to be smaller than this stays at full size, and scrolls. */
const LEAST_SCALE = 0.7;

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
  useLayoutEffect(() => {
    const stage = box.current;
    const room = stage?.parentElement;
    if (!stage || !room) return;
    const shrink = (from: number, least: number): number =>
      shrinkToFit(stage, '--stage-scale', from, least);
    // In the same room it never grows again, so that it holds still during a run.
    let last = { size: '', scale: 1 };
    return keepFitting(stage, room, () => {
      const size = `${room.clientWidth} ${room.clientHeight}`;
      const from = size === last.size ? last.scale : 1;
      const fitted = shrink(from, LEAST_SCALE);
      last = { size, scale: overflows(stage) ? shrink(from, from) : fitted };
    });
  }, [view, panel]);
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
