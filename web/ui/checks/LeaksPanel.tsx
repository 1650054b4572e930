import { useId, useMemo, useState, type ReactNode } from 'react';
import type { CheckSource } from '../../worker/checker';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { useTask } from '../parts/useTask';
import { loadExample } from './example';
import { LeakCheck } from './LeakCheck';
import { useSeen } from '../parts/useSeen';
import { useSource, useSurvey } from './useSource';
import './checks.css';

interface LeaksPanelProps {
  readonly source: CheckSource;
  /** Offered only for findings in the call that `source` names, whose cycles are the same. */
  readonly onOpenCycle?: (cycle: number) => void;
}

export function LeaksPanel({ source: given, onOpenCycle }: LeaksPanelProps): ReactNode {
  const id = useId();
  const [seen, seenRef] = useSeen();
  const own = useSource(given);
  // Kept as the source that the example stands in for, so that a new one ends the detour.
  const [leftFrom, setLeftFrom] = useState<CheckSource>();
  const [example, setExample] = useState<CheckSource>();
  const wantsExample = leftFrom === own;
  const loading = useTask(
    useMemo(
      () => (wantsExample ? async () => setExample(await loadExample()) : undefined),
      [wantsExample],
    ),
  );
  const source = wantsExample && example ? example : own;
  const survey = useSurvey(source);
  const failed = [loading, survey].find(({ error }) => error);

  return (
    <section className="card stack check-panel" aria-labelledby={id} ref={seenRef}>
      <div className="row">
        <h2 id={id}>Constant time</h2>
        <p className="muted">
          Follows every secret bit through <span className="subject">{source.name}</span>, and finds
          each{' '}
          <Term means="An instruction that chooses what runs next. If a secret steers one, the time taken can reveal that secret.">
            branch, skip or jump
          </Term>{' '}
          that one steers.
        </p>
        <button className="button push" onClick={() => setLeftFrom(wantsExample ? undefined : own)}>
          {wantsExample ? 'Leave the example' : 'Show a leaky example'}
        </button>
      </div>
      {failed && <Problem onRetry={failed.restart}>{failed.error}</Problem>}
      {survey.result && (
        <LeakCheck
          source={source}
          survey={survey.result}
          seen={seen}
          onOpenCycle={source === own ? onOpenCycle : undefined}
        />
      )}
      <p className="muted small">
        <strong>Not covered:</strong> power and radiation, which reveal data even in constant time,
        and paths not taken, which other public inputs may reach.
      </p>
    </section>
  );
}
