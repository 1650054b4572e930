/** What each line contributed, found as the change that it made to its accumulator. */
import { LINE, PRODUCT_LOOPS, type AccumulatorIndex } from '../../model/algorithm1';
import type { ColumnSums, ColumnTerm, Reduction } from './data';
import type { StepInContext, Trace } from './trace';

export function columnSums({ step, lineStarts }: StepInContext): ColumnSums | undefined {
  const start = lineStarts.get(LINE.column);
  if (!start) return undefined;
  const started = [...lineStarts.values()];
  const changeBy = (line: number, target: AccumulatorIndex): bigint | undefined => {
    const before = lineStarts.get(line);
    const after = started.find((later) => later.line > line) ?? (step.term && step);
    return before && after && after.z[target] - before.z[target];
  };
  const foldedBy = (line: number, target: AccumulatorIndex): ColumnSums['folded'][number] => {
    const change = changeBy(line, target);
    return change === undefined ? undefined : { z2: step.z[2], word: change - step.z[2] };
  };
  const [z0, z1, z2] = (lineStarts.get(LINE.columnSummed) ?? step).z;
  return {
    carries: [start.z[0], start.z[1]],
    added: {
      ...Object.fromEntries(
        PRODUCT_LOOPS.map(({ line, target }) => [line, changeBy(line, target)]),
      ),
      12: changeBy(12, 0),
    },
    folded: { 20: foldedBy(20, 0), 21: foldedBy(21, 1) },
    // Until line 4 has run, Z2 is left over from the column before.
    totals: [z0, z1, step.line === LINE.column ? 0n : z2],
  };
}

/** What has been added into one accumulator in this column, in order. They add up to its total. */
export function termsOf({ carries, added, folded }: ColumnSums, z: AccumulatorIndex): ColumnTerm[] {
  const fold = (line: number): ColumnTerm[] => [
    { line, kind: 'z2', value: folded[line]?.z2 },
    { line, kind: 'word', value: folded[line]?.word },
  ];
  const loops = PRODUCT_LOOPS.filter(({ target }) => target === z).map(
    ({ line, product, wrapped }): ColumnTerm => ({
      line,
      kind: { product, wrapped },
      value: added[line],
    }),
  );
  if (z === 2) return loops;
  const doubled: ColumnTerm[] = z === 0 ? [{ line: 12, kind: 'doubled', value: added[12] }] : [];
  const carry: ColumnTerm = { line: LINE.column, kind: 'carry', value: carries[z] };
  return [carry, ...loops, ...doubled, ...fold(20 + z)].sort((a, b) => a.line - b.line);
}

export function reductionSoFar(trace: Trace, { lineStarts }: StepInContext): Reduction | undefined {
  if (!lineStarts.has(LINE.reduction)) return undefined;
  const [cut, joined] = [lineStarts.get(29), lineStarts.get(38)];
  const expected = trace.expected.findLast(({ line }) => line === 38);
  return {
    overflows: cut && [cut.z[0], cut.z[1]],
    folded: lineStarts.get(32)?.z[0],
    forHighHalf: joined && expected && { value: joined.z[0], expected: expected.z[0] },
  };
}
