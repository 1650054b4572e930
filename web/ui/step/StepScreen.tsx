import { useState, type ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import type { Grain } from '../../core/run/walk/walk';
import { DesignNotices } from '../designs/DesignNotices';
import { withLinkedDesigns } from '../designs/withLinkedDesigns';
import { DebuggerDrawer } from '../drawer/DebuggerDrawer';
import { useLinkedState, type Update } from '../links/useLinkedState';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { useCommands } from '../parts/keys';
import { Problem, ProblemList } from '../parts/Problem';
import { FileNotices, MissingFile } from '../programs/FileControls';
import { localFiles, sameOrigin } from '../programs/local-files';
import { isMissing, usePrograms } from '../programs/programs';
import { useFileOpening } from '../programs/useFileOpening';
import type { ScreenProps } from '../shell/screen-props';
import { KEYS } from './commands';
import { Narration } from './Narration';
import { PictureView } from './PictureView';
import { screenCommands } from './screen-commands';
import { stepLink, type StepState } from './step-link';
import './step.css';
import { StepView } from './StepView';
import { OtherViews } from './threebears/OtherViews';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import { transportCommands } from './transport-commands';
import { TransportBar } from './TransportBar';
import { useFrame } from './useFrame';
import { useRecording } from './useRecording';
import { useTransport } from './useTransport';
import { useZoom } from './useZoom';
import { withProgram } from './view-choice';

const NOTHING_RECORDED = { end: 1, grains: ['instruction'] } as const;

export const StepScreen = withLinkedDesigns(StepThrough);

function StepThrough(props: ScreenProps): ReactNode {
  const { images, values } = props;
  const programs = usePrograms(props);
  const { state, problems, update: updateLink } = useLinkedState(stepLink, values, images);
  const missing = isMissing(programs, state.origin);
  const recording = useRecording(state, missing);
  const { cursor } = recording;
  // The link may lag behind the cursor. A new position's anchor comes with its frame.
  const update: Update<StepState> = (change, history) => {
    const position = change.position ?? cursor?.position ?? state.position;
    const anchor =
      change.position === undefined && position === state.position ? state.anchor : undefined;
    updateLink({ position, anchor, ...change }, history);
  };
  const setGrain = (grain: Grain): void => {
    // Until the run is recorded, its grains are not known.
    if (cursor) update({ grain }, 'replace');
  };
  const setBreakpoints = (breakpoints: Breakpoints): void => update({ breakpoints }, 'replace');

  // A bare link opens on an example that is already playing.
  const [autoplay] = useState(
    () => values.size === 0 && !matchMedia('(prefers-reduced-motion: reduce)').matches,
  );
  const transport = useTransport({ ...state, cursor, autoplay, onGrainChange: setGrain });
  const opening = useFileOpening({
    knownChip: (name) => (name === state.origin.name ? state.mcu : undefined),
    onOpened({ origin }) {
      transport.pause();
      // The link may have been waiting for this very file, and then opens as it stands.
      if (sameOrigin(origin, state.origin)) return;
      update(withProgram(state, { ...programs, files: localFiles.get() }, origin));
    },
  });
  const byInstruction = transport.grain === 'instruction';
  const frame = useFrame(cursor, state, state.drawer || byInstruction, ({ position, anchor }) =>
    update({ position, anchor }, 'replace'),
  );
  const outline = cursor?.outline ?? NOTHING_RECORDED;
  const zoom = useZoom(outline.end, frame?.position ?? 0);

  const { commands, chooseView } = screenCommands(
    transportCommands(transport, zoom, outline, setGrain),
    { state, images, cursor, frame, grain: transport.grain, update },
  );
  useCommands(KEYS, commands, 'eager');

  const machine = state.drawer && frame?.machine;

  return (
    <div className="step-screen column">
      <h1 className="visually-hidden">Step through</h1>
      <ProblemList of={problems} />
      <DesignNotices of={state.origin} saysFaults={!cursor?.outline.problem} />
      <FileNotices opening={opening} />
      {cursor?.outline.problem && <Problem>{cursor.outline.problem}</Problem>}
      <Toolbar
        state={state}
        programs={programs}
        outline={cursor?.outline}
        onPickFile={opening.open}
        shownView={frame?.picture.view}
        update={update}
        onChooseView={chooseView}
      />
      {cursor?.outline.note && (
        <p className="muted small" data-testid="edits-note" data-presented>
          {cursor.outline.note}
        </p>
      )}
      <div className="step-body">
        {recording.error && <Problem onRetry={recording.restart}>{recording.error}</Problem>}
        {missing && <MissingFile origin={state.origin} />}
        {recording.status === 'running' && !frame && (
          <p className="card recording muted figure" role="status" data-presented>
            Running it once, to keep its history…{' '}
            {Boolean(recording.cycles) && `${formatCount(recording.cycles ?? 0)} cycles`}
          </p>
        )}
        {frame && (
          <StepView run={state} shows={frame.picture.view}>
            <section
              className="step-stage"
              aria-label="Stage"
              tabIndex={0}
              data-testid="stage"
              data-position={frame.position}
              data-view={frame.picture.view}
            >
              <ErrorBoundary key={frame.picture.view} what="This view">
                <PictureView
                  picture={frame.picture}
                  onSeek={transport.seek}
                  detail={state}
                  onDetailChange={(change) => update(change, 'replace')}
                  breakLines={state.breakpoints.algorithmLines}
                  onBreakLinesChange={(algorithmLines) =>
                    setBreakpoints({ ...state.breakpoints, algorithmLines })
                  }
                  images={images}
                  flips={state.flips}
                  onFlipsChange={
                    state.image && !state.inputs ? (flips) => update({ flips }) : undefined
                  }
                />
              </ErrorBoundary>
              {frame.picture.view === 'phases' && <OtherViews state={state} images={images} />}
            </section>
          </StepView>
        )}
        {cursor && machine && (
          <StepView run={state} shows="machine">
            <div className="step-drawer">
              <DebuggerDrawer
                cursor={cursor}
                data={machine}
                breakpoints={state.breakpoints}
                onBreakpointsChange={setBreakpoints}
                onSeek={transport.seek}
              />
            </div>
          </StepView>
        )}
      </div>
      {cursor && frame && (
        <section className="card dock" aria-label="Transport" data-presented>
          <Narration
            frame={frame}
            outline={cursor.outline}
            transport={transport}
            drawerOpen={state.drawer}
          />
          <TransportBar
            outline={cursor.outline}
            transport={transport}
            commands={commands}
            onGrainChange={setGrain}
          />
          <Timeline
            cursor={cursor}
            position={frame.position}
            zoom={zoom}
            clockMHz={state.clockMHz}
            onSeek={transport.seek}
          />
        </section>
      )}
    </div>
  );
}
