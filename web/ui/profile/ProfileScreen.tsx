import { useCallback, useState, useSyncExternalStore, type ReactNode } from 'react';
import { readExamples, type ExampleEntry } from '../../core/catalogue';
import type { ProfileState, Subject } from '../../core/links/profile-link';
import { assetsAt } from '../../worker/assets';
import { ClockPicker } from '../parts/ClockPicker';
import { Problem } from '../parts/Problem';
import { useTask } from '../parts/useTask';
import type { ScreenProps } from '../shell/screen-props';
import { Charts } from './Charts';
import { Checks } from './Checks';
import { Drawer } from './Drawer';
import { ExampleNote } from './ExampleNote';
import { ExportMenu } from './ExportMenu';
import { FaultPanel } from './FaultPanel';
import { FileButton, FileNotices } from './FileControls';
import './files.css';
import { Headline } from './Headline';
import { localFiles, sameOrigin, watchLocalFiles } from './local-files';
import './profile.css';
import {
  exampleOf,
  fileOf,
  staticDataKnown,
  subjectCaveats,
  subjectLabel,
  withOrigin,
  type Programs,
} from './programs';
import { RunProblem } from './RunProblem';
import { RunStatus } from './RunStatus';
import { SidePanels } from './SidePanels';
import { SubjectPicker } from './SubjectPicker';
import './summary.css';
import { TablesSection } from './TablesSection';
import { showing, within } from './time-window';
import { useFileOpening } from './useFileOpening';
import { useProfileState } from './useProfileState';
import { useRun } from './useRun';

/** A moment means nothing in another run, nor a breakpoint in another program. */
function withSubject(state: ProfileState, subject: Subject): Partial<ProfileState> {
  const sameProgram = subject.origin.name === state.subject.origin.name;
  const none = { sourceLines: [], algorithmLines: [], bytes: [] };
  const breakpoints = sameProgram ? state.breakpoints : none;
  return { subject, breakpoints, cursor: undefined, zoom: undefined };
}

function Profiling({
  programs,
  values,
}: {
  readonly programs: Programs;
  readonly values: URLSearchParams;
}): ReactNode {
  const { state, problems, update } = useProfileState(values, programs.images);
  const { subject, baseline, limit, clockMHz, cursor, zoom } = state;
  const run = useRun(programs, subject, limit);
  const { profile, remote, source } = run;
  const end = profile?.cycles ?? 0;
  const example = exampleOf(programs, subject.origin);

  const awaits = (side: Subject | undefined, name: string): boolean =>
    side?.origin.kind === 'file' && side.origin.name === name && !fileOf(programs, side.origin);
  const opening = useFileOpening({
    knownChip: (name) => [subject, baseline].find((side) => side?.origin.name === name)?.mcu,
    sideOfDrop: (name) =>
      awaits(baseline, name) && !awaits(subject, name) ? 'baseline' : 'subject',
    onOpened({ origin, saved }, side) {
      // The link was waiting for this very file, and now opens as it stands.
      if (sameOrigin(origin, (state[side] ?? subject).origin) && state[side]) return;
      const opened = withOrigin(
        { ...programs, files: localFiles() },
        state[side] ?? subject,
        origin,
      );
      if (side === 'baseline') return update({ baseline: opened });
      const { stop, cycles = 0 } = saved?.profile ?? {};
      const enough = Math.max(limit, cycles + 1);
      update({ ...withSubject(state, opened), limit: stop === 'cycle-limit' ? cycles : enough });
    },
  });

  const moveCursor = useCallback(
    (cycle: number, history: 'push' | 'soon') =>
      update({ cursor: cycle, zoom: zoom && within(showing(zoom, cycle), end) }, history),
    [update, zoom, end],
  );
  const open = useCallback((cycle: number) => moveCursor(cycle, 'push'), [moveCursor]);
  const openFault = async (): Promise<void> => open((await remote?.neighbour(end, -1)) ?? end);

  return (
    <div className="profile-screen">
      <h1 className="visually-hidden">Profile</h1>
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <div className="row subject-row">
        <SubjectPicker
          programs={programs}
          subject={subject}
          source={source}
          onChange={(changed, history) => update(withSubject(state, changed), history)}
        />
        <ClockPicker clockMHz={clockMHz} onChange={(clock) => update({ clockMHz: clock })} />
        <div className="row push">
          <p className="muted privacy">
            Drop an ELF, HEX or saved run. <br />
            It never leaves this browser.
          </p>
          <FileButton label="Open a file…" onPick={(file) => opening.open(file, 'subject')} />
          <ExportMenu
            profile={run.status === 'running' ? undefined : profile}
            source={source}
            title={subjectLabel(programs, subject)}
          />
        </div>
      </div>
      <FileNotices opening={opening} />
      <RunProblem run={run} subject={subject} />
      {(profile ?? (run.status !== 'idle' && run.status !== 'failed')) && (
        <section className="card row summary" aria-label="Summary" data-presented>
          {profile && (
            <Headline
              profile={profile}
              clockMHz={clockMHz}
              knowsStaticData={staticDataKnown(programs, subject.origin)}
            />
          )}
          <RunStatus
            run={run}
            limit={limit}
            onLimitChange={(changed) => update({ limit: changed })}
          />
        </section>
      )}
      {profile?.fault && (
        <FaultPanel profile={profile} fault={profile.fault} onOpen={() => void openFault()} />
      )}
      <div className="overview" aria-busy={run.status === 'running'}>
        {profile && (
          <>
            <Charts
              profile={profile}
              remote={remote}
              state={state}
              caveats={subjectCaveats(programs, subject)}
              update={update}
              onOpen={open}
            />
            <SidePanels profile={profile} onOpen={open}>
              {example && <ExampleNote example={example} />}
            </SidePanels>
          </>
        )}
      </div>
      <TablesSection
        programs={programs}
        run={run}
        state={state}
        update={update}
        onOpen={open}
        onPickBaseline={(file) => opening.open(file, 'baseline')}
      />
      {source && (
        <Checks
          images={programs.images}
          source={source}
          running={run.status === 'running'}
          state={state}
          onOpen={open}
        />
      )}
      {remote && cursor !== undefined && (
        <Drawer
          images={programs.images}
          remote={remote}
          state={state}
          cursor={Math.min(cursor, end)}
          end={end}
          update={update}
          onSeek={(cycle) => moveCursor(cycle, 'soon')}
        />
      )}
    </div>
  );
}

export function ProfileScreen({ images, values }: ScreenProps): ReactNode {
  const files = useSyncExternalStore(watchLocalFiles, localFiles);
  const [examples, setExamples] = useState<readonly ExampleEntry[]>();
  const loading = useTask(
    useCallback(async () => setExamples(await readExamples(assetsAt(document.baseURI))), []),
  );
  if (loading.error) return <Problem onRetry={loading.restart}>{loading.error}</Problem>;
  return examples && <Profiling programs={{ images, examples, files }} values={values} />;
}
