import type { ReactNode } from 'react';
import { M4_METHOD, M4_ORIGIN, m4Rows, NOT_CYCLES } from '../../core/analysis/tradeoffs/cortex-m4';
import { formatCount } from '../../core/base/format';
import { KEM_OPERATIONS } from '../../core/run/kem/operations';
import type { CortexM4Entry } from '../../core/run/manifest';
import { Line, Table } from '../parts/Table';
import { operationColumns } from './ReportedTable';

const COLUMNS = ['Scheme', ...['instructions', 'stack, B'].flatMap(operationColumns)];

export function CortexM4Table({ of }: { readonly of: readonly CortexM4Entry[] }): ReactNode {
  return (
    <section className="card stack" aria-labelledby="trade-m4">
      <h2 id="trade-m4">Ours on the Cortex-M4: instructions, {M4_ORIGIN}</h2>
      <p className="prose">
        <strong>These are not cycles.</strong> {NOT_CYCLES} The stack does compare with the RAM
        above.
      </p>
      <Table label="Our Cortex-M4 figures" className="trade-table" columns={COLUMNS} stacks>
        {m4Rows(of).map(({ label, costs }) => {
          const figures = (['instructions', 'stackBytes'] as const).flatMap((figure) =>
            KEM_OPERATIONS.map((op) => formatCount(costs[op][figure])),
          );
          return <Line key={label} cells={[label, ...figures]} />;
        })}
      </Table>
      <p className="small muted">
        QEMU is an emulator that ran them when they were built, with the default seed. They cannot
        run in this page. {M4_METHOD}
      </p>
    </section>
  );
}
