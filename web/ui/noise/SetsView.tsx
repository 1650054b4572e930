import type { ReactNode } from 'react';
import { formatVariance } from '../../core/analysis/noise/parameters';
import {
  DRAFT_PRESETS,
  PRESETS,
  ROUND_2_PRESETS,
  type Preset,
} from '../../core/analysis/noise/presets';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { Line, Table } from '../parts/Table';
import { useJob } from '../parts/useJob';
import { View } from '../present/View';
import { noiseLink, type NoiseState } from './noise-link';
import './noise.css';
import { predictEach } from './predictions';
import { PowerOfTwo, Probability, signed } from './Probability';

function lineOf(preset: Preset, failure: number | undefined, state: NoiseState): ReactNode {
  const { id, label, parameters, reported } = preset;
  const gap = reported && failure !== undefined ? Math.log2(failure) - reported.failure : undefined;
  const close = gap !== undefined && Math.abs(gap) <= 1;
  const ours = [
    <a href={noiseLink.write({ ...state, parameters, view: 'runs' })}>{label}</a>,
    parameters.dimension,
    formatVariance(parameters.variance128),
    <strong>
      <Probability of={failure} />
    </strong>,
  ];
  const drafts = reported && [
    <span className={close ? 'good' : undefined}>
      {gap === undefined ? '…' : `${close ? '✓ ' : ''}${signed(gap, 1)}`}
    </span>,
    <PowerOfTwo exponent={signed(reported.failure)} />,
    reported.lattice,
    reported.cca ?? '–',
    reported.nistClass,
  ];
  return <Line key={id} cells={[...ours, ...(drafts ?? [])]} />;
}

const OUR_COLUMNS = [
  'Set',
  { title: 'd', hint: meaningOf('dimension') },
  { title: 'σ²', hint: meaningOf('variance') },
  'Failure, ours',
];

const DRAFT_COLUMNS = [
  ...OUR_COLUMNS,
  {
    title: 'Gap, bits',
    hint: "Our exponent less the draft's. A tick marks a gap of at most one bit.",
  },
  'Failure',
  { title: 'Lattice', hint: meaningOf('lattice') },
  {
    title: 'CCA',
    hint: "The draft's estimate of the work of an attack that hunts for failures, in bits.",
  },
  { title: 'Class', hint: meaningOf('security') },
];

const BANDS = { 'Computed in this browser': 5, "As the draft's Table 8 reports": 4 };

const PREDICT_PRESETS = predictEach(
  PRESETS.toReversed().map(({ id, parameters }) => [id, parameters, 'threebears']),
);

/** The draft's Table 8 beside our predictions, and round 2's sets. */
export function SetsView({ state }: { readonly state: NoiseState }): ReactNode {
  const failures = useJob(PREDICT_PRESETS);
  const rows = (presets: readonly Preset[]): ReactNode =>
    presets.map((preset) => lineOf(preset, failures.value?.[preset.id]?.failure, state));
  return (
    <>
      {failures.error && <Problem onRetry={failures.restart}>{failures.error}</Problem>}
      <View id="sets" title="The draft's table" className="noise-columns">
        <section className="card stack">
          <h2>The 2017 draft's twelve sets</h2>
          <Table
            label="The draft's sets"
            className="noise-table"
            columns={DRAFT_COLUMNS}
            bands={BANDS}
          >
            {rows(DRAFT_PRESETS)}
          </Table>
          <p className="muted small">
            A plus means the <Term of="melas">Melas code</Term>. These sets run as parameters of the
            round-2 scheme, so their bytes are not the draft's, and they have no official vectors.
          </p>
        </section>
        <section className="card stack">
          <h2>Round 2's six</h2>
          <Table label="Round 2's sets" className="noise-table" columns={OUR_COLUMNS}>
            {rows(ROUND_2_PRESETS)}
          </Table>
          <h3>What our method assumes</h3>
          <ul className="small">
            <li>
              Each digit's noise is an exact convolution, averaged over honest keys and capsules.
            </li>
            <li>
              The rounding error is uniform, and the carry of 1 from the digit below is left out.
            </li>
            <li>
              Without a code, one wrong bit fails. At these rates that is the union bound over 256
              digits.
            </li>
            <li>
              With the code, three fail, and digits are taken as independent. Real wrong bits come
              together, so those figures are probably too hopeful.
            </li>
            <li>Nothing is tuned to the draft, and the larger gaps are unexplained.</li>
          </ul>
        </section>
      </View>
    </>
  );
}
