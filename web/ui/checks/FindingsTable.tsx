import { useState, type ReactNode } from 'react';
import { formatAddress, formatCount } from '../../core/base/format';
import {
  describePlace,
  FINDING_MEANINGS,
  isLeak,
  nearestCaller,
  type Finding,
} from '../../core/analysis/leaks/findings';
import { Term } from '../parts/Hint';
import { Line, Table } from '../parts/Table';

interface FindingsTableProps {
  readonly findings: readonly Finding[];
  /** The text of a `file:line`, where the site has it. */
  readonly lineText?: (source: string) => string | undefined;
  /** What shows a finding's first cycle in the machine, where something can. */
  readonly opener?: (finding: Finding) => (() => void) | undefined;
}

const PAGE_ROWS = 10;
const COLUMNS = [
  ...['Kind', 'Source line', 'Function', 'Instruction'].map((title) => ({ title, words: true })),
  'Times',
  'First cycle',
];

export function FindingsTable({ findings, lineText, opener }: FindingsTableProps): ReactNode {
  const [shown, setShown] = useState(PAGE_ROWS);
  if (findings.length === 0) return null;
  const line = (finding: Finding): ReactNode => {
    const { kind, pc, source } = finding;
    const caller = nearestCaller(finding);
    const text = source && lineText?.(source);
    const open = opener?.(finding);
    const cycle = formatCount(finding.firstCycle);
    const cells = [
      <span className={isLeak(finding) ? 'bad' : 'muted'}>
        <span aria-hidden="true">{isLeak(finding) ? '✗ ' : '○ '}</span>
        <Term means={FINDING_MEANINGS[kind]}>{kind}</Term>
      </span>,
      <div className="wraps">
        {source ?? <span className="muted">No line information</span>}
        {text && <code className="source-line">{text}</code>}
      </div>,
      <div className="wraps">
        {finding.function}
        {caller && <div className="muted small">reached from {describePlace(caller)}</div>}
      </div>,
      <span className="mono">
        <span className="muted">{formatAddress(pc)}</span> {finding.instruction}
      </span>,
      formatCount(finding.count),
      open ? (
        <button className="button" onClick={open}>
          Open cycle {cycle}
        </button>
      ) : (
        cycle
      ),
    ];
    return <Line key={pc} cells={cells} />;
  };
  return (
    <div>
      {!findings.some(isLeak) && (
        <p className="muted small">None of these is a timing leak. {FINDING_MEANINGS.address}</p>
      )}
      <Table label="Findings" className="check-table" columns={COLUMNS}>
        {findings.slice(0, shown).map(line)}
      </Table>
      {shown < findings.length && (
        <button className="button" onClick={() => setShown(4 * shown)}>
          Show more of the {formatCount(findings.length)} findings
        </button>
      )}
    </div>
  );
}
