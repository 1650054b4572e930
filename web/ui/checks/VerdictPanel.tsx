import { useId, useMemo, useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { plural } from '../../core/format';
import type { Verdict } from '../../core/verdict/verdict';
import { describeFailures } from '../../core/verdict/wording';
import type { CheckSource } from '../../worker/checker';
import { Term } from '../parts/Hint';
import { CheckStatus, type Conclusion } from './CheckStatus';
import { EntryCard } from './EntryCard';
import { SchemePicker } from './SchemePicker';
import { useCheck, type Check } from './useCheck';
import { useSource, useSurvey } from './useSource';
import './checks.css';

interface VerdictPanelProps {
  readonly source: CheckSource;
  /** Whether the source's scheme is only a guess, which the user may then correct. */
  readonly guessed?: boolean;
  readonly images: readonly ImageEntry[];
  readonly clockMHz?: number;
}

function conclude({ passed, entries, staticRamBytes }: Verdict): Conclusion {
  if (!passed) return { tone: 'bad', headline: 'Failed', detail: describeFailures(entries) };
  const names = entries.map((entry) => entry.function).join(', ');
  const ram =
    staticRamBytes > 0
      ? ` The file also takes ${plural(staticRamBytes, 'byte')} of static RAM.`
      : '';
  return { tone: 'good', headline: 'Passed', detail: `Right and constant time: ${names}.${ram}` };
}

/** Shows nothing for a program that has none of the entry points. */
export function VerdictPanel({
  source: given,
  guessed = given.scheme === undefined,
  images,
  clockMHz,
}: VerdictPanelProps): ReactNode {
  const id = useId();
  const { name, bytes, mcu, seed } = given;
  const [chosen, setChosen] = useState<string>();
  const scheme = (guessed ? chosen : undefined) ?? given.scheme;
  const source = useSource({ name, bytes, mcu, seed, scheme });
  const judged =
    useSurvey(useSource({ name, bytes, mcu, scheme: given.scheme })).result?.judged ?? [];
  const [askedFor, setAskedFor] = useState<CheckSource>();
  // Someone's own file is why this panel exists. Ours, whose scheme is known, wait to be asked.
  const asked = judged.length > 0 && (guessed || askedFor === source);
  const check = useCheck(
    useMemo<Check<Verdict> | undefined>(
      () =>
        asked
          ? async (checker, show) => {
              await checker.load(source);
              return checker.judge(images, show);
            }
          : undefined,
      [asked, source, images],
    ),
  );
  if (judged.length === 0) return null;

  const verdict = check.result;
  const hasKem = judged.some((symbol) => symbol.startsWith('crypto_kem_'));
  return (
    <section className="card stack check-panel" aria-labelledby={id}>
      <div className="row">
        <h2 id={id}>Verdict</h2>
        <p className="muted">
          Checks the entry points of <span className="subject">{name}</span> against the{' '}
          <Term of="host">host build</Term>, and ranks them.
        </p>
        <div className="row push">
          {hasKem && guessed && <SchemePicker value={scheme} onChange={setChosen} />}
          <button className="button" onClick={asked ? check.restart : () => setAskedFor(source)}>
            {asked ? 'Judge again' : 'Judge it'}
          </button>
        </div>
      </div>
      <CheckStatus
        check={check}
        conclusion={verdict && conclude(verdict)}
        idle="Drop an ELF with your own bears_mac, or any other entry point, and it is judged here."
      />
      {verdict?.entries.map((entry) => (
        <EntryCard key={entry.op} entry={entry} scheme={verdict.scheme} clockMHz={clockMHz} />
      ))}
    </section>
  );
}
