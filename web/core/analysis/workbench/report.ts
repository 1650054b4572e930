/** Puts all that is known so far about a design into the lines of its verdict. */
import { groupBy } from '../../base/collections';
import { formatList, plural } from '../../base/format';
import { sum } from '../../base/numbers';
import { formatSourceLine } from '../../program/debug/lines';
import {
  isKemOperation,
  KEM_OPERATIONS,
  OPERATION_LABELS,
  OPERATIONS,
  type OperationName,
} from '../../run/kem/entry-points';
import { worstOf, type Check, type Problem, type Status } from './check';
import { PATIENCE } from './costs';
import { linesNotRun, type Edits } from './edits';
import type { Finding, Judged } from './trials';

/** One exchange of the finished design, on the usual inputs. */
export interface ExchangeRun {
  /** The first operation that gave a wrong answer, or none. */
  readonly wrong?: OperationName;
  readonly ran: Uint8Array;
}

export interface Evidence {
  readonly edits: Edits;
  readonly warnings: readonly Problem[];
  readonly entries: readonly Judged[];
  readonly exchange?: ExchangeRun;
  /** Nothing more will be run. */
  readonly finished: boolean;
}

function nameOf(op: OperationName): string {
  const label = OPERATION_LABELS[op];
  return isKemOperation(op) ? label.toLowerCase() : op === 'mac' ? `the ${label}` : label;
}

function namesOf(entries: readonly Judged[]): string {
  const ops = OPERATIONS.filter((op) => entries.some((entry) => entry.op === op));
  const whole = ops.filter(isKemOperation).length === KEM_OPERATIONS.length;
  const names = ops.filter((op) => !whole || !isKemOperation(op)).map(nameOf);
  return formatList(whole ? [...names, 'all three operations'] : names);
}

/** The same finding, made by several operations or several uses of one macro, is said once. */
function distinct(problems: readonly Problem[]): Problem[] {
  const same = groupBy(problems, ({ site, message }) => (site ? formatSourceLine(site) : message));
  return [...same.values()].map(([first]) => first);
}

function answerCheck({ entries, exchange, finished }: Evidence): Check {
  const id = 'answer';
  const failed = entries.find(({ wrong }) => wrong);
  if (failed) {
    const { op, stop, answer: problems } = failed;
    const [headline, detail] = {
      returned: ['Wrong', `The host build gives another answer for ${nameOf(op)}.`],
      fault: ['It faults', `That ended ${nameOf(op)}.`],
      halted: ['It never returns', `The chip halted in ${nameOf(op)}.`],
      'cycle-limit': [
        'It does not return',
        `It was given ${PATIENCE} times the cycles that ${nameOf(op)} took before.`,
      ],
    }[stop];
    return { id, status: 'failed', headline, detail, problems };
  }
  if (exchange?.wrong) {
    const detail = `In a whole exchange, ${nameOf(exchange.wrong)} does not give the host build's answer.`;
    return { id, status: 'failed', headline: 'Wrong', detail, problems: [] };
  }
  const count = sum(entries.map(({ cases }) => cases));
  const kinds = count > entries.length ? 'edge and seeded input' : 'seeded input';
  const parts = [
    ...(count > 0 ? [`${plural(count, kinds)} of ${namesOf(entries)}`] : []),
    ...(exchange ? ['a whole exchange'] : []),
  ];
  const detail =
    parts.length > 0 ? `It equals the host build on ${parts.join(', and on ')}.` : undefined;
  if (finished) return { id, status: 'passed', headline: 'Right', detail, problems: [] };
  return {
    id,
    status: 'running',
    headline: detail ? 'Right so far' : 'Right?',
    detail,
    problems: [],
  };
}

/** A check that found nothing has passed only if every call that was to be tried has been. */
function statusOf({ entries, exchange, finished }: Evidence, found: readonly Status[]): Status {
  const cutShort = entries.length === 0 || entries.some(({ wrong }) => wrong) || exchange?.wrong;
  return worstOf([...found, !finished ? 'running' : cutShort ? 'unknown' : 'passed']);
}

