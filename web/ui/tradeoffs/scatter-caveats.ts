import type { Point } from '../../core/analysis/tradeoffs/comparison';
import { designLabel, type Workload } from '../../core/analysis/tradeoffs/design';
import { groupBy } from '../../core/base/collections';
import { figureCaveats } from '../present/caveats';

/** What the tables say beside each figure, for a chart that is seen without them. */
export function scatterCaveats(points: readonly Point[], workload: Workload): string[] {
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
    ...[...groupBy(notes, ({ note }) => note)].map(
      ([note, alike]) => `${alike.map(({ label }) => label).join(', ')}: ${note}`,
    ),
  ];
}
