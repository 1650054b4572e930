/** The small panels beside the equations and the sponge. */
import { Fragment, type ReactNode } from 'react';
import { plural } from '../../../core/base/format';
import type { Chapter, ElementWork, HashScene, Results } from '../../../core/schemes/protocol/data';
import { formatSum } from '../../../core/schemes/protocol/names';
import { Agreement } from '../Agreement';
import { DigitPlot } from '../threebears/limbs/DigitPlot';
import { Hex, Meter, Panel, type SceneProps } from './parts';

/** More would not fit. The rest are named, and explain themselves in the plan above. */
const CHAPTERS_EXPLAINED = 3;

const TERMS_IN_LARGE_TYPE = 3;
const TERMS_LISTED = 9;

export function PlanPanel(props: SceneProps<readonly Chapter[]>): ReactNode {
  const { scene: chapters, notation, onSeek } = props;
  const later = chapters.slice(CHAPTERS_EXPLAINED).map(({ title }) => title.toLowerCase());
  return (
    <Panel title={`The plan, in ${chapters.length} parts`}>
      <ol className="stack">
        {chapters.slice(0, CHAPTERS_EXPLAINED).map(({ title, explanation }) => (
          <li key={title}>{explanation}</li>
        ))}
      </ol>
      {later.length > 0 && <p>Then: {later.join(', ')}.</p>}
      <p className="muted">{notation.element}</p>
      <button
        className="button primary last"
        data-screen-only
        onClick={() => onSeek(chapters.at(0)?.start ?? 0)}
      >
        Take the first step
      </button>
    </Panel>
  );
}

export function WorkPanel(props: SceneProps<ElementWork>): ReactNode {
  const { scene, notation, verdict, action } = props;
  const { title, target, about, factors, terms, digits, cycles, agrees } = scene;
  return (
    <Panel title={title} action={action}>
      {about && (
        <>
          <p className="formula">
            <span data-tone={factors && 'r'}>{target}</span>
            {factors?.map((factor, i) => (
              <Fragment key={factor}>
                {i > 0 ? ` ${notation.times} ` : terms.at(-1)?.startsWith('−') ? ' −= ' : ' += '}
                <span data-tone={i > 0 ? 'b' : 'a'}>{factor}</span>
              </Fragment>
            ))}
          </p>
          <p>
            {target} is {about}.
          </p>
          {terms.length > 0 && !verdict && (
            <p>
              <span className="muted">After this step it holds</span>{' '}
              <span className="terms" data-long={terms.length > TERMS_IN_LARGE_TYPE || undefined}>
                {terms.length > TERMS_LISTED && '… + '}
                {formatSum(terms.slice(-TERMS_LISTED))}
              </span>
            </p>
          )}
          <div
            className="work-plot"
            data-tone={factors && 'r'}
            role="img"
            aria-label={`A plot of ${target}, from SRAM`}
          >
            <DigitPlot digits={digits} count={notation.digits} limit={notation.limit} />
          </div>
        </>
      )}
      <VerdictNote verdict={verdict} />
      <div className="last">
        <Agreement agrees={agrees} />
        <Meter count={cycles} unit="cycles" tone={factors && 'arithmetic'} />
      </div>
    </Panel>
  );
}

export function VerdictNote({ verdict }: Pick<SceneProps<never>, 'verdict'>): ReactNode {
  if (!verdict) return null;
  const { rejected, differences, agrees } = verdict;
  return (
    <p className="verdict-note" data-right={!rejected} data-testid="verdict">
      <strong className={rejected ? 'bad' : 'good'}>
        {rejected ? '≠ Capsule rejected' : '= Capsule accepted'}
      </strong>
      {rejected
        ? `It differs in ${differences.join(', ')}. The rejection secret is returned.`
        : 'Every byte is the same. The real secret is returned.'}
      {!agrees && ' The model disagrees.'}
    </p>
  );
}

export function HashPanel({ scene, verdict, action }: SceneProps<HashScene>): ReactNode {
  const { inputs, output, sponge, note } = scene;
  return (
    <Panel title={`Hash with ${sponge.hash}`} action={action}>
      <div>
        <p>
          <span className="muted">In:</span>{' '}
          <strong>{inputs.map(({ label, length }) => `${label} (${length} B)`).join(', ')}</strong>
        </p>
        <Meter
          count={sponge.absorbed}
          unit={`bytes absorbed${sponge.prefixBytes > 0 ? `, after ${sponge.prefixBytes} already in the block` : ''}`}
          tone="hashing"
        />
      </div>
      <div>
        <p>
          <span className="muted">Out:</span> <strong>{output.label}</strong>
        </p>
        {sponge.squeezed.total > 0 && (
          <Meter count={sponge.squeezed} unit="bytes squeezed" tone="hashing" />
        )}
        <Hex bytes={output.bytes} />
        <Agreement agrees={output.agrees} />
      </div>
      {note ? <p className="muted">{note}</p> : <VerdictNote verdict={verdict} />}
    </Panel>
  );
}

export function ResultsPanel({ scene, verdict, action }: SceneProps<Results>): ReactNode {
  return (
    <Panel title="Result" action={action}>
      {scene.outputs.map(({ label, bytes, agrees }) => (
        <div key={label}>
          <strong>{label}</strong> <span className="muted">{plural(bytes.length, 'byte')}</span>
          <Hex bytes={bytes} />
          <Agreement agrees={agrees} />
        </div>
      ))}
      {scene.refusal ? (
        <p className="verdict-note" data-right={false} data-testid="verdict">
          <strong className="bad">✗ Input refused</strong>
          {scene.refusal}
        </p>
      ) : (
        <VerdictNote verdict={verdict} />
      )}
      <div className="last">
        <Meter count={scene.wiped} unit="bytes of stack wiped" />
      </div>
    </Panel>
  );
}
