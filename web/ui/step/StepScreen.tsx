import { useState, type ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import type { Grain } from '../../core/run/walk/walk';
import { DesignNotices } from '../designs/DesignNotices';
import { withLinkedDesigns } from '../designs/withLinkedDesigns';
import { DebuggerDrawer } from '../drawer/DebuggerDrawer';
import { useLinkedState, type Update } from '../links/useLinkedState';
import { useCommands } from '../parts/keys';
import { Problem, ProblemList } from '../parts/Problem';
import { prefersStillness } from '../parts/motion';
import { useEnds } from '../present/ends';
import { FileNotices, MissingFile } from '../programs/FileControls';
import { localFiles, sameOrigin } from '../programs/local-files';
import { isMissing, usePrograms } from '../programs/programs';
import { useFileOpening } from '../programs/useFileOpening';
import type { ScreenProps } from '../shell/screen-props';
import { KEYS } from './commands';
import { Narration } from './Narration';
import { RunNotes } from './RunNotes';
import { screenCommands } from './screen-commands';
import { Stage } from './Stage';
import { stepLink, type StepState } from './step-link';
import './step.css';
import { StepView } from './StepView';
import { OtherViews } from './threebears/OtherViews';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import { transportCommands } from './transport-commands';
import { TransportBar } from './TransportBar';
import { useFrame } from './useFrame';
import { useMoreControls } from './useMoreControls';
import { useRecording } from './useRecording';
import { useTransport } from './useTransport';
import { useZoom } from './useZoom';
import { breakpointsWait, followedRun, neighbouringOperation, withProgram } from './view-choice';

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
  const followed = followedRun(state, images);
  const { breakpoints } = followed;
  const waiting = breakpointsWait(state, followed);
  const setBreakpoints = (changed: Breakpoints): void =>
    update(
      { origin: followed.origin, image: followed.image, breakpoints: changed },
      waiting ? 'push' : 'replace',
    );
  const { more, toggleMore } = useMoreControls(state);

  // A bare link opens on an example that is already playing.
  const [autoplay] = useState(() => values.size === 0 && !prefersStillness());
  const transport = useTransport({ ...followed, cursor, autoplay, onGrainChange: setGrain });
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
    { state, images, cursor, frame, transport, update },
  );
  useCommands(KEYS, commands, 'eager');
  const leadsOn = (direction: 1 | -1): boolean =>
    transport.grain === 'operation' && neighbouringOperation(state.op, direction) !== undefined;
  useEnds({
    first: frame?.position === 0 && !leadsOn(-1),
    last: frame?.position === outline.end && !leadsOn(1),
  });

  const machine = state.drawer && frame?.machine;

  return (
    <div className="step-screen column" data-more={more}>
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
        more={more}
        update={update}
        onChooseView={chooseView}
      />
      {cursor && <RunNotes state={state} update={update} outline={cursor.outline} />}
      {waiting && (
        <p className="muted small" data-testid="waiting-note">
          Steps follow {followed.image?.label} here, so your breakpoints in {state.image?.label}{' '}
          wait until you go back to it. Setting one here replaces them.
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
          <StepView run={state} outline={cursor?.outline} shows={frame.picture.view}>
            <Stage
              frame={frame}
              images={images}
              onSeek={transport.seek}
              detail={state}
              onDetailChange={(change) => update(change, 'replace')}
              breakLines={breakpoints.algorithmLines}
              onBreakLinesChange={(algorithmLines) =>
                setBreakpoints({ ...breakpoints, algorithmLines })
              }
              flips={state.flips}
              onFlipsChange={
                state.image && !state.inputs ? (flips) => update({ flips }) : undefined
              }
            >
              {frame.picture.view === 'phases' && (
                <OtherViews
                  state={{ ...state, position: frame.position, anchor: frame.anchor }}
                  images={images}
                />
              )}
            </Stage>
          </StepView>
        )}
        {cursor && machine && (
          <StepView run={followed} outline={cursor.outline} shows="machine">
            <div className="step-drawer">
              <DebuggerDrawer
                cursor={cursor}
                data={machine}
                breakpoints={breakpoints}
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
            more={more}
            onToggleMore={toggleMore}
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
