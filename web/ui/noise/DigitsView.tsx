import { useMemo, type ReactNode } from 'react';
import { formatBytes, formatCount, plural } from '../../core/base/format';
import {
  capsuleBytes,
  DESIGN_NAMES,
  DESIGNS,
  noiseVariance,
  pairsIn,
  productVariance,
  type Design,
  type DesignName,
} from '../../core/analysis/noise/designs';
import { NIBBLE_BITS } from '../../core/schemes/threebears/model/threebears';
import type { Tally } from '../../core/analysis/noise/trial';
import type { Editable } from '../links/useLinkedState';
import { numeric } from '../parts/Field';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { Line, Table } from '../parts/Table';
import { useJob } from '../parts/useJob';
import { View } from '../present/View';
import { useViewPart } from '../present/views';
import { parameterCaveats } from './caveats';
import { MisreadChart, VarianceChart } from './DigitCharts';
import { NoiseField } from './NoiseField';
import { DIGIT, type NoiseState } from './noise-link';
import { predictEach } from './predictions';
import { Probability } from './Probability';

function formatVariance(variance: number): string {
  return variance.toLocaleString('en-US', { maximumSignificantDigits: 4 });
}

export function DigitsView({
  state,
  update,
  tally,
}: Editable<NoiseState> & { readonly tally: Tally | undefined }): ReactNode {
  const { parameters, digit } = state;
  const designs = useJob(
    useMemo(() => predictEach(DESIGN_NAMES.map((name) => [name, parameters, name])), [parameters]),
  );
  const predictions = designs.value ?? {};
  const chart = { state, update };
  const key = useViewPart('key', 'digits');
  const [direct, wrapped] = pairsIn(DESIGNS.threebears, digit);
  const line = (name: DesignName): ReactNode => {
    const design: Design = DESIGNS[name];
    const followsRounding = !design.roundingBits && parameters.roundingBits !== NIBBLE_BITS;
    const cells = [
      <>
        <svg width="34" height="10" aria-hidden="true">
          <path className="noise-line" data-design={name} d="M0 5H28" />
        </svg>
        <Term means={DESIGNS[name].about}>{DESIGNS[name].label}</Term>
        {followsRounding && `, ${plural(parameters.roundingBits, 'bit')}`}
      </>,
      formatVariance(noiseVariance(DESIGNS[name], parameters, digit)),
      <Probability asPower of={predictions[name]?.misread[digit]} />,
      <strong>
        <Probability asPower of={predictions[name]?.failure} />
      </strong>,
      formatBytes(capsuleBytes(DESIGNS[name], parameters)),
    ];
    return <Line key={name} cells={cells} />;
  };
  return (
    <>
      {designs.error && <Problem onRetry={designs.restart}>{designs.error}</Problem>}
      <View
        id="digits"
        title="Noise, digit by digit"
        className="card stack"
        caveats={parameterCaveats(parameters)}
      >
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
      </View>
      <div className="noise-columns">
        <section {...key} data-presented className="card" aria-label="Designs compared">
          <Table
            label="Designs"
            className="noise-table"
            stacks
            columns={[
              'Design',
              `Variance of digit ${digit}`,
              'Misread',
              'Exchanges that fail',
              'Capsule',
            ]}
          >
            {DESIGN_NAMES.map(line)}
          </Table>
          <p className="muted small">
            Each design uses its own quietest digits. Only ThreeBears also runs; the rest are
            predicted.
          </p>
        </section>
        <section className="card stack" aria-label="One digit">
          <NoiseField
            name="Digit"
            slider={DIGIT}
            characters={3}
            value={digit}
            {...numeric(DIGIT)}
            onChange={(picked) => update({ digit: picked }, 'replace')}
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
