import type { ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import type { Profile } from '../../core/analysis/profile/types';
import type { Subject } from '../../core/run/subject';
import type { Editable } from '../links/useLinkedState';
import { Problem } from '../parts/Problem';
import { FileButton, MissingFile } from '../programs/FileControls';
import {
  fileOf,
  isMissing,
  staticDataKnown,
  subjectLabel,
  type Programs,
} from '../programs/programs';
import { SubjectPicker } from '../programs/SubjectPicker';
import { Differences } from './Differences';
import type { ProfileState } from './profile-link';
import { useRun, type ProfiledRun } from './useRun';

const UNFINISHED: Partial<Record<Profile['stop'], string>> = {
  'cycle-limit': 'was stopped before its end',
  fault: 'ended in a fault',
};

export interface ComparePanelProps extends Editable<ProfileState> {
  readonly programs: Programs;
  /** The screen's own run. */
  readonly run: ProfiledRun;
  readonly onPickBaseline: (file: File) => void;
}

export function ComparePanel(props: ComparePanelProps & { readonly baseline: Subject }): ReactNode {
  const { programs, state, baseline, update, onPickBaseline } = props;
  const profile = props.run.status === 'running' ? undefined : props.run.profile;
  const saved = fileOf(programs, baseline.origin)?.saved?.profile;
  const run = useRun(programs, saved ? undefined : baseline, state.limit);
  const other = saved ?? (run.status === 'done' ? run.profile : undefined);
  const swap = (): void =>
    update({ subject: baseline, baseline: state.subject, cursor: undefined, zoom: undefined });
  const caveat = (who: string, { stop }: Profile): string =>
    UNFINISHED[stop] ? ` ${who} ${UNFINISHED[stop]}.` : '';
  return (
    <div className="stack">
      <div className="row subject-row" role="group" aria-label="Baseline">
        <strong>Baseline</strong>
        <SubjectPicker
          prefix="Baseline "
          programs={programs}
          subject={baseline}
          onChange={(changed, history) => update({ baseline: changed }, history)}
        />
        <FileButton label="Compare with a file…" onPick={onPickBaseline} />
        <button className="button push" onClick={swap}>
          Swap the runs
        </button>
      </div>
      {run.error && <Problem onRetry={run.restart}>{run.error}</Problem>}
      {isMissing(programs, baseline.origin) && <MissingFile origin={baseline.origin} />}
      {run.status === 'running' && (
        <p className="row muted figure">
          Running the baseline… {formatCount(run.cycles)} cycles
          <button className="link" onClick={run.cancel}>
            Cancel the baseline
          </button>
        </p>
      )}
      {run.status === 'cancelled' && (
        <p className="row muted">
          The baseline was cancelled.
          <button className="link" onClick={run.resume}>
            Go on with it
          </button>
        </p>
      )}
      {other && profile && (
        <>
          <p>
            From <strong>{subjectLabel(programs, baseline)}</strong> to this run,{' '}
            <strong>{subjectLabel(programs, state.subject)}</strong>.{caveat('The baseline', other)}
            {caveat('This run', profile)}
          </p>
          <Differences
            baseline={other}
            profile={profile}
            clockMHz={state.clockMHz}
            knowsStaticData={[baseline, state.subject].every(({ origin }) =>
              staticDataKnown(programs, origin),
            )}
          />
        </>
      )}
    </div>
  );
}
