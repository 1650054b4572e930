import { flattenTree, LEAF_LEVEL, wordProductsOf } from '../../model/algorithm2-tree';
import { countUp, sum } from '../../../../base/numbers';
import { firstDisagreement } from './checks';
import type { EquationTerm, KaratsubaData, MacCost } from './data';
import { cyclesOf, focusAt, treeNodeAt } from './focus';
import { lineAt, nodesAt, type MacRecord, type ScanProgress } from './record';
import { scratchAt } from './scratch';
import { sentenceAt } from './sentence';

type Terms = readonly (readonly [name: string, line?: number])[];

/** The terms of Equation 5, each with the line of Algorithm 2 that adds it. */
const LOW_TERMS: Terms = [['rL'], ['mL', 7], ['hL', 12], ['hH', 12], ['ℓH', 17]];
const HIGH_TERMS: Terms = [
  ['rH'],
  ['mH', 7],
  ['hH', 10],
  ['hL', 13],
  ['hH', 13],
  ['ℓL', 16],
  ['ℓH', 18],
];

function termsAt(terms: Terms, now = 0): EquationTerm[] {
  return terms.map(([name, line]) => ({
    name,
    line,
    progress: line === undefined || line < now ? 'done' : line === now ? 'active' : 'pending',
  }));
}

function costAt(record: MacRecord, position: number, scan: ScanProgress | undefined): MacCost {
  const words = 2 * record.shape.halfWords;
  const leaves = nodesAt(record, LEAF_LEVEL);
  const finished = leaves.filter(({ end }) => end <= position);
  const inFinishedLeaves = sum(finished.map(({ model }) => model.words ** 2));
  const scanning = leaves.some(({ start, end }) => start <= position && position < end);
  return {
    wordProducts: countUp(LEAF_LEVEL + 1).map((levels) => wordProductsOf(words, levels)),
    wordProductsSoFar: inFinishedLeaves + (scanning ? (scan?.products ?? 0) : 0),
    cycles: cyclesOf(
      record,
      record,
      leaves.map(({ scanCycles }) => scanCycles ?? 0),
    ),
  };
}

function disagreementAt(
  record: MacRecord,
  position: number,
  scan: ScanProgress | undefined,
): string | undefined {
  const first = firstDisagreement(record);
  if (first && first.position <= position) return first.what;
  return scan?.agrees === false ? `Column ${scan.step.column} is not the model's.` : undefined;
}

export function viewAt(record: MacRecord, position: number, scan?: ScanProgress): KaratsubaData {
  const line = lineAt(record, position)?.line;
  const cost = costAt(record, position, scan);
  return {
    sentence: sentenceAt(record, position, cost, scan),
    source: record.chip ? 'chip' : 'toy',
    shape: record.shape,
    start: record.start,
    line,
    tree: flattenTree(record.products).map((node) => treeNodeAt(node, position)),
    focus: focusAt(record, position, scan),
    equation: { RL: termsAt(LOW_TERMS, line), RH: termsAt(HIGH_TERMS, line) },
    cost,
    scratch: scratchAt(record, position),
    disagreement: disagreementAt(record, position, scan),
  };
}
