/** The part of the tree that is at work, with what it has made so far. */
import { lengthOf } from '../../../../run/walk/extents';
import { PRODUCT_LINES } from '../../model/algorithm2';
import {
  halvesOf,
  lowWordsOf,
  signedMiddle,
  splitWeight,
  type Difference,
  type Halves,
  type ScanStep,
} from '../../model/algorithm2-tree';
import { macResidue, type Shape } from '../../model/shape';
import { sum } from '../../../../base/numbers';
import type {
  CycleSplit,
  Focus,
  MacFocus,
  NodeFocus,
  ResultFocus,
  SplitOperand,
  TreeNode,
} from './data';
import {
  lineAt,
  NEVER,
  pathAt,
  stageAt,
  type MacRecord,
  type NodeRecord,
  type ScanProgress,
} from './record';

export function treeNodeAt(node: NodeRecord, position: number): TreeNode {
  const { level, role, words } = node.model;
  const { a, b, z, start, end } = node;
  return {
    name: node.name,
    level,
    role,
    words,
    progress: position < start ? 'pending' : position <= end ? 'active' : 'done',
    operands: position < start ? undefined : [a, b],
    z: position < end ? undefined : z,
    isTrueProduct: position < end ? undefined : z === a * b,
    start: start === NEVER ? undefined : start,
  };
}

export function cyclesOf(
  record: MacRecord,
  { start, end }: Pick<NodeRecord, 'start' | 'end'>,
  parts: readonly number[],
): CycleSplit | undefined {
  const products = sum(parts);
  const measured = record.chip && Number.isFinite(end + products);
  return measured ? { total: end - start, products } : undefined;
}

function durations(nodes: readonly NodeRecord[]): number[] {
  return nodes.map(lengthOf);
}

function splitOperand(whole: bigint, weight: bigint, difference?: Difference): SplitOperand {
  return { ...halvesOf(whole, weight), difference };
}

function macFocus(record: MacRecord, position: number): MacFocus {
  const { shape, operands, products } = record;
  const passed = record.lines.filter(({ start }) => start <= position);
  const after = (line: number): (typeof passed)[number]['before'] =>
    passed.find((next) => next.line > line)?.before ?? {};
  const difference = (size?: bigint, sign?: bigint): Difference | undefined =>
    size === undefined ? undefined : { size, negative: sign === 1n };
  const pair = (low?: bigint, high?: bigint): Halves | undefined =>
    low === undefined || high === undefined ? undefined : { low, high };
  const { line: current = 0, before: now } = lineAt(record, position) ?? {};
  const leadsUpTo = ({ model, start }: NodeRecord): boolean =>
    position < start && current >= PRODUCT_LINES[model.role] - 1;
  return {
    kind: 'mac',
    words: 2 * shape.halfWords,
    lowWords: shape.halfWords,
    operands: [
      splitOperand(operands.a, shape.lambda, difference(after(2).TL, after(2).sa)),
      splitOperand(operands.b, shape.lambda, difference(after(4).TH, after(4).sb)),
    ],
    products: products.map((node) => treeNodeAt(node, position)),
    preparesProduct: products.some(leadsUpTo),
    halves: Object.fromEntries(
      Object.entries(PRODUCT_LINES).map(([role, line]) => [
        role,
        pair(after(line).ZL, after(line).ZH),
      ]),
    ),
    sum: pair(now?.RL, now?.RH) ?? halvesOf(operands.r, shape.lambda),
    cycles: cyclesOf(record, record, durations(products)),
  };
}

export function nodeFocus(record: MacRecord, node: NodeRecord, position: number): NodeFocus {
  const { words } = node.model;
  const weight = splitWeight(record.shape, words);
  const differences = position < node.differencesAt ? [] : node.differences;
  const [low, middle, high] = node.children;
  const m = signedMiddle(middle.z, node.differences);
  const cross = low.z + high.z + m;
  const terms = [low.z, cross * weight, high.z * weight ** 2n];
  return {
    ...treeNodeAt(node, position),
    kind: 'node',
    stage: stageAt(node, position),
    lowWords: lowWordsOf(words),
    operands: [node.a, node.b].map((whole, i) => splitOperand(whole, weight, differences.at(i))),
    products: node.children.map((child) => treeNodeAt(child, position)),
    recombination: position < node.recombineAt ? undefined : { m, cross, terms },
    cycles: cyclesOf(record, node, durations(node.children)),
  };
}

export function outcomeOf({ word }: Shape, step: ScanStep): bigint[] {
  if (step.kind === 'column') return [step.acc % word, step.acc / word];
  const product = step.aWord * step.bWord;
  return [product, step.acc + product];
}

export function resultFocus({ shape, operands, result }: MacRecord): ResultFocus {
  const [residue, expected] = [result % shape.modulus, macResidue(shape, operands)];
  const isRight = residue === expected && result < 2n * shape.modulus;
  return { kind: 'result', result, residue, expected, isRight };
}

export function focusAt(record: MacRecord, position: number, scan?: ScanProgress): Focus {
  if (position >= record.end) return resultFocus(record);
  // A leaf of one word has nothing to scan, and is one row of its parent's sum.
  const node = pathAt(record.products, position).findLast(({ model }) => model.words > 1);
  if (!node) return macFocus(record, position);
  if (node.children.length > 0) return nodeFocus(record, node, position);
  const outcome = scan ? outcomeOf(record.shape, scan.step) : [];
  const cycles = cyclesOf(record, node, [node.scanCycles ?? 0]);
  return { ...treeNodeAt(node, position), kind: 'leaf', scan, outcome, cycles };
}
