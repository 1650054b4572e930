import type { ReactNode } from 'react';
import { formatCount } from '../../core/format';
import { KEM_OPERATIONS } from '../../core/kem/operations';
import { REPORTED, SOURCES, standingOf, type Reported } from '../../core/tradeoffs/reported';

const SHORT_NAMES = ['Key gen.', 'Encaps.', 'Decaps.'];

function Line({ report }: { readonly report: Reported }): ReactNode {
  const { label, source, cycles, ramBytes, flashBytes, doubt } = report;
  const figures = [
    ...[cycles, ramBytes].flatMap((byOp) => KEM_OPERATIONS.map((op) => byOp[op])),
    flashBytes,
  ];
  return (
    <tr>
      <th scope="row" data-words>
        {label}
        {doubt && <strong>: {standingOf(report)}</strong>}
      </th>
      {figures.map((figure, i) => (
        <td key={i}>{figure === undefined ? '–' : formatCount(figure)}</td>
      ))}
      <td data-words className="muted">
        {source}
      </td>
    </tr>
  );
}

const GROUPS = {
  AVR: 'On 8-bit AVR',
  'Cortex-M4': 'On the 32-bit Cortex-M4: its RAM compares with ours, but its cycles do not',
};

export function ReportedTable(): ReactNode {
  return (
    <section className="card stack" aria-labelledby="trade-reported">
      <h2 id="trade-reported">Reported by others, not measured here</h2>
      <div className="trade-scroller" role="group" aria-label="Reported figures" tabIndex={0}>
        <table className="trade-table" aria-label="Reported figures">
          <thead>
            <tr>
              <th scope="col" data-words>
                Work
              </th>
              {['cycles', 'RAM, B'].flatMap((unit) =>
                SHORT_NAMES.map((name) => (
                  <th key={name + unit} scope="col">
                    {name} <small>{unit}</small>
                  </th>
                )),
              )}
              <th scope="col">
                Flash <small>B</small>
              </th>
              <th scope="col" data-words>
                Source
              </th>
            </tr>
          </thead>
          {Object.entries(GROUPS).map(([platform, title]) => (
            <tbody key={platform}>
              <tr>
                <th scope="rowgroup" colSpan={9} data-words>
                  <strong>{title}</strong>
                </th>
              </tr>
              {REPORTED.filter((report) => report.platform === platform).map((report) => (
                <Line key={report.label} report={report} />
              ))}
            </tbody>
          ))}
        </table>
      </div>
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
