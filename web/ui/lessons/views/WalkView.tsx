import { useEffect, useState, type ReactNode } from 'react';
import type { Picture } from '../../../core/schemes/scene';
import type { Frame } from '../../../worker/services/debugger';
import { useUnlinkedState } from '../../links/useLinkedState';
import { PictureView } from '../../step/PictureView';
import { stepLink, type ViewDetail } from '../../step/step-link';
import { StepView } from '../../step/StepView';
import { GRAIN_LABELS } from '../../step/grain-labels';
import { useTransport } from '../../step/useTransport';
import type { ViewProps } from '../../step/view-props';
import type { ShownFrame } from '../runs';
import { useLesson } from '../useResults';

interface WalkViewProps {
  readonly of: ShownFrame;
  /** Draws some panels of the view, in place of all of it. */
  readonly draw?: (props: ViewProps<Picture['data']>) => ReactNode;
}

/** A view of Step through, from one moment on. If the moment names a grain, it can be stepped. */
export function WalkView({ of: moment, draw }: WalkViewProps): ReactNode {
  const { cursor, state } = moment;
  const { images } = useLesson();
  const [frame, setFrame] = useState<Frame>(moment);
  const { panel, shownOperand, keccakBit } = state;
  const { state: detail, update: changeDetail } = useUnlinkedState<ViewDetail>({
    panel,
    shownOperand,
    keccakBit,
  });
  const [breakLines, setBreakLines] = useState(state.breakpoints.algorithmLines);
  const breakpoints = { ...state.breakpoints, algorithmLines: breakLines };
  const transport = useTransport({ ...state, breakpoints, cursor });

  useEffect(() => {
    let shown = true;
    cursor.seek(moment.position);
    // A frame that was asked for by the step before may still be on its way.
    void cursor.drawn().then(() => shown && cursor.look(state.view, false, setFrame));
    return () => {
      shown = false;
    };
  }, [cursor, moment.position, state.view]);

  const button = (label: string, onClick: () => void): ReactNode => (
    <button className="button" data-screen-only onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div
      className="lesson-walk"
      data-view={draw ? undefined : frame.picture.view}
      data-position={frame.position}
    >
      <StepView run={state} shows={frame.picture.view}>
        <div className="lesson-stage">
          {draw?.({ data: frame.picture.data, onSeek: transport.seek }) ?? (
            <PictureView
              picture={frame.picture}
              images={images}
              onSeek={transport.seek}
              detail={detail}
              onDetailChange={changeDetail}
              breakLines={breakLines}
              onBreakLinesChange={setBreakLines}
            />
          )}
        </div>
      </StepView>
      <div className="lesson-tools row small">
        {state.grain && (
          <>
            <span className="row" role="group" aria-label={`By ${GRAIN_LABELS[state.grain]}`}>
              {button('Undo', () => transport.move({ kind: 'back' }))}
              {button(`Next ${state.grain === 'line' ? 'move' : GRAIN_LABELS[state.grain]}`, () =>
                transport.move({ kind: 'forward', steps: 1 }),
              )}
              {button(transport.playing ? 'Pause' : 'Play', transport.togglePlay)}
            </span>
            <p aria-live={transport.playing ? 'off' : 'polite'}>{frame.sentence}</p>
          </>
        )}
        <a
          data-screen-only
          href={stepLink.write({
            ...state,
            ...detail,
            position: frame.position,
            anchor: frame.anchor,
          })}
        >
          Open in Step through
        </a>
      </div>
    </div>
  );
}
