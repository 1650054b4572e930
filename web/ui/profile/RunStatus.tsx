import type { ReactNode } from 'react';
import { MARKS } from '../checks/CheckStatus';
import { verdictInBrief } from '../checks/verdict-in-brief';
import { Field, numeric } from '../parts/Field';
import { Term } from '../parts/Hint';
import { useStore } from '../parts/store';
import { CYCLE_LIMIT } from './profile-link';
import type { ProfiledRun } from './useRun';

/** None has a tick, since a program with wrong answers halts too. */
const STOPS = {
  returned: 'Returned',
  halted: 'Halted',
  'cycle-limit': 'At the limit',
  fault: '⚠ Faulted',
} as const;

const RAISE_FACTOR = 2;

interface RunStatusProps {
  readonly run: ProfiledRun;
  readonly limit: number;
  readonly onLimitChange: (limit: number) => void;
}

export function RunStatus({ run, limit, onLimitChange }: RunStatusProps): ReactNode {
  const { status, profile, expectedCycles } = run;
  const stop = status === 'done' ? profile?.stop : undefined;
  const verdict = useStore(verdictInBrief);
  const raised = Math.min(CYCLE_LIMIT.max, RAISE_FACTOR * limit);
  const [label, act] =
    status === 'running'
      ? ['Cancel', run.cancel]
      : status === 'cancelled'
        ? ['Go on', run.resume]
        : stop === 'cycle-limit'
          ? ['Raise it', () => onLimitChange(raised)]
          : [];
  return (
    <div className="run-status row push not-presented">
      <div>
        <strong className={stop === 'fault' ? 'bad' : undefined} role="status" data-testid="status">
          {status === 'running' && 'Running…'}
          {status === 'cancelled' && 'Cancelled'}
          {stop && STOPS[stop]}
        </strong>
        {status === 'running' && (
          <progress
            aria-label="Progress"
            value={run.cycles}
            max={Math.min(limit, expectedCycles ?? limit)}
          />
        )}
      </div>
      {verdict && (
        <button className={`link strong ${verdict.tone}`} onClick={verdict.show}>
          {verdict.tone !== 'open' && <span aria-hidden="true">{MARKS[verdict.tone]} </span>}
          Verdict: {verdict.headline}
        </button>
      )}
      {label && (
        <button className={stop ? 'button primary' : 'button'} onClick={act}>
          {label}
        </button>
      )}
      <div className="row">
        <Field
          name="Limit"
          label={
            <Term means="A run stops after this many cycles and keeps its profile. Raise the limit and it goes on from there.">
              Limit
            </Term>
          }
          className="figure"
          value={limit}
          {...numeric({ ...CYCLE_LIMIT, unit: 'cycles' })}
          onChange={onLimitChange}
        />
      </div>
    </div>
  );
}
