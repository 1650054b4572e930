import { useRef, useState, type ReactNode } from 'react';
import { worstOf, type Status } from '../../core/analysis/workbench/check';
import type { Scope } from '../../core/analysis/workbench/costs';
import { formatBytes, formatCount } from '../../core/base/format';
import type { Blueprint } from '../../core/run/blueprint';
import type { Report } from '../../worker/examine';
import { DiffView } from '../editor/DiffView';
import type { TryFigures, Try } from '../editor/drafts/useDrafts';
import { Mark } from './Checks';
import { SCOPE_LABELS } from './CostsCard';
import { textIn } from './useDesign';

const FIRST_SHOWN = 6;
const STATUSES: readonly Status[] = ['passed', 'failed', 'unknown'];

/** What is stored with a try, so these names stay. Undefined for a text that does not build. */
export function figuresOf({ checks, kernels, after }: Report): TryFigures | undefined {
  if (checks[0].id === 'build') return undefined;
  const status = worstOf(checks.map((check) => check.status));
  const headline =
    status === 'passed' ? 'Passed' : checks.find((it) => it.status === status)?.headline;
  const kernel = kernels.at(0);
  const { cycles, stackBytes, codeBytes } = after.exchange ?? {};
  const kernelCycles = kernel && after[kernel]?.cycles;
  const all = { status, headline, kernel, kernelCycles, cycles, stackBytes, flashBytes: codeBytes };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) =>
      (value ?? null) === null ? [] : [[name, value]],
    ),
  ) as TryFigures;
}

function describeFigures(figures: TryFigures): string {
  const { kernel, kernelCycles, cycles, stackBytes, flashBytes } = figures;
  const parts = [
    [kernelCycles, (n: number) => `${SCOPE_LABELS[kernel as Scope].slice(4)} ${formatCount(n)}`],
    [cycles, (n: number) => `exchange ${formatCount(n)}`],
    [stackBytes, (n: number) => `stack ${formatBytes(n)}`],
    [flashBytes, (n: number) => `flash ${formatBytes(n)}`],
  ] as const;
  return parts.flatMap(([n, say]) => (typeof n === 'number' ? say(n) : [])).join(' · ');
}

interface DifferencesProps {
  readonly earlier: Blueprint;
  readonly now: Blueprint;
  readonly shipped: ReadonlyMap<string, string>;
}

function describeChoices({ base, choices }: Blueprint): string {
  return [base, ...Object.entries(choices).map((choice) => choice.join(' '))].join(', ');
}

function Differences({ earlier, now, shipped }: DifferencesProps): ReactNode {
  const [from, to] = [earlier, now].map(describeChoices);
  const files = Object.keys({ ...earlier.sources, ...now.sources }).flatMap((path) => {
    const [before, after] = [earlier, now].map(({ sources }) => textIn(sources, shipped, path));
    return before === after ? [] : { path, before, after };
  });
  return (
    <>
      {from !== to && (
        <p>
          It was built as <code>{from}</code>, and is now <code>{to}</code>.
        </p>
      )}
      {files.map((file) => (
        <div key={file.path}>
          <h3 className="mono">{file.path}</h3>
          <DiffView {...file} label={`Changes in ${file.path}`} />
        </div>
      ))}
      {files.length === 0 && <p className="muted">The sources are the same.</p>}
    </>
  );
}

interface TriesProps extends Omit<DifferencesProps, 'earlier'> {
  readonly tries: readonly Try<Blueprint>[];
  readonly onBringBack: (blueprint: Blueprint) => void;
}

/** Each state of the draft that was judged to the end. */
export function Tries({ tries, now, shipped, onBringBack }: TriesProps): ReactNode {
  const [all, setAll] = useState(false);
  const [compared, setCompared] = useState<{ title: string; value: Blueprint }>();
  const dialog = useRef<HTMLDialogElement>(null);
  const compare = (title: string, value: Blueprint): void => {
    setCompared({ title, value });
    dialog.current?.showModal();
  };
  const text = JSON.stringify(now);
  const item = ({ id, at, value, figures }: Try<Blueprint>): ReactNode => {
    const time = new Date(at).toLocaleTimeString('en-GB');
    return (
      <li key={id}>
        <div className="row">
          <Mark of={STATUSES.find((status) => status === figures.status) ?? 'unknown'} />
          <span className="figure muted">{time}</span>
          <span>{figures.headline}</span>
          {JSON.stringify(value) === text ? (
            <strong className="push">Now</strong>
          ) : (
            <span className="row push">
              <button className="button" onClick={() => compare(`the try of ${time}`, value)}>
                Compare
              </button>
              <button className="button" onClick={() => onBringBack(value)}>
                Bring back
              </button>
            </span>
          )}
        </div>
        <p className="figure muted">{describeFigures(figures)}</p>
      </li>
    );
  };
  return (
    <div className="card stack bench-tries">
      <div className="spread">
        <h2>Tries</h2>
        {Object.keys(now.sources).length > 0 && (
          <button
            className="button small"
            onClick={() => compare('the shipped sources', { ...now, sources: {} })}
          >
            Show all edits
          </button>
        )}
      </div>
      {tries.length === 0 ? (
        <p className="muted small">Each change that you make is listed here, with its figures.</p>
      ) : (
        <ol className="bare small">{tries.slice(0, all ? Infinity : FIRST_SHOWN).map(item)}</ol>
      )}
      {!all && tries.length > FIRST_SHOWN && (
        <button className="button small" onClick={() => setAll(true)}>
          Show all {formatCount(tries.length)}
        </button>
      )}
      <dialog
        ref={dialog}
        className="card bench-diff"
        aria-label="Differences"
        onClose={() => setCompared(undefined)}
      >
        <div className="stack">
          <div className="spread">
            <h2>From {compared?.title} to now</h2>
            <button className="button" onClick={() => dialog.current?.close()}>
              Close
            </button>
          </div>
          {compared && <Differences earlier={compared.value} now={now} shipped={shipped} />}
        </div>
      </dialog>
    </div>
  );
}
