import type { ReactNode } from 'react';
import { formatChipTime, formatCount, formatDifference } from '../../core/base/format';
import { PAPER_IMAGES } from '../../core/schemes/threebears/paper';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Line, Table } from '../parts/Table';
import { compare, METRICS, type Comparison, type Metric } from './paper-metrics';
import type { Measurements } from './usePaperMeasurements';

interface PaperTableProps {
  readonly metric: Metric;
  readonly measurements: Measurements;
  readonly clockMHz: number;
}

function cellOf(comparison: Comparison, clockMHz: number | undefined): ReactNode {
  const { measured, reported, hashesCapsule } = comparison;
  return (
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
  );
}

export function PaperTable({ metric, measurements, clockMHz }: PaperTableProps): ReactNode {
  const { label, unit, table, term } = METRICS[metric];
  const columns = compare(PAPER_IMAGES[0], metric, measurements).map(({ column, term }) => ({
    title: column,
    hint: meaningOf(term),
  }));
  return (
    <div className="card paper-table">
      <p>
        <strong>
          <Term of={term}>{label}</Term>
        </strong>{' '}
        <span className="muted">
          {unit === 'bytes' ? 'in bytes' : `and time at ${clockMHz} MHz`}: measured here, above the
          paper's Table {table}
        </span>
      </p>
      <Table label={label} columns={['Image', ...columns]} stacks>
        {PAPER_IMAGES.map((image) => {
          const name = (
            <>
              {image.label}
              <div className="muted small">{image.security}</div>
            </>
          );
          const cells = compare(image, metric, measurements).map((comparison) =>
            cellOf(comparison, metric === 'cycles' ? clockMHz : undefined),
          );
          return <Line key={image.id} cells={[name, ...cells]} />;
        })}
      </Table>
    </div>
  );
}
