import { chipNamed } from '../core/program/chips';
import { printable } from '../core/base/errors';
import { plural } from '../core/base/format';
import { schemeNamed } from '../core/schemes/schemes';
import { isLeak } from '../core/analysis/leaks/findings';
import { describeUnchecked } from '../core/analysis/leaks/wording';
import { METRICS, type Standing } from '../core/analysis/verdict/ranking';
import type { EntryVerdict, CheckOutcome } from '../core/analysis/verdict/verdict';
import {
  describeFailures,
  describeWideOperands,
  REQUIREMENTS,
  WAIVED_NOTE,
} from '../core/analysis/verdict/wording';
import type { CheckReport } from '../node/check';
import type { Printed } from './context';
import { findingsText } from './leaks-report';
import { formatTable } from './table';

export const STATUS_WORDS = {
  passed: 'ok  ',
  failed: 'FAIL',
  unknown: '?   ',
  waived: 'no  ',
} as const;

function outcomeLines(outcome: CheckOutcome): string[] {
  const when = outcome.case ? [`When ${outcome.case.name}:`] : [];
  const waived = outcome.status === 'waived' ? [`${WAIVED_NOTE} --strict requires it.`] : [];
  return [
    `  ${STATUS_WORDS[outcome.status]}  ${REQUIREMENTS[outcome.requirement]}`,
    ...[...when, ...outcome.problems, ...waived].map((line) => `        ${printable(line)}`),
  ];
}

/** Over a dozen images may share a kernel. The JSON names them all. */
function shortNames(names: readonly string[]): string {
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(', ');
}

function rankingTable(ranking: readonly Standing[]): string {
  return formatTable(
    ['', 'Cycles', 'Rank', 'Stack bytes', 'Rank', 'Code bytes', 'Rank'],
    ranking.map((row) => [
      `${row.yours ? '>' : ' '} ${shortNames(row.names)}`,
      ...METRICS.flatMap((metric) => [row[metric] ?? '-', row.rank[metric] ?? '-']),
    ]),
  );
}

function entryText(entry: EntryVerdict): string {
  const leaks = entry.findings.filter(isLeak);
  const wide = describeWideOperands(entry);
  const lines = [
    `${printable(entry.function)}: ${entry.passed ? 'passed' : 'FAILED'} (${plural(entry.cases, 'case')} run)`,
    ...entry.checks.flatMap(outcomeLines),
    ...(wide ? [`  ${wide}`] : []),
  ];
  return [
    `${lines.join('\n')}\n`,
    ...findingsText(leaks, entry.ignored),
    ...(entry.ranking.length > 0 ? [rankingTable(entry.ranking)] : []),
  ].join('\n');
}

function checkText(verdict: CheckReport): string {
  const hasCase = verdict.entries.some(({ checks }) => checks.some((outcome) => outcome.case));
  return [
    `${printable(verdict.image)}: ${schemeNamed(verdict.scheme).label} on the ${chipNamed(verdict.mcu).label}, with ${plural(verdict.staticRamBytes, 'byte')} of static RAM\n`,
    ...verdict.entries.map(entryText),
    ...describeUnchecked(verdict).map((note) => `${note}\n`),
    `Verdict: ${verdict.passed ? 'passed.' : `FAILED. ${printable(describeFailures(verdict.entries))}`}${hasCase ? " --json gives a failing case's inputs." : ''}\n`,
  ].join('\n');
}

export function printCheck({ report }: { report: CheckReport }): Printed {
  return { report, text: checkText(report), warnings: report.warnings, failed: !report.passed };
}
