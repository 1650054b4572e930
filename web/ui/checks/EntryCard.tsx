import type { ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { isLeak } from '../../core/analysis/leaks/findings';
import type { EntryVerdict, CheckOutcome } from '../../core/analysis/verdict/verdict';
import {
  describeWideOperands,
  REQUIREMENTS,
  WAIVED_NOTE,
} from '../../core/analysis/verdict/wording';
import { CopyButton } from '../parts/CopyButton';
import { FindingsTable } from './FindingsTable';
import { RankingTable } from './RankingTable';

interface EntryCardProps {
  readonly entry: EntryVerdict;
  readonly scheme: string;
  readonly clockMHz: number;
}

const STATUS = {
  passed: { mark: '✓', word: 'Passed', tone: 'good' },
  failed: { mark: '✗', word: 'Failed', tone: 'bad' },
  unknown: { mark: '?', word: 'Not known', tone: 'muted' },
  waived: { mark: '○', word: 'Not met, and not required', tone: 'muted' },
} as const;

function OutcomeItem({
  outcome,
  options,
}: {
  readonly outcome: CheckOutcome;
  readonly options: string;
}): ReactNode {
  const { mark, word, tone } = STATUS[outcome.status];
  const failing = outcome.case;
  const inputs = Object.entries(failing?.inputs ?? {}).map(([name, hex]) => `--${name} ${hex}`);
  return (
    <li>
      <strong className={tone} role="img" aria-label={word}>
        {mark}
      </strong>
      <div>
        <p>{REQUIREMENTS[outcome.requirement]}</p>
        {failing && <p className="bad">When {failing.name}:</p>}
        {outcome.problems.map((problem) => (
          <p key={problem} className={outcome.status === 'waived' ? undefined : 'bad'}>
            {problem}
          </p>
        ))}
        {outcome.status === 'waived' && <p className="muted">{WAIVED_NOTE}</p>}
        {failing && (
          <CopyButton
            label="Copy this case"
            what="as options for threebears run"
            text={() => [options, ...inputs].join(' ')}
          />
        )}
      </div>
    </li>
  );
}

export function EntryCard({ entry, scheme, clockMHz }: EntryCardProps): ReactNode {
  const wide = describeWideOperands(entry);
  return (
    <article className="entry" aria-label={entry.function}>
      <div className="stack">
        <h3>
          <code>{entry.function}</code>{' '}
          <span className="muted small figure">{plural(entry.cases, 'case')} run</span>
        </h3>
        <ul className="bare outcomes">
          {entry.checks.map((outcome) => (
            <OutcomeItem
              key={outcome.requirement}
              outcome={outcome}
              options={`--scheme ${scheme} --op ${entry.op}`}
            />
          ))}
        </ul>
        {wide && <p className="muted small">{wide}</p>}
      </div>
      {entry.ranking.length > 0 ? (
        <RankingTable ranking={entry.ranking} clockMHz={clockMHz} />
      ) : (
        <p className="muted">It is ranked once its answers are right.</p>
      )}
      <FindingsTable findings={entry.findings.filter(isLeak)} ignored={entry.ignored} />
    </article>
  );
}
