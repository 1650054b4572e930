import { useCallback, type ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { formatChipTime, formatCount, formatDifference } from '../../core/base/format';
import { COST_IMAGES } from '../../core/schemes/threebears/descriptor';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/run/kem/operations';
import { differenceOf, type CostName, type ImageCosts } from '../../core/analysis/noise/code-cost';
import type { Job } from '../../worker/job';
import { formatLink } from '../links/hash';
import type { Images } from '../links/subject-fields';
import { Problem } from '../parts/Problem';
import { Line, Table } from '../parts/Table';
import { useJob } from '../parts/useJob';
import './noise.css';

interface CodeCostProps {
  readonly images: readonly ImageEntry[];
  readonly clockMHz: number;
}

const ROWS: readonly (readonly [CostName, string])[] = [
  ...KEM_OPERATIONS.map((op) => [op, `${OPERATION_LABELS[op]}, cycles`] as const),
  ['flash', 'Flash, bytes'],
  ['capsule', 'Capsule, bytes'],
];

async function measureBoth(
  job: Job,
  images: Images,
): Promise<Record<keyof typeof COST_IMAGES, ImageCosts>> {
  const measure = (id: string): Promise<ImageCosts> =>
    job.run('lab', 'measureCosts', [imageNamed(images, id)]);
  return {
    withCode: await measure(COST_IMAGES.withCode),
    without: await measure(COST_IMAGES.without),
  };
}

/** Two images that differ only in the Melas code and the variance, measured side by side. */
export function CodeCost({ images, clockMHz }: CodeCostProps): ReactNode {
  const measuring = useCallback((job: Job) => measureBoth(job, images), [images]);
  const { value: costs, error, restart } = useJob(measuring);
  const cells = (name: CostName): ReactNode[] => {
    if (!costs) return [error ? '–' : 'measuring…'];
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
    const code = (
      <>
        <strong>{figure(fromCode)}</strong>{' '}
        <span className="muted small">({formatDifference(without + fromCode, without)})</span>
      </>
    );
    return [figure(without), code, figure(fromVariance), figure(withCode)];
  };
  const exchange = (image: string, label: string): ReactNode => (
    <a href={formatLink('exchange', { image })}>{label}</a>
  );
  const columns = [
    `Measured here, at ${clockMHz} MHz`,
    { title: exchange(COST_IMAGES.without, "The draft's BabyBear, no code") },
    {
      title: '+ the Melas code',
      hint: 'The encoder and decoder, and 18 more nibbles to make, read, compare and hash.',
    },
    {
      title: '+ more variance',
      hint: 'The difference inside the noise sampler, the only code that depends on the variance. Above 1/2 a digit takes two steps in place of one.',
    },
    { title: <>= {exchange(COST_IMAGES.withCode, "Round 2's BabyBear")}</> },
  ];
  return (
    <section className="card stack">
      <h2>What the code costs on the chip</h2>
      {error && <Problem onRetry={restart}>{error}</Problem>}
      <Table label="Costs" className="noise-table" columns={columns} stacks>
        {ROWS.map(([name, label]) => (
          <Line key={name} cells={[label, ...cells(name)]} wideAt={1} />
        ))}
      </Table>
      <p className="muted small">
        Both are CCA, with the same HS kernels. The code lets round 2 use more noise, which makes
        attacks harder.
      </p>
    </section>
  );
}
