import type { ReactNode } from 'react';
import { formatVariance, type LabParameters } from '../../core/noise/parameters';
import { DRAFT_PRESETS, ROUND_2_PRESETS, type Preset } from '../../core/noise/presets';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import './noise.css';
import { PowerOfTwo, Probability, signed } from './Probability';
import { usePresetFailures } from './useLab';

interface SetsViewProps {
  readonly linkTo: (parameters: LabParameters) => string;
}

interface RowProps extends SetsViewProps {
  readonly preset: Preset;
  readonly failure: number | undefined;
}

function Row({ preset: { label, parameters, reported }, failure, linkTo }: RowProps): ReactNode {
  const gap = reported && failure !== undefined ? Math.log2(failure) - reported.failure : undefined;
  const close = gap !== undefined && Math.abs(gap) <= 1;
  return (
    <tr>
      <th scope="row">
        <a href={linkTo(parameters)}>{label}</a>
      </th>
      <td>{parameters.dimension}</td>
      <td>{formatVariance(parameters.variance128)}</td>
      <td>
        <strong>
          <Probability of={failure} />
        </strong>
      </td>
      {reported && (
        <>
          <td className={close ? 'good' : undefined}>
            {gap === undefined ? '…' : `${close ? '✓ ' : ''}${signed(gap, 1)}`}
          </td>
          <td>
            <PowerOfTwo exponent={signed(reported.failure)} />
          </td>
          <td>{reported.lattice}</td>
          <td>{reported.cca ?? '–'}</td>
          <td>{reported.nistClass}</td>
        </>
      )}
    </tr>
  );
}

const OUR_HEADINGS = (
  <>
    <th scope="col">Set</th>
    <th scope="col">
      <Term of="dimension">d</Term>
    </th>
    <th scope="col">
      <Term of="variance">σ²</Term>
    </th>
    <th scope="col">Failure, ours</th>
  </>
);

/** The draft's Table 8 beside our predictions, and round 2's sets. */
export function SetsView({ linkTo }: SetsViewProps): ReactNode {
  const failures = usePresetFailures();
  const rows = (presets: readonly Preset[]): ReactNode =>
    presets.map((preset) => (
      <Row key={preset.id} preset={preset} failure={failures.value?.[preset.id]} linkTo={linkTo} />
    ));
  return (
    <>
      {failures.error && <Problem onRetry={failures.restart}>{failures.error}</Problem>}
      <div className="noise-columns">
        <section className="card stack">
          <h2>The 2017 draft's twelve sets</h2>
          <table className="noise-table">
            <thead>
              <tr>
                <th colSpan={5} scope="colgroup" className="muted small">
                  Computed in this browser
                </th>
                <th colSpan={4} scope="colgroup" className="muted small">
                  As the draft's Table 8 reports
                </th>
              </tr>
              <tr>
                {OUR_HEADINGS}
                <th scope="col">
                  <Term means="Our exponent less the draft's. A tick marks a gap of at most one bit.">
                    Gap, bits
                  </Term>
                </th>
                <th scope="col">Failure</th>
                <th scope="col">
                  <Term of="lattice">Lattice</Term>
                </th>
                <th scope="col">
                  <Term means="The draft's estimate of the work of an attack that hunts for failures, in bits.">
                    CCA
                  </Term>
                </th>
                <th scope="col">
                  <Term of="security">Class</Term>
                </th>
              </tr>
            </thead>
            <tbody>{rows(DRAFT_PRESETS)}</tbody>
          </table>
          <p className="muted small">
            A plus means the <Term of="melas">Melas code</Term>. These sets run as parameters of the
            round-2 scheme, so their bytes are not the draft's, and they have no official vectors.
          </p>
        </section>
        <section className="card stack">
          <h2>Round 2's six</h2>
          <table className="noise-table">
            <thead>
              <tr>{OUR_HEADINGS}</tr>
            </thead>
            <tbody>{rows(ROUND_2_PRESETS)}</tbody>
          </table>
          <h3>What our method assumes</h3>
          <ul className="noise-list small">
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
      </div>
    </>
  );
}
