import type { ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import { KEM_OPERATIONS } from '../../core/run/kem/operations';
import type { Reported } from '../../core/run/kem/family';
import { REPORTED, SOURCES, standingOf } from '../../core/analysis/tradeoffs/reported';
import { Line, Table, type Column } from '../parts/Table';

const heading = (name: string, unit: string): Column => ({
  title: (
    <>
      {name} <small>{unit}</small>
    </>
  ),
});

export const operationColumns = (unit: string): Column[] =>
  ['Key gen.', 'Encaps.', 'Decaps.'].map((name) => heading(name, unit));

const COLUMNS = [
  'Work',
  ...['cycles', 'RAM, B'].flatMap(operationColumns),
  heading('Flash', 'B'),
  { title: 'Source', words: true },
];

function lineOf(report: Reported): ReactNode {
  const { label, source, cycles, ramBytes, flashBytes, doubt } = report;
  const figures = [cycles, ramBytes].flatMap((byOp) => KEM_OPERATIONS.map((op) => byOp[op]));
  const cells = [
    <>
      {label}
      {doubt && <strong>: {standingOf(report)}</strong>}
    </>,
    ...[...figures, flashBytes].map((figure) => (figure === undefined ? '–' : formatCount(figure))),
    <span className="muted">{source}</span>,
  ];
  return <Line key={label} cells={cells} />;
}

const linesOn = (platform: Reported['platform']): ReactNode =>
  REPORTED.filter((report) => report.platform === platform).map(lineOf);

const GROUPS = {
  'On 8-bit AVR': linesOn('AVR'),
  'On the 32-bit Cortex-M4: its RAM compares with ours, but its cycles do not':
    linesOn('Cortex-M4'),
};

export function ReportedTable(): ReactNode {
  return (
    <section className="card stack" aria-labelledby="trade-reported">
      <h2 id="trade-reported">Reported by others, not measured here</h2>
      <Table label="Reported figures" className="trade-table" columns={COLUMNS} groups={GROUPS} />
      {REPORTED.filter(({ doubt }) => doubt).map((report) => (
        <p key={report.label} className="prose">
          <strong>
            Why {report.label} is {standingOf(report)}.
          </strong>{' '}
          {report.doubt}
        </p>
      ))}
      <ul className="trade-sources small muted" aria-label="Sources">
        {SOURCES.map((source) => (
          <li key={source}>{source}.</li>
        ))}
      </ul>
    </section>
  );
}
