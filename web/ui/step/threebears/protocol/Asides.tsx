/** The small panels beside the equations and the sponge. */
import type { ReactNode } from 'react';
import { plural } from '../../../../core/base/format';
import { DIGIT_RADIX } from '../../../../core/schemes/threebears/model/digits';
import type {
  Chapter,
  ElementWork,
  HashScene,
  Results,
} from '../../../../core/schemes/threebears/views/protocol/data';
import { describeElement } from '../../../../core/schemes/threebears/views/protocol/names';
import { PREFIX_BYTES } from '../../../../core/schemes/threebears/views/protocol/sponge';
import { Term } from '../../../parts/Hint';
import { Agreement } from '../../Agreement';
import { DigitPlot } from '../limbs/DigitPlot';
import type { ViewProps } from '../../view-props';
import { Hex, Meter, Panel, type SceneProps } from './parts';

/** More would not fit. The rest are named, and explain themselves in the plan above. */
const CHAPTERS_EXPLAINED = 3;

export function PlanPanel({ data: chapters, onSeek }: ViewProps<readonly Chapter[]>): ReactNode {
  const later = chapters.slice(CHAPTERS_EXPLAINED).map(({ title }) => title.toLowerCase());
  return (
    <Panel title={`The plan, in ${chapters.length} parts`}>
      <ol className="stack">
        {chapters.slice(0, CHAPTERS_EXPLAINED).map(({ title, explanation }) => (
          <li key={title}>{explanation}</li>
        ))}
      </ol>
      {later.length > 0 && <p>Then: {later.join(', ')}.</p>}
      <p className="muted">
        Each tile is a 3120-bit number, and fills as the chip makes it. ⋆ is the product that a{' '}
        <Term of="mac">MAC</Term> adds up.
      </p>
      <button className="button primary last" onClick={() => onSeek(chapters.at(0)?.start ?? 0)}>
        Take the first step
      </button>
    </Panel>
  );
}

export function WorkPanel({ scene, action }: SceneProps<ElementWork>): ReactNode {
  const { title, target, factors, terms, digits, cycles, agrees } = scene;
  return (
    <Panel title={title} action={action}>
      <p className="formula">
        <span data-tone={factors && 'r'}>{target}</span>
        {factors && (
          <>
            {' += '}
            <span data-tone="a">{factors[0]}</span> ⋆ <span data-tone="b">{factors[1]}</span>
          </>
        )}
      </p>
      <p>
        {target} is {describeElement(target)}.
      </p>
      {terms.length > 0 && (
        <p>
          <span className="muted">After this step it holds</span>
          <br />
          <span className="terms">{terms.join(' + ')}</span>
        </p>
      )}
      <div
        className="work-plot"
        data-tone={factors && 'r'}
        role="img"
        aria-label={`The digits of ${target} as they are in SRAM now`}
      >
        <DigitPlot digits={digits} limit={DIGIT_RADIX / 2} />
      </div>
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
  const { inputs, output, sponge } = scene;
  return (
    <Panel title="Hash" action={action}>
      <div>
        <p>
          <span className="muted">In:</span>{' '}
          <strong>{inputs.map(({ label, length }) => `${label} (${length} B)`).join(', ')}</strong>
        </p>
        <Meter
          count={sponge.absorbed}
          unit={`bytes absorbed, after ${PREFIX_BYTES} fixed ones`}
          tone="hashing"
        />
      </div>
      <div>
        <p>
          <span className="muted">Out:</span> <strong>{output.label}</strong>
        </p>
        <Meter count={sponge.squeezed} unit="bytes squeezed" tone="hashing" />
        <Hex bytes={output.bytes} />
        <Agreement agrees={output.agrees} />
      </div>
      <VerdictNote verdict={verdict} />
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
      <VerdictNote verdict={verdict} />
      <div className="last">
        <Meter count={scene.wiped} unit="bytes of stack wiped" />
      </div>
    </Panel>
  );
}
