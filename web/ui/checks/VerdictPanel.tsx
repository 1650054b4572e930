import { useEffect, useId, useMemo, useState, type ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { isKemOperation } from '../../core/run/kem/entry-points';
import { schemeNamed, SCHEMES } from '../../core/schemes/schemes';
import type { Subject } from '../../core/run/subject';
import type { Verdict } from '../../core/analysis/verdict/verdict';
import { describeFailures } from '../../core/analysis/verdict/wording';
import type { Review } from '../../core/analysis/leaks/ignore-file';
import { Checkbox } from '../parts/Checkbox';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { useJob } from '../parts/useJob';
import { Warnings } from '../parts/Warnings';
import { withFile } from '../programs/local-files';
import { useSurvey } from '../programs/useSurvey';
import './checks.css';
import { checking, CheckStatus, type Conclusion } from './CheckStatus';
import { EntryCard } from './EntryCard';
import { verdictInBrief } from './verdict-in-brief';

/** An ELF does not say which scheme its KEM functions compute. */
const SCHEME_NAMES = SCHEMES.map(({ name }) => name);

interface VerdictPanelProps {
  readonly subject: Subject;
  readonly reviews: readonly Review[] | undefined;
  readonly clockMHz: number;
}

function conclude({ passed, entries, staticRamBytes }: Verdict): Conclusion {
  if (!passed) return { tone: 'bad', headline: 'Failed', detail: describeFailures(entries) };
  const names = entries.map((entry) => entry.function).join(', ');
  const ram =
    staticRamBytes > 0
      ? ` The file also takes ${plural(staticRamBytes, 'byte')} of static RAM.`
      : '';
  const reviewed = entries.some(({ ignored }) => ignored.length > 0) ? ', as reviewed' : '';
  return {
    tone: 'good',
    headline: 'Passed',
    detail: `Right and constant time${reviewed}: ${names}.${ram}`,
  };
}

/** Shows nothing for a program that has none of the entry points. */
export function VerdictPanel({ subject, reviews, clockMHz }: VerdictPanelProps): ReactNode {
  const id = useId();
  const survey = useSurvey(subject).value;
  const [chosen, setChosen] = useState<string>();
  const [pressed, setPressed] = useState(false);
  const [strict, setStrict] = useState(false);
  // Someone's own file is why this panel exists, and they may correct its scheme. Ours wait to be asked.
  const guessed = subject.origin.kind === 'file' || survey?.schemeGuessed;
  const scheme = chosen ?? survey?.scheme;
  const operations = survey?.operations ?? [];
  const asked = operations.length > 0 && (guessed || pressed || subject.origin.kind === 'design');
  const judging = useMemo(
    () =>
      checking((job, options) =>
        job.run(
          'checks',
          'judge',
          [
            { ...withFile(subject), scheme: chosen ?? subject.scheme },
            { reviews, strict },
          ],
          options,
        ),
      ),
    [subject, chosen, reviews, strict],
  );
  const check = useJob(asked ? judging : undefined);
  const verdict = check.value?.result;
  const conclusion = verdict && conclude(verdict);
  const { tone = 'open', headline = check.status === 'running' ? 'Checking…' : 'None' } =
    conclusion ?? {};
  useEffect(() => {
    if (!asked) return;
    const show = (): void => document.getElementById(id)?.closest('section')?.scrollIntoView();
    verdictInBrief.set({ tone, headline, show });
    return () => verdictInBrief.set(undefined);
  }, [asked, tone, headline, id]);
  if (operations.length === 0) return null;

  const hasKem = operations.some(({ name }) => isKemOperation(name));
  return (
    <section className="card stack check-panel" aria-labelledby={id}>
      <div className="row">
        <h2 id={id}>Verdict</h2>
        <p className="muted">
          Checks the entry points of <span className="subject">{subject.origin.name}</span> against
          the <Term of="host">host build</Term>, and ranks them.
        </p>
        <div className="row push">
          {hasKem && guessed && (
            <Checkbox checked={strict} onChange={() => setStrict(!strict)}>
              Require wiping
            </Checkbox>
          )}
          {hasKem && guessed && (
            <Select
              label="Scheme of the file"
              options={SCHEME_NAMES}
              labelOf={(name) => schemeNamed(name).label}
              value={scheme}
              onChange={setChosen}
            />
          )}
          <button className="button" onClick={asked ? check.restart : () => setPressed(true)}>
            {asked ? 'Judge again' : 'Judge it'}
          </button>
        </div>
      </div>
      <CheckStatus
        check={check}
        conclusion={conclusion}
        idle="Drop an ELF with your own bears_mac, or any other entry point, and it is judged here."
      />
      <Warnings of={verdict?.warnings} />
      {verdict?.entries.map((entry) => (
        <EntryCard key={entry.op} entry={entry} scheme={verdict.scheme} clockMHz={clockMHz} />
      ))}
    </section>
  );
}
