import { memo, type ReactNode } from 'react';
import type { EntryFigures } from '../../core/analysis/verdict/ranking';
import type { Scope } from '../../core/analysis/workbench/costs';
import {
  formatBytes,
  formatChange,
  formatChipTime,
  formatCount,
  formatDifference,
} from '../../core/base/format';
import { CLOCK_MHZ } from '../../core/program/chips';
import { OPERATION_LABELS } from '../../core/run/kem/entry-points';
import type { Report } from '../../worker/examine';
import { Line, Table } from '../parts/Table';

export const SCOPE_LABELS: Readonly<Record<Scope, string>> = {
  ...OPERATION_LABELS,
  mac: 'One MAC',
  keccak: 'One Keccak-f',
  x25519: 'One X25519',
  exchange: 'One exchange',
};

const COLUMNS = [
  '',
  {
    title: 'Cycles',
    hint: 'On seeded inputs. An exchange is key generation, encapsulation and decapsulation together.',
  },
  { title: 'Stack', hint: 'For an exchange, that of its deepest operation.' },
  { title: 'Flash', hint: 'For a kernel, the code that it can reach. For an exchange, the image.' },
];

interface CostProps {
  readonly before: number | null | undefined;
  readonly after: number | null | undefined;
  readonly format: (value: number) => string;
  /** What stands for a figure that has not been measured. */
  readonly blank: string;
  readonly withShare?: boolean;
}

function Cost({ before, after, format, blank, withShare }: CostProps): ReactNode {
  const [was, is] = [before ?? undefined, after ?? undefined];
  const change = was === undefined || is === undefined ? undefined : is - was;
  return (
    <>
      <strong>{is === undefined ? blank : format(is)}</strong>
      {was !== undefined && (
        <>
          <small className="muted">{change === 0 ? 'the same' : `was ${format(was)}`}</small>
          <small className={change !== undefined && change < 0 ? 'good' : 'bad'}>
            {change ? formatChange(change, format) : '\u00a0'}
            {change && withShare ? ` (${formatDifference(was + change, was)})` : ''}
          </small>
        </>
      )}
    </>
  );
}

interface CostsCardProps {
  readonly report: Report;
  readonly stale: boolean;
}

export const CostsCard = memo(function CostsCard({ report, stale }: CostsCardProps): ReactNode {
  const { kernels, changed, before, after, finished, checks } = report;
  const wrong = checks[0].status === 'failed';
  const blank = finished || wrong ? '–' : '…';
  const line = (scope: Scope): ReactNode => {
    const cost = (metric: keyof EntryFigures, format: CostProps['format']): ReactNode => (
      <Cost
        before={changed ? before[scope]?.[metric] : undefined}
        after={after[scope]?.[metric]}
        {...{ format, blank, withShare: metric === 'cycles' }}
      />
    );
    const cycles = after[scope]?.cycles;
    const name = (
      <>
        {SCOPE_LABELS[scope]}{' '}
        <small className="muted">
          {cycles !== undefined && formatChipTime(cycles, CLOCK_MHZ.default)}
        </small>
      </>
    );
    const costs = [
      cost('cycles', formatCount),
      cost('stackBytes', formatBytes),
      cost('codeBytes', formatBytes),
    ];
    return <Line key={scope} data-scope={scope} cells={[name, ...costs]} />;
  };
  return (
    <div className="card stack" data-stale={stale || wrong}>
      <div className="spread">
        <h2>Cost</h2>
        <p className="muted small">
          {stale
            ? 'Stale'
            : wrong
              ? 'Of no use until it is right'
              : `Times are at ${CLOCK_MHZ.default} MHz`}
        </p>
      </div>
      <Table
        label="Cost"
        className={changed ? 'bench-costs compared' : 'bench-costs'}
        columns={COLUMNS}
      >
        {[...kernels, 'exchange' as const].map(line)}
      </Table>
    </div>
  );
});
