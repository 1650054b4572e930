import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react';
import { formatChipTime, formatCount } from '../../core/format';
import type { ProfileState } from '../../core/links/profile-link';
import { momentLink, STEP_OPERATIONS } from '../../core/links/step-link';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import type { RemoteProfiler } from '../../worker/profiler-remote';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { useCommands } from '../parts/keys';
import { KEYS } from '../step/commands';
import './drawer-sheet.css';
import { useMachine } from './useMachine';
import type { Update } from './useProfileState';

const MachineDrawer = lazy(async () => ({
  default: (await import('../drawer/MachineDrawer')).MachineDrawer,
}));

const DRAWER_KEYS = {
  reverse: KEYS.reverse,
  back: KEYS.back,
  forward: KEYS.forward,
  continue: KEYS.continue,
  close: { keys: ['Escape'], shown: 'Esc', label: 'Close' },
};

interface DrawerProps {
  readonly images: readonly ImageEntry[];
  readonly remote: RemoteProfiler;
  readonly state: ProfileState;
  readonly cursor: number;
  readonly end: number;
  readonly update: Update;
  readonly onSeek: (cycle: number) => void;
}

/** Undefined for what Step through does not run. */
function stepThroughLink({ images, state }: DrawerProps, cycle: number): string | undefined {
  const { origin, seed } = state.subject;
  const op = STEP_OPERATIONS.find((candidate) => candidate === state.subject.op);
  if (!op) return undefined;
  const image = imageNamed(images, origin.name);
  return momentLink(
    { image, seed, pasted: {}, flips: { pk: [], ct: [] } },
    op,
    cycle,
    state.clockMHz,
  );
}

/** The machine at the cursor, in a sheet along the bottom of the window. */
export function Drawer(props: DrawerProps): ReactNode {
  const { remote, state, cursor, end, update, onSeek } = props;
  const machine = useMachine(remote, cursor, end, state.breakpoints, onSeek);
  const { data } = machine;
  const cycle = data?.cycle ?? cursor;
  const link = stepThroughLink(props, cycle);

  const sheet = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    sheet.current?.focus({ preventScroll: true });
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);

  const commands = {
    reverse: () => machine.runToBreak(-1),
    back: () => machine.step(-1),
    forward: () => machine.step(1),
    continue: () => machine.runToBreak(1),
    close: () => update({ cursor: undefined }),
  };
  useCommands(DRAWER_KEYS, commands);

  return (
    <section
      ref={sheet}
      className="profile-drawer"
      aria-label="Machine drawer"
      data-presented
      tabIndex={-1}
    >
      <div className="drawer-bar">
        <p className="figure moment">
          <span>
            cycle <strong data-testid="position">{formatCount(cycle)}</strong>
          </span>
          <span className="muted small">
            {formatChipTime(cycle, state.clockMHz)}
            {link && ' · '}
            {link && <a href={link}>Step through</a>}
          </span>
        </p>
        <p className="sentence" aria-live="polite" data-testid="sentence">
          {machine.searching && <strong>Looking for a breakpoint… </strong>}
          {machine.note && <strong>{machine.note} </strong>}
          {data?.sentence}
        </p>
        <div className="row">
          {(Object.keys(commands) as (keyof typeof commands)[]).map((name) => (
            <button key={name} className="button" onClick={commands[name]}>
              {DRAWER_KEYS[name].label} <kbd aria-hidden="true">{DRAWER_KEYS[name].shown}</kbd>
            </button>
          ))}
        </div>
      </div>
      <div className="drawer-body">
        <ErrorBoundary what="The machine drawer">
          <Suspense fallback={<p className="muted">Loading the machine…</p>}>
            {data && (
              <MachineDrawer
                data={data}
                onSeek={onSeek}
                breakpoints={state.breakpoints}
                onBreakpointsChange={(breakpoints) => update({ breakpoints }, 'replace')}
                findLastWrite={(address, signal) => remote.lastWrite(address, data.cycle, signal)}
              />
            )}
          </Suspense>
        </ErrorBoundary>
      </div>
    </section>
  );
}
