import type { ReactNode } from 'react';
import type { KaratsubaData } from '../../../../core/schemes/threebears/views/karatsuba/data';
import { Term } from '../../../parts/Hint';
import { AlgorithmListing } from '../../AlgorithmListing';
import type { AlgorithmViewProps } from '../../view-props';
import { Formula } from './Notation';

const LINES = [
  'set aside T and Z',
  'TL ← |aL − aH|',
  'sa ← 1 if aL < aH, else 0',
  'TH ← |bL − bH|',
  'sb ← 1 if bL < bH, else 0',
  'Z ← ±TL · TH, which is m',
  'RL ← RL + ZL, RH ← RH + ZH',
  'TL ← aH, TH ← bH',
  'Z ← TL · TH, which is h',
  'RH ← RH + ZH',
  'TL ← ZH + ZL',
  'RL ← RL + TL',
  'RH ← RH + TL',
  'TL ← aL, TH ← bL',
  'Z ← TL · TH, which is ℓ',
  'RH ← RH + ZL',
  'RL ← RL + ZH',
  'RH ← RH + ZH',
  'R ← R mod N',
  'return R',
];

/** A sign comes out of the subtraction before it, so these have no code of their own. */
const SIGN_LINES = [3, 5];

const LISTING = LINES.map((text, i) => ({
  number: i + 1,
  text: <Formula>{text}</Formula>,
  breakable: !SIGN_LINES.includes(i + 1),
}));

const TERM_STATES = { pending: 'to come', active: 'being added', done: 'added' };

function Equation({ equation }: Pick<KaratsubaData, 'equation'>): ReactNode {
  const terms = [...equation.RL, ...equation.RH];
  const added = terms.filter(({ progress }) => progress === 'done').length;
  return (
    <section className="k-equation" aria-label="Equation 5">
      <h3>
        <Term means="Cut each of the products ℓ, m and h into a high half H and a low half L. The two halves of the result are then these sums.">
          Equation 5
        </Term>{' '}
        <span className="muted figure">
          {added} of {terms.length} terms are in
        </span>
      </h3>
      {(['RL', 'RH'] as const).map((half) => (
        <p key={half}>
          <Formula>{half}</Formula>
          {equation[half].map(({ name, line, progress }, i) => (
            <span key={i} className="k-summand">
              {i === 0 ? '=' : '+'}
              <span data-progress={progress} title={line ? `Added by line ${line}` : undefined}>
                <Formula>{name}</Formula>
                <span className="visually-hidden"> {TERM_STATES[progress]}</span>
              </span>
            </span>
          ))}
        </p>
      ))}
    </section>
  );
}

export function Listing({ data, ...breaking }: AlgorithmViewProps<KaratsubaData>): ReactNode {
  return (
    <div className="card k-listing not-presented">
      <AlgorithmListing title="Algorithm 2" lines={LISTING} current={data.line} {...breaking} />
      <Equation equation={data.equation} />
    </div>
  );
}
