import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { formatChipTime, formatCount, formatDifference } from '../../core/format';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/kem/operations';
import { formatLink } from '../links/hash';
import { COST_IMAGES, differenceOf, type CostName } from '../../core/noise/code-cost';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import './noise.css';
import { useCosts } from './useLab';

interface CodeCostProps {
  readonly images: readonly ImageEntry[];
  readonly clockMHz: number;
}

const ROWS: readonly (readonly [CostName, string])[] = [
  ...KEM_OPERATIONS.map((op) => [op, `${OPERATION_LABELS[op]}, cycles`] as const),
  ['flash', 'Flash, bytes'],
  ['capsule', 'Capsule, bytes'],
];

/** Two images that differ only in the Melas code and the variance, measured side by side. */
export function CodeCost({ images, clockMHz }: CodeCostProps): ReactNode {
  const { value: costs, error, restart } = useCosts(images);
  const cells = (name: CostName): ReactNode => {
    if (!costs) return <td colSpan={4}>{error ? '–' : 'measuring…'}</td>;
    const { withCode, without, fromCode, fromVariance } = differenceOf(
      costs.withCode[name],
      costs.without[name],
    );
    const figure = (value: number): ReactNode => (
      <>
        {formatCount(value)}
        {name in OPERATION_LABELS && (
          <span className="muted small"> · {formatChipTime(value, clockMHz)}</span>
        )}
      </>
    );
    return (
      <>
        <td>{figure(without)}</td>
        <td>
          <strong>{figure(fromCode)}</strong>{' '}
          <span className="muted small">({formatDifference(without + fromCode, without)})</span>
        </td>
        <td>{figure(fromVariance)}</td>
        <td>{figure(withCode)}</td>
      </>
    );
  };
  const exchange = (image: string, label: string): ReactNode => (
    <a href={formatLink('exchange', { image })}>{label}</a>
  );
  return (
    <section className="card stack">
      <h2>What the code costs on the chip</h2>
      {error && <Problem onRetry={restart}>{error}</Problem>}
      <table className="noise-table noise-wrapping">
        <thead>
          <tr>
            <th scope="col">Measured here, at {clockMHz} MHz</th>
            <th scope="col">{exchange(COST_IMAGES.without, "The draft's BabyBear, no code")}</th>
            <th scope="col">
              +{' '}
              <Term means="The encoder and decoder, and 18 more nibbles to make, read, compare and hash.">
                the Melas code
              </Term>
            </th>
            <th scope="col">
              +{' '}
              <Term means="The difference inside the noise sampler, the only code that depends on the variance. Above 1/2 a digit takes two steps in place of one.">
                more variance
              </Term>
            </th>
            <th scope="col">= {exchange(COST_IMAGES.withCode, "Round 2's BabyBear")}</th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([name, label]) => (
            <tr key={name}>
              <th scope="row">{label}</th>
              {cells(name)}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">
        Both are CCA, with the same HS kernels. The code lets round 2 use more noise, which makes
        attacks harder.
      </p>
    </section>
  );
}
