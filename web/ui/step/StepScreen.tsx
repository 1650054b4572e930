import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { formatCount } from '../../core/format';
import type { Breakpoints } from '../../core/history/breakpoints';
import { readStepLink, stepLink } from '../../core/links/step-link';
import type { Grain } from '../../core/walk/walk';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { useCommands } from '../parts/keys';
import { Problem } from '../parts/Problem';
import { StrayDrop } from '../parts/StrayDrop';
import { navigate } from '../shell/location';
import type { ScreenProps } from '../shell/screen-props';
import { KEYS } from './commands';
import { Narration } from './Narration';
import { OtherViews } from './OtherViews';
import { PictureView } from './PictureView';
import { screenCommands } from './screen-commands';
import './step.css';
import { StepView } from './StepView';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import { transportCommands } from './transport-commands';
import { TransportBar } from './TransportBar';
import { useFrame } from './useFrame';
import { useRecording } from './useRecording';
import { useTransport } from './useTransport';
import { useZoom } from './useZoom';
import type { StepChange } from './view-choice';

const MachineDrawer = lazy(async () => ({
  default: (await import('../drawer/MachineDrawer')).MachineDrawer,
}));

const NOTHING_RECORDED = { end: 1, grains: ['instruction'] } as const;

export function StepScreen({ images, values }: ScreenProps): ReactNode {
  const { state, problems } = useMemo(() => readStepLink(values, images), [values, images]);
  const recording = useRecording(state, images);
  const { cursor } = recording;
  const update = (change: StepChange, history?: 'push' | 'replace'): void =>
    navigate(
      stepLink({ ...state, position: cursor?.position ?? state.position, ...change }),
      history,
    );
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
  const byInstruction = transport.grain === 'instruction';
  const frame = useFrame(cursor, state, state.drawer || byInstruction, (position) =>
    update({ position }, 'replace'),
  );
  const outline = cursor?.outline ?? NOTHING_RECORDED;
  const zoom = useZoom(outline.end, frame?.position ?? 0);

  const { commands, chooseView } = screenCommands(
    transportCommands(transport, zoom, outline, setGrain),
    { state, images, cursor, frame, grain: transport.grain, update },
  );
  useCommands(KEYS, commands, 'eager');

  const breakLines = state.breakpoints.algorithmLines;
  const toggleBreakLine = (line: number): void =>
    setBreakpoints({
      ...state.breakpoints,
      algorithmLines: breakLines.includes(line)
        ? breakLines.filter((other) => other !== line)
        : [...breakLines, line],
    });
  const machine = state.drawer && frame?.machine;

  return (
    <div className="step-screen">
      <h1 className="visually-hidden">Step through</h1>
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <StrayDrop />
      {cursor?.outline.correct === false && (
        <Problem>
          This run's answer differs from the host build's. The image may be damaged.
        </Problem>
      )}
      <Toolbar
        state={state}
        images={images}
        shownView={frame?.picture.view}
        update={update}
        onChooseView={chooseView}
      />
      <div className="step-body">
        {recording.error && <Problem onRetry={recording.restart}>{recording.error}</Problem>}
        {!recording.error && !frame && (
          <p className="card recording muted figure" role="status" data-presented>
            Running it once, to keep its history…{' '}
            {recording.recordedCycles > 0 && `${formatCount(recording.recordedCycles)} cycles`}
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
                  breakLines={breakLines}
                  onToggleBreakLine={toggleBreakLine}
                />
              </ErrorBoundary>
              {frame.picture.view === 'phases' && <OtherViews state={state} images={images} />}
            </section>
          </StepView>
        )}
        {cursor && machine && (
          <StepView run={state} shows="machine">
            <div className="step-drawer">
              <ErrorBoundary what="The machine drawer">
                <Suspense>
                  <MachineDrawer
                    data={machine}
                    onSeek={transport.seek}
                    breakpoints={state.breakpoints}
                    onBreakpointsChange={setBreakpoints}
                    findLastWrite={(address) => cursor.lastWrite(address)}
                  />
                </Suspense>
              </ErrorBoundary>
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
