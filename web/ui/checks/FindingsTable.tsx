import { useState, type ReactNode } from 'react';
import { formatAddress, formatCount } from '../../core/format';
import {
  describePlace,
  FINDING_MEANINGS,
  isLeak,
  nearestCaller,
  type Finding,
} from '../../core/leaks/findings';
import { Term } from '../parts/Hint';

interface FindingsTableProps {
  readonly findings: readonly Finding[];
  /** The text of a `file:line`, where the site has it. */
  readonly lineText?: (source: string) => string | undefined;
  /** What shows a finding's first cycle in the machine, where something can. */
  readonly opener?: (finding: Finding) => (() => void) | undefined;
}

const PAGE_ROWS = 10;

export function FindingsTable({ findings, lineText, opener }: FindingsTableProps): ReactNode {
  const [shown, setShown] = useState(PAGE_ROWS);
  if (findings.length === 0) return null;
  return (
    <div className="check-table">
      {!findings.some(isLeak) && (
        <p className="muted small">None of these is a timing leak. {FINDING_MEANINGS.address}</p>
      )}
      <table aria-label="Findings">
        <thead>
          <tr>
            <th scope="col">Kind</th>
            <th scope="col">Source line</th>
            <th scope="col">Function</th>
            <th scope="col">Instruction</th>
            <th scope="col" className="number">
              Times
            </th>
            <th scope="col" className="number">
              First cycle
            </th>
          </tr>
        </thead>
        <tbody>
          {findings.slice(0, shown).map((finding) => {
            const { kind, pc, source } = finding;
            const caller = nearestCaller(finding);
            const text = source && lineText?.(source);
            const open = opener?.(finding);
            const cycle = formatCount(finding.firstCycle);
            return (
              <tr key={pc}>
                <td className={isLeak(finding) ? 'bad' : 'muted'}>
                  <span aria-hidden="true">{isLeak(finding) ? '✗ ' : '○ '}</span>
                  <Term means={FINDING_MEANINGS[kind]}>{kind}</Term>
                </td>
                <td className="words">
                  {source ?? <span className="muted">No line information</span>}
                  {text && <code className="source-line">{text}</code>}
                </td>
                <td className="words">
                  {finding.function}
                  {caller && (
                    <div className="muted small">reached from {describePlace(caller)}</div>
                  )}
                </td>
                <td className="mono">
                  <span className="muted">{formatAddress(pc)}</span> {finding.instruction}
                </td>
                <td className="number">{formatCount(finding.count)}</td>
                <td className="number">
                  {open ? (
                    <button className="button" onClick={open}>
                      Open cycle {cycle}
                    </button>
                  ) : (
                    cycle
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {shown < findings.length && (
        <button className="button" onClick={() => setShown(4 * shown)}>
          Show more of the {formatCount(findings.length)} findings
        </button>
      )}
    </div>
  );
}