function findingCheck(
  id: string,
  evidence: Evidence,
  findings: readonly Finding[],
  headlines: Readonly<Record<Status, string>>,
  passed: string,
): Check {
  const problems = distinct(findings.flatMap((finding) => finding.problems));
  const status = statusOf(
    evidence,
    findings.map((finding) => finding.status),
  );
  const waits = status === 'unknown' && problems.length === 0;
  const detail =
    status === 'passed' ? passed : waits ? 'This waits until the above is mended.' : undefined;
  return { id, status, headline: headlines[status], detail, problems };
}

function timingCheck(evidence: Evidence): Check {
  const { entries } = evidence;
  const findings = entries.flatMap(({ timing }) => timing ?? []);
  const names = namesOf(entries);
  const headlines = {
    passed: 'Constant time',
    failed: 'Not constant time',
    unknown: findings.some(({ status }) => status === 'unknown')
      ? 'Not shown to be constant time'
      : 'Constant time?',
    running: 'Constant time?',
  };
  return findingCheck(
    'timing',
    evidence,
    findings,
    headlines,
    `No secret steers a branch in ${names}.`,
  );
}

function conventionCheck(evidence: Evidence): Check {
  const { entries } = evidence;
  const strays = entries.flatMap((entry) => entry.strays);
  const problems = strays.length > 0 ? strays : entries.flatMap((entry) => entry.convention);
  const headlines = {
    passed: 'Keeps the calling convention',
    failed: strays.length > 0 ? 'Stores where it must not' : 'Breaks the calling convention',
    unknown: 'Calling convention?',
    running: 'Calling convention?',
  };
  const findings: Finding[] = problems.length > 0 ? [{ status: 'failed', problems }] : [];
  return findingCheck('convention', evidence, findings, headlines, 'No store goes astray.');
}

function wipingCheck(evidence: Evidence): Check[] {
  const findings = evidence.entries.flatMap(({ op, wiping }) => {
    const named = ({ message }: Problem): Problem => ({
      message: `${OPERATION_LABELS[op]}: ${message}`,
    });
    return wiping ? { ...wiping, problems: wiping.problems.map(named) } : [];
  });
  if (findings.length === 0) return [];
  const headlines = {
    passed: 'Wipes its secrets',
    failed: 'Leaves secrets behind',
    unknown: 'Not shown to wipe its secrets',
    running: 'Wipes its secrets?',
  };
  return [findingCheck('wiping', evidence, findings, headlines, '')];
}

/** Shown only if the other checks say nothing about some edit. */
function coverageCheck(evidence: Evidence): Check[] {
  const { edits, entries, exchange } = evidence;
  if (statusOf(evidence, []) !== 'passed') return [];
  const runs = exchange ? [...entries, exchange] : entries;
  const problems = [
    ...linesNotRun(edits, (pc) => runs.some(({ ran }) => ran[pc])).map(({ site, partly }) => ({
      site,
      message: `No input that was tried reaches ${partly ? 'some of what this line makes' : 'this line'}.`,
    })),
    ...edits.leftOut.map((site) => ({ site, message: 'This design does not use this line.' })),
  ];
  if (problems.length === 0) return [];
  const headline = `${plural(problems.length, 'edited line')} never ran`;
  const detail = `The checks above say nothing about ${problems.length > 1 ? 'them' : 'it'}.`;
  return [{ id: 'coverage', status: 'unknown', headline, detail, problems }];
}

function warningCheck({ warnings }: Evidence): Check[] {
  if (warnings.length === 0) return [];
  const headline = 'The assembler warns';
  return [{ id: 'warnings', status: 'unknown', headline, problems: distinct(warnings) }];
}

export function checksOf(evidence: Evidence): Check[] {
  return [
    answerCheck(evidence),
    timingCheck(evidence),
    conventionCheck(evidence),
    ...wipingCheck(evidence),
    ...coverageCheck(evidence),
    ...warningCheck(evidence),
  ];
}

/** For a design that could not be assembled or linked. */
export function buildCheck(problems: readonly Problem[]): Check {
  const headline = 'It cannot be built';
  return { id: 'build', status: 'failed', headline, problems: distinct(problems) };
}
