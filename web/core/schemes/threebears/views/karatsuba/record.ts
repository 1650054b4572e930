/** What happened in one MAC, and when. The chip and the toy model each give one, and the view draws it. */
import type { Algorithm2Run, Variables } from '../../model/algorithm2';
import type { Places } from '../../model/algorithm2-memory';
import {
  flattenTree,
  LEAF_LEVEL,
  type Difference,
  type KaratsubaNode,
  type ScanStep,
} from '../../model/algorithm2-tree';
import type { MacOperands, Shape } from '../../model/shape';

/** The position of what a run that broke off never reached. */
export const NEVER = Infinity;

export interface NodeRecord {
  /** What it should hold. The other fields are what it did hold. */
  readonly model: KaratsubaNode;
  readonly name: string;
  /** Its place in its level, counted from 1. */
  readonly number: number;
  readonly children: readonly NodeRecord[];
  readonly start: number;
  readonly differencesAt: number;
  readonly recombineAt: number;
  readonly end: number;
  readonly a: bigint;
  readonly b: bigint;
  readonly z: bigint;
  readonly differences: readonly Difference[];
  readonly places: Places;
  /** Only on the chip, for a leaf: the cycles that its word products took. */
  readonly scanCycles?: number;
}

export interface LineRecord {
  readonly line: number;
  readonly start: number;
  /** The chip gives only the variables that are still to be used. */
  readonly before: Partial<Variables>;
}

export interface MacRecord {
  readonly shape: Shape;
  readonly operands: MacOperands;
  readonly model: Algorithm2Run;
  readonly start: number;
  readonly end: number;
  readonly lines: readonly LineRecord[];
  /** The three nodes of level 1. */
  readonly products: readonly NodeRecord[];
  readonly result: bigint;
  /** Undefined for the toy model. */
  readonly chip?: { readonly scratchAddress: number; readonly stackBytes: number };
}

/** How far a leaf's product scanning has come. */
export interface ScanProgress {
  readonly step: ScanStep;
  /** Word products started, this one included. */
  readonly products: number;
  readonly agrees: boolean;
}

/** A node's course. `move` copies the high halves out of the way of the middle product. */
export type Stage = 'subtract' | 'low' | 'move' | 'middle' | 'high' | 'recombine' | 'done';

/** For a node that is not a leaf. */
export function stageAt(node: NodeRecord, position: number): Stage {
  const [low, middle] = node.children;
  if (position >= node.end) return 'done';
  if (position >= node.recombineAt) return 'recombine';
  if (position > middle.end) return 'high';
  if (position >= middle.start) return 'middle';
  if (position > low.end) return 'move';
  return position >= node.differencesAt ? 'low' : 'subtract';
}

/** The nodes that are running, from level 1 down. A node's end is part of it. */
export function pathAt(nodes: readonly NodeRecord[], position: number): NodeRecord[] {
  const node = nodes.find(({ start, end }) => start <= position && position <= end);
  return node ? [node, ...pathAt(node.children, position)] : [];
}

export function nodesAt({ products }: MacRecord, level: number): NodeRecord[] {
  return flattenTree(products).filter(({ model }) => model.level === level);
}

export function lineAt({ lines }: MacRecord, position: number): LineRecord | undefined {
  return lines.findLast(({ start }) => start <= position);
}

export function nameOfNode(level: number, number: number): string {
  return `${level < LEAF_LEVEL ? `Level ${level}, node` : 'Leaf'} ${number} of ${3 ** level}`;
}

type NodeFacts = Partial<Omit<NodeRecord, 'model' | 'name' | 'number' | 'children'>>;
export type NodeDraft = { -readonly [Name in keyof NodeFacts]: NodeFacts[Name] };

/** Asks for each node's facts in the order that they start. Values not given are the model's. */
export function recordTree(
  { products }: Algorithm2Run,
  factsOf: (node: KaratsubaNode) => NodeFacts | undefined,
): NodeRecord[] {
  const seen = new Map<number, number>();
  const record = (model: KaratsubaNode): NodeRecord => {
    const { a, b, z, differences, level } = model;
    const number = (seen.get(level) ?? 0) + 1;
    seen.set(level, number);
    return {
      ...{ start: NEVER, differencesAt: NEVER, recombineAt: NEVER, end: NEVER },
      ...{ model, number, a, b, z, differences, places: { a: 0, b: 0, z: 0 } },
      ...factsOf(model),
      name: nameOfNode(level, number),
      children: model.children.map(record),
    };
  };
  return products.map(record);
}
