/** Measures each number that a marker follows. docs/designs/results.md describes the markers. */
import { runInNewContext } from 'node:vm';
import { sum } from '../../core/base/numbers';
import { apiFor, type ProfileOptions } from '../../node/api';
import type { ProfileReport } from '../../node/profile';

const FIGURE = /\d[\d,]*(?:\.(\d+))?(%?)<!--=(.*?)-->/g;
/** `IMAGE:OP@NAMES.FIELD`, of which a term needs the first part or the second. */
const TERM = /(?:([a-z][\w-]*:\w+)|(?=@\w|@\*))(?:@([\w*,]+))?(?:\.(\w+))?/g;

const api = apiFor({ appFolder: 'public' });
const reports = new Map<string, ProfileReport>();

function fieldsOf(report: ProfileReport, names?: string): Partial<Record<string, number>> {
  const { cycles, stackBytes, ramBytes, flashBytes, work, functions } = report;
  if (!names) return { cycles, stack: stackBytes, ram: ramBytes, flash: flashBytes, ...work };
  const wanted = new RegExp(`^(${names.replaceAll(',', '|').replaceAll('*', '.*')})$`);
  const rows = functions.filter(({ name }) => wanted.test(name));
  if (rows.length === 0) return {};
  const [calls, self, total, code] = (
    ['calls', 'selfCycles', 'totalCycles', 'codeBytes'] as const
  ).map((key) => sum(rows.map((row) => row[key])));
  return { calls, self, code, cycles: total, each: total / calls };
}

export async function withFigures(page: string): Promise<string> {
  const terms = [...page.matchAll(FIGURE)].flatMap(([, , , formula]) => [
    ...formula.matchAll(TERM),
  ]);
  for (const [, run] of terms) {
    if (!run || reports.has(run)) continue;
    const [image, op] = run.split(':');
    const report = await api.profile(image, { op: op as ProfileOptions['op'] });
    if (!report.matchesHost) throw new Error(`${run} gave a wrong answer.`);
    reports.set(run, report);
  }
  let report: ProfileReport | undefined;
  const valueOf = (term: string, run?: string, names?: string, field = 'cycles'): string => {
    if (run) report = reports.get(run);
    const value = report && fieldsOf(report, names)[field];
    if (value === undefined) throw new Error(`Nothing is measured as "${term}".`);
    return String(value);
  };
  return page.replace(FIGURE, (_, decimals = '', percent: string, formula: string) => {
    const value = (runInNewContext(formula.replace(TERM, valueOf)) as number) * (percent ? 100 : 1);
    if (!(value >= 0 && value < Infinity)) throw new Error(`${formula} comes to ${value}.`);
    const digits = (decimals as string).length;
    const style = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    return `${value.toLocaleString('en-US', style)}${percent}<!--=${formula}-->`;
  });
}
