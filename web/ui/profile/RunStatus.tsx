import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { messageOf } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { CYCLE_LIMIT, parseLimit } from './profile-link';
import type { ProfiledRun } from './useRun';

const STOPS = {
  returned: '✓ Returned',
  halted: '✓ Halted',
  'cycle-limit': 'At the limit',
  fault: '⚠ Faulted',
} as const;

const RAISE_FACTOR = 2;

interface RunStatusProps {
  readonly run: ProfiledRun;
  readonly limit: number;
  readonly onLimitChange: (limit: number) => void;
}

function LimitField({ limit, onLimitChange }: Omit<RunStatusProps, 'run'>): ReactNode {
  const id = useId();
  const [text, setText] = useState(formatCount(limit));
  const [error, setError] = useState<string>();
  // Not on each key: a half-typed limit is a lower one, which would start the run again.
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    try {
      onLimitChange(parseLimit(text));
      setError(undefined);
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  return (
    <form className="row" onSubmit={apply}>
      <label htmlFor={id}>
        <Term means="A run stops after this many cycles and keeps its profile. Raise the limit and it goes on from there.">
          Limit
        </Term>
      </label>
      <input
        id={id}
        className="figure"
        type="text"
        inputMode="numeric"
        value={text}
        aria-invalid={error !== undefined}
        onChange={(event) => setText(event.target.value)}
        onBlur={apply}
      />
      <FieldError error={error} />
    </form>
  );
}

export function RunStatus({ run, limit, onLimitChange }: RunStatusProps): ReactNode {
  const { status, profile, expectedCycles } = run;
  const stop = status === 'done' ? profile?.stop : undefined;
  const tone = stop === 'fault' ? 'bad' : stop && stop !== 'cycle-limit' ? 'good' : undefined;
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
        <strong className={tone} role="status" data-testid="status">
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
      {label && (
        <button className={stop ? 'button primary' : 'button'} onClick={act}>
          {label}
        </button>
      )}
      <LimitField key={limit} limit={limit} onLimitChange={onLimitChange} />
    </div>
  );
}
