import { useCallback, type ReactNode } from 'react';
import type { Subject } from '../../core/run/subject';
import { DesignNotices } from '../designs/DesignNotices';
import { withLinkedDesigns } from '../designs/withLinkedDesigns';
import { useLinkedState } from '../links/useLinkedState';
import { ClockPicker } from '../parts/ClockPicker';
import { Problem, ProblemList } from '../parts/Problem';
import { showing, within } from '../parts/time-window';
import { Warnings } from '../parts/Warnings';
import { FileButton } from '../parts/FileButton';
import { FileNotices, MissingFile } from '../programs/FileControls';
import { localFiles, sameOrigin } from '../programs/local-files';
import {
  exampleOf,
  isMissing,
  subjectCaveats,
  subjectLabel,
  usePrograms,
  withOrigin,
} from '../programs/programs';
import { SubjectPicker } from '../programs/SubjectPicker';
import { useFileOpening } from '../programs/useFileOpening';
import type { ScreenProps } from '../shell/screen-props';
import { withBaseline, withSubject } from './changes';
import { Charts } from './Charts';
import { Checks } from './Checks';
import { Drawer } from './Drawer';
import { ExportMenu } from './ExportMenu';
import { FaultPanel } from './FaultPanel';
import { Headline } from './Headline';
import { inputControls } from './input-controls';
import { profileLink } from './profile-link';
import './profile.css';
import { endingCaveats } from '../present/caveats';
import { RunStatus } from './RunStatus';
import { SidePanels } from './SidePanels';
import { StackList } from './StackList';
import './summary.css';
import { TablesSection } from './TablesSection';
import { useRun } from './useRun';

export const ProfileScreen = withLinkedDesigns(Profile);

function Profile(props: ScreenProps): ReactNode {
  const programs = usePrograms(props);
  const { state, problems, update } = useLinkedState(profileLink, props.values, props.images);
  const { subject, baseline, limit, clockMHz, cursor, zoom } = state;
  const run = useRun(programs, subject, limit);
  const { profile, remote, pinned } = run;
  const end = profile?.cycles ?? 0;

  const awaits = (side: Subject | undefined, name: string): boolean =>
    side?.origin.name === name && isMissing(programs, side.origin);
  const opening = useFileOpening({
    knownChip: (name) => [subject, baseline].find((side) => side?.origin.name === name)?.mcu,
    sideOfDrop: (name) =>
      awaits(baseline, name) && !awaits(subject, name) ? 'baseline' : 'subject',
    onOpened({ origin }, side) {
      // The link was waiting for this very file, and now opens as it stands.
      if (sameOrigin(origin, (state[side] ?? subject).origin) && state[side]) return;
      const now = { ...programs, files: localFiles.get() };
      const opened = withOrigin(now, state[side] ?? subject, origin);
      update((side === 'baseline' ? withBaseline : withSubject)(now, state, opened));
    },
  });

  const moveCursor = useCallback(
    (cycle: number, history: 'push' | 'soon') =>
      update({ cursor: cycle, zoom: zoom && within(showing(zoom, cycle), end) }, history),
    [update, zoom, end],
  );
  const open = useCallback((cycle: number) => moveCursor(cycle, 'push'), [moveCursor]);
  const openFault = async (): Promise<void> =>
    open((await remote?.positionAfter(end, 'instruction', -1)) ?? end);

  return (
    <div className="profile-screen stack">
      <h1 className="visually-hidden">Profile</h1>
      <ProblemList of={problems} />
      <DesignNotices of={subject.origin} />
      {baseline && !sameOrigin(baseline.origin, subject.origin) && (
        <DesignNotices of={baseline.origin} />
      )}
      <div className="row subject-row">
        <SubjectPicker
          programs={programs}
          subject={subject}
          onChange={(changed, history) => update(withSubject(programs, state, changed), history)}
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
            source={pinned}
            title={subjectLabel(programs, subject)}
          />
        </div>
      </div>
      <FileNotices opening={opening} />
      {run.error && <Problem onRetry={run.restart}>{run.error}</Problem>}
      {run.status === 'idle' && <MissingFile origin={subject.origin} />}
      {(profile ?? (run.status !== 'idle' && run.status !== 'failed')) && (
        <section className="card row summary" aria-label="Summary" data-presented>
          {profile && <Headline profile={profile} clockMHz={clockMHz} />}
          <RunStatus
            run={run}
            limit={limit}
            onLimitChange={(changed) => update({ limit: changed, baselineLimit: undefined })}
          />
        </section>
      )}
      {run.status !== 'running' && (
        <Warnings of={profile?.warnings} views="charts flame stack sram" />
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
              caveats={[
                ...subjectCaveats(programs, subject),
                ...endingCaveats(profile, run.status === 'running'),
              ]}
              update={update}
              onOpen={open}
            />
            <SidePanels
              profile={profile}
              example={exampleOf(programs, subject.origin)}
              input={inputControls(programs, run, { state, update })}
              onOpen={open}
            />
          </>
        )}
      </div>
      {profile && <StackList profile={profile} />}
      <TablesSection
        programs={programs}
        run={run}
        state={state}
        update={update}
        onOpen={open}
        onPickBaseline={(file) => opening.open(file, 'baseline')}
      />
      {pinned && (
        <Checks
          key={JSON.stringify(subject)}
          running={run.status === 'running'}
          state={state}
          onOpen={open}
        />
      )}
      {remote && cursor !== undefined && (
        <Drawer
          remote={remote}
          state={state}
          cursor={Math.min(cursor, end)}
          update={update}
          onSeek={(cycle) => moveCursor(cycle, 'soon')}
        />
      )}
    </div>
  );
}
