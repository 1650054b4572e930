import type { Point } from '../../core/analysis/tradeoffs/comparison';
import { QUANTITIES, type Conditions } from '../../core/analysis/tradeoffs/conditions';
import { designLabel } from '../../core/analysis/tradeoffs/design';
import { groupBy } from '../../core/base/collections';
import { formatBytes, formatCount } from '../../core/base/format';
import { figureCaveats } from '../present/caveats';
import type { TradeoffsState } from './tradeoffs-link';

function describeConditions(conditions: Conditions): string {
  const { chip, clockMHz, timeLimitMs } = conditions;
  const taken = (['appRamBytes', 'appFlashBytes', 'appEepromBytes'] as const)
    .filter((name) => conditions[name] > 0)
    .map((name) => `${formatBytes(conditions[name])} for ${QUANTITIES[name].about}`);
  const time =
    timeLimitMs === undefined ? [] : [`${formatCount(timeLimitMs)} ms at ${clockMHz} MHz`];
  return `What fits is judged on ${[chip ? `an ${chip.label}` : 'each image’s own chip', ...taken, ...time].join(', with ')}.`;
}

/** What the tables say beside each figure, for a chart that is seen without them. */
export function scatterCaveats(
  points: readonly Point[],
  { workload, conditions }: TradeoffsState,
): string[] {
  const op = workload === 'exchange' ? undefined : workload;
  const notes = points.flatMap(({ design }) =>
    [
      ...(design.yours ? [] : figureCaveats(design.image, op)),
      ...design.problems,
      ...(design.warnings ?? []).map(({ message }) => message),
    ].map((note) => ({ note, label: design.yours ? designLabel(design) : design.image.label })),
  );
  return [
    'Solid points are measured on a simulated chip. Lower left is better.',
    ...(points.some(({ outcome }) => !outcome.fit.fits) ? [describeConditions(conditions)] : []),
    ...[...groupBy(notes, ({ note }) => note)].map(
      ([note, alike]) => `${alike.map(({ label }) => label).join(', ')}: ${note}`,
    ),
  ];
}
