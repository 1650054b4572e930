import type { ReactNode } from 'react';
import { formatCount, plural } from '../../core/format';
import { parseDigit } from './noise-link';
import { DIGITS } from '../../core/model/field';
import { capsuleBytes, DESIGN_NAMES, DESIGNS, noiseVariance } from '../../core/noise/designs';
import { pairsIn, productVariance } from '../../core/noise/designs';
import type { Tally } from '../../core/noise/trial';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { MisreadChart, VarianceChart } from './DigitCharts';
import { SliderField } from './Fields';
import { Probability } from './Probability';
import { useDesigns } from './useLab';
import type { NoiseViewProps } from './view-props';

function formatVariance(variance: number): string {
  return variance.toLocaleString('en-US', { maximumSignificantDigits: 4 });
}

export function DigitsView({
  state,
  update,
  tally,
}: NoiseViewProps & { readonly tally: Tally | undefined }): ReactNode {
  const { parameters, digit } = state;
  const designs = useDesigns(parameters);
  const predictions = designs.value ?? {};
  const onPick = (picked: number): void => update({ digit: picked }, 'replace');
  const chart = { parameters, digit, onPick };
  const [direct, wrapped] = pairsIn(DESIGNS.threebears, digit);
  return (
    <>
      {designs.error && <Problem onRetry={designs.restart}>{designs.error}</Problem>}
      <section className="card stack">
        <div className="row">
          <h2>
            The middle <Term of="digit">digits</Term> are the noisiest
          </h2>
          <p className="muted small push">
            <i className="swatch noise-key-bar noise-key-dot" /> real exchanges{' '}
            <i className="swatch noise-key-unused" /> ThreeBears puts no bits here
          </p>
        </div>
        <div className="noise-halves">
          <VarianceChart {...chart} tally={tally} />
          <MisreadChart {...chart} predictions={predictions} />
        </div>
      </section>
      <div className="noise-columns">
        <section className="card" aria-label="Designs compared">
          <table className="noise-table">
            <thead>
              <tr>
                <th scope="col">Design</th>
                <th scope="col">Variance of digit {digit}</th>
                <th scope="col">Misread</th>
                <th scope="col">Exchanges that fail</th>
                <th scope="col">Capsule</th>
              </tr>
            </thead>
            <tbody>
              {DESIGN_NAMES.map((name) => (
                <tr key={name}>
                  <th scope="row">
                    <svg width="34" height="10" aria-hidden="true">
                      <path className="noise-line" data-design={name} d="M0 5H28" />
                    </svg>
                    <Term means={DESIGNS[name].about}>{DESIGNS[name].label}</Term>
                  </th>
                  <td>{formatVariance(noiseVariance(DESIGNS[name], parameters, digit))}</td>
                  <td>
                    <Probability asPower of={predictions[name]?.misread[digit]} />
                  </td>
                  <td>
                    <strong>
                      <Probability asPower of={predictions[name]?.failure} />
                    </strong>
                  </td>
                  <td>{formatCount(capsuleBytes(DESIGNS[name], parameters))} B</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p className="muted small">
            Each design uses its own quietest digits. Only ThreeBears also runs; the rest are
            predicted.
          </p>
        </section>
        <section className="card stack" aria-label="One digit">
          <SliderField
            name="Digit"
            label="Digit"
            min={0}
            max={DIGITS - 1}
            characters={3}
            value={digit}
            parse={parseDigit}
            onChange={onPick}
          />
          <p>
            Since λ² = λ + 1, each pair of positions that lands here brings two or three small
            terms: {plural(direct.pairs, 'pair')} × {direct.weight} + {wrapped.pairs} ×{' '}
            {wrapped.weight} = <strong>{productVariance(DESIGNS.threebears, digit)} terms</strong>{' '}
            in each product. Nearer the middle, more pairs bring three.
          </p>
          <p>
            Without the <Term of="clarifier">clarifier</Term>, this digit is as noisy as{' '}
            <strong>{formatCount(productVariance(DESIGNS.unclarified, digit))} terms</strong>.
          </p>
        </section>
      </div>
    </>
  );
}
