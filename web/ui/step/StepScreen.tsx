import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { formatCount } from '../../core/format';
import type { Breakpoints } from '../../core/history/breakpoints';
import { readStepLink, stepLink, type ViewChoice } from '../../core/links/step-link';
import type { Grain } from '../../core/walk/walk';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Problem } from '../parts/Problem';
import { navigate } from '../shell/location';
import type { ScreenProps } from '../shell/screen-props';
import { useKeys, type Commands } from './commands';
import { PictureView } from './PictureView';
import './step.css';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import { transportCommands } from './transport-commands';
import { TransportBar } from './TransportBar';
import { useFrame } from './useFrame';
import { useRecording } from './useRecording';
import { useTransport } from './useTransport';
import { useZoom } from './useZoom';
import {
  neighbouringOperation,
  viewsOfThisRun,
  withOperation,
  withView,
  type StepChange,
} from './view-choice';

const MachineDrawer = lazy(async () => ({
  default: (await import('../drawer/MachineDrawer')).MachineDrawer,
}));

const MAC_VIEWS: readonly ViewChoice[] = ['limbs', 'triplemac', 'karatsuba'];
/** As in step.css. In a shorter window the drawer hides the stage, so choosing a view closes it. */
const ROOM_FOR_BOTH = '(height >= 1000px)';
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

  const nextMac = cursor?.outline.macStarts.find((start) => start > (frame?.position ?? 0));
  const chooseView = (view: ViewChoice): void => {
    const intoMac =
      MAC_VIEWS.includes(view) && frame?.macIndex === undefined && nextMac !== undefined;
    const drawer = state.drawer && matchMedia(ROOM_FOR_BOTH).matches;
    update({ drawer, ...(intoMac ? { position: nextMac } : {}), ...withView(state, view, images) });
  };
  const basic = transportCommands(transport, zoom, outline, setGrain);
  const stepOperation = (direction: 1 | -1, otherwise: () => void) => (): void => {
    const leaves = transport.grain === 'operation' && (direction > 0 || cursor?.position === 0);
    const op = leaves ? neighbouringOperation(state.op, direction) : undefined;
    if (op) update(withOperation(state, op));
    else otherwise();
  };
  const commands: Commands = {
    ...basic,
    forward: stepOperation(1, basic.forward),
    back: stepOperation(-1, basic.back),
    view: () => {
      const views = viewsOfThisRun(state);
      chooseView(
        views[(views.findIndex((view) => view === frame?.picture?.view) + 1) % views.length],
      );
    },
    machine: () => {
      if (state.op !== 'toy') update({ drawer: !state.drawer });
    },
  };
  useKeys(commands);

  const breakLines = state.breakpoints.algorithmLines;
  const toggleBreakLine = (line: number): void =>
    setBreakpoints({
      ...state.breakpoints,
      algorithmLines: breakLines.includes(line)
        ? breakLines.filter((other) => other !== line)
        : [...breakLines, line],
    });
  const stoppedBy = transport.reasonForStopAt(frame?.position);
  const machine = (state.drawer || frame?.picture === undefined) && frame?.machine;
  // Inside a MAC the view follows each instruction itself, and says more than the opcode does.
  const tellsInstruction = byInstruction && (state.drawer || frame?.macIndex === undefined);
  const betweenMacs =
    frame?.picture && frame.picture.view !== 'protocol' && frame.macIndex === undefined;

  return (
    <div className="step-screen">
      <h1 className="visually-hidden">Step through</h1>
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      {cursor?.outline.correct === false && (
        <Problem>
          This run's answer differs from the host build's. The image may be damaged.
        </Problem>
      )}
      <Toolbar
        state={state}
        images={images}
        shownView={frame?.picture?.view}
        update={update}
        onChooseView={chooseView}
      />
      <div className="step-body" data-drawer={Boolean(machine)}>
        {recording.error && <Problem onRetry={recording.restart}>{recording.error}</Problem>}
        {!recording.error && !frame && (
          <p className="card recording muted figure" role="status">
            Running it once, to keep its history…{' '}
            {recording.recordedCycles > 0 && `${formatCount(recording.recordedCycles)} cycles`}
          </p>
        )}
        {frame?.picture && (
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
          </section>
        )}
        {cursor && machine && (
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
        )}
      </div>
      {cursor && frame && (
        <section className="card dock" aria-label="Transport">
          <div className="narration">
            <p data-testid="sentence" aria-live={transport.playing ? 'off' : 'polite'}>
              {stoppedBy && <strong className="bad">{stoppedBy} </strong>}
              {tellsInstruction && frame.machine ? frame.machine.sentence : frame.sentence}
            </p>
            {betweenMacs && nextMac !== undefined && (
              <button className="button" onClick={() => transport.seek(nextMac)}>
                No MAC is running: go to the next
              </button>
            )}
          </div>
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
