import type { ReactNode } from 'react';
import { formatChipTime, formatCount, formatDifference } from '../../core/format';
import { PAPER_IMAGES } from '../../core/kem/paper';
import { Term } from '../parts/Hint';
import { compare, METRICS, type Comparison, type Metric } from './paper-metrics';
import type { Measurements } from './usePaperMeasurements';

interface PaperTableProps {
  readonly metric: Metric;
  readonly measurements: Measurements;
  readonly clockMHz: number;
}

function Cell({
  comparison,
  clockMHz,
}: {
  readonly comparison: Comparison;
  readonly clockMHz?: number;
}): ReactNode {
  const { measured, reported, hashesCapsule } = comparison;
  return (
    <td>
      <div className="comparison">
        <span className="muted small">
          {measured !== undefined && clockMHz && formatChipTime(measured, clockMHz)}
        </span>
        <strong>{measured === undefined ? '…' : formatCount(measured)}</strong>
        <span className="small">
          {measured !== undefined && formatDifference(measured, reported)}
          {hashesCapsule && '*'}
        </span>
        <span className="muted small">paper</span>
        <span className="muted">{formatCount(reported)}</span>
      </div>
    </td>
  );
}

export function PaperTable({ metric, measurements, clockMHz }: PaperTableProps): ReactNode {
  const { label, unit, table, term } = METRICS[metric];
  return (
    <div className="card paper-table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <caption>
          <strong>
            <Term of={term}>{label}</Term>
          </strong>{' '}
          <span className="muted">
            {unit === 'bytes' ? 'in bytes' : `and time at ${clockMHz} MHz`}: measured here, above
            the paper's Table {table}
          </span>
        </caption>
        <thead>
          <tr>
            <th scope="col">Image</th>
            {compare(PAPER_IMAGES[0], metric, measurements).map(({ column, term }) => (
              <th key={column} scope="col">
                <Term of={term}>{column}</Term>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {PAPER_IMAGES.map((image) => (
            <tr key={image.id}>
              <th scope="row">
                {image.label}
                <span className="muted small">{image.security}</span>
              </th>
              {compare(image, metric, measurements).map((comparison) => (
                <Cell
                  key={comparison.column}
                  comparison={comparison}
                  clockMHz={metric === 'cycles' ? clockMHz : undefined}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
