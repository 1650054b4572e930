/** What lies where in T and Z. The table in firmware/threebears/mac/karatsuba.inc is the plan. */
import { PRODUCT_LINES, type VariableName } from '../../model/algorithm2';
import { flattenTree, halvesOf, lowWordsOf, splitWeight } from '../../model/algorithm2-tree';
import type { Block, ScratchRange, Scratch } from './data';
import { PRODUCT_NAMES } from './notation';
import { lineAt, pathAt, stageAt, type MacRecord, type NodeRecord } from './record';

type Holding = Readonly<Partial<Record<VariableName, string>>>;

/** What Algorithm 2's variables hold during each line that has no tree under it. */
const HELD: Readonly<Partial<Record<number, Holding>>> = {
  4: { TL: 'da' },
  7: { ZL: 'mL', ZH: 'mH' },
  10: { ZL: 'hL', ZH: 'hH' },
  11: { ZL: 'hL', ZH: 'hH' },
  12: { TL: 'hL + hH' },
  13: { TL: 'hL + hH' },
  16: { ZL: 'ℓL', ZH: 'ℓH' },
  17: { ZH: 'ℓH' },
  18: { ZH: 'ℓH' },
};
const WRITTEN: typeof HELD = {
  2: { TL: 'da' },
  4: { TH: 'db' },
  8: { TL: 'aH', TH: 'bH' },
  11: { TL: 'hL + hH' },
  14: { TL: 'aL', TH: 'bL' },
};
const FACTOR_NAMES = { low: ['aL', 'bL'], middle: ['da', 'db'], high: ['aH', 'bH'] } as const;

function ownerOf(name: string): Block['owner'] {
  if (/^d?a/.test(name)) return 'a';
  return /^d?b/.test(name) ? 'b' : 'product';
}

function block(extent: ScratchRange, state: Block['state'], value?: bigint): Block {
  const owner = ownerOf(extent.name);
  return { ...extent, owner, state, value: state === 'held' ? value : undefined };
}

/** A node's a, b and z, under the given names. */
function extentsOf(record: MacRecord, node: NodeRecord, names: readonly string[]): ScratchRange[] {
  const bytes = node.model.words * record.shape.bytesPerWord;
  return [
    { name: names[0], offset: node.places.a, bytes },
    { name: names[1], offset: node.places.b, bytes },
    { name: names[2], offset: node.places.z, bytes: 2 * bytes },
  ];
}

/** A child's factors until it has used them up, and its product once it has started. */
function childBlocks(record: MacRecord, child: NodeRecord, position: number): Block[] {
  const { role } = child.model;
  const [a, b, z] = extentsOf(record, child, [...FACTOR_NAMES[role], PRODUCT_NAMES[role]]);
  if (position < child.start) return [block(a, 'held', child.a), block(b, 'held', child.b)];
  if (position >= child.end) return [block(z, 'held', child.z)];
  return [block(a, 'lent'), block(b, 'lent'), block(z, 'writing')];
}

function macRow(record: MacRecord, position: number): Block[] {
  const { line, before } = lineAt(record, position) ?? { line: 0, before: {} };
  const product = record.products.find(({ model }) => PRODUCT_LINES[model.role] === line);
  if (product) return childBlocks(record, product, position);
  const { a, b, z } = record.products[0].places;
  const bytes = record.shape.halfWords * record.shape.bytesPerWord;
  // A product has no gap at λ, so ZL is a byte shorter than the other halves.
  const extents = {
    TL: { offset: a, bytes },
    TH: { offset: b, bytes },
    ZL: { offset: z, bytes: bytes - 1 },
    ZH: { offset: z + bytes - 1, bytes },
  };
  return (['TL', 'TH', 'ZL', 'ZH'] as const).flatMap((variable) => {
    const held = HELD[line]?.[variable];
    const name = held ?? WRITTEN[line]?.[variable];
    if (name === undefined) return [];
    return block({ name, ...extents[variable] }, held ? 'held' : 'writing', before[variable]);
  });
}

/** The high halves as they arrive, above the low ones. */
function unmovedHighHalves(record: MacRecord, node: NodeRecord): Block[] {
  const { shape } = record;
  const { words } = node.model;
  const lowBytes = lowWordsOf(words) * shape.bytesPerWord;
  const bytes = words * shape.bytesPerWord - lowBytes;
  return (['a', 'b'] as const).map((operand) => {
    const extent = { name: `${operand}H`, offset: node.places[operand] + lowBytes, bytes };
    return block(extent, 'held', halvesOf(node[operand], splitWeight(shape, words)).high);
  });
}

function nodeRow(record: MacRecord, node: NodeRecord, position: number): Block[] {
  const [a, b, z] = extentsOf(record, node, ['a', 'b', 'z']);
  const product = block(z, position < node.end ? 'writing' : 'held', node.z);
  if (node.children.length === 0)
    return [block(a, 'held', node.a), block(b, 'held', node.b), product];

  const [low, middle, high] = node.children.map((child) => childBlocks(record, child, position));
  const beingWritten = (blocks: Block[]): Block[] => blocks.map((held) => block(held, 'writing'));
  switch (stageAt(node, position)) {
    case 'subtract':
      return [...low, ...unmovedHighHalves(record, node), ...beingWritten(middle)];
    case 'low':
      return [...low, ...unmovedHighHalves(record, node), ...middle];
    case 'move':
      return [...low, ...middle, ...beingWritten(high)];
    case 'middle':
    case 'high':
      return [...low, ...middle, ...high];
    case 'recombine':
      if (position === node.recombineAt) return [...low, ...middle, ...high];
      return [block({ ...middle[0], name: 'ℓ + h + m' }, 'writing'), product];
    case 'done':
      return [product];
  }
}

export function scratchAt(record: MacRecord, position: number): Scratch {
  const { a, b, z } = record.products[0].places;
  const ends = flattenTree(record.products).map(
    ({ places, model }) => places.z + 2 * model.words * record.shape.bytesPerWord,
  );
  const bytes = Math.max(...ends);
  const buffers = [
    { name: 'TL', offset: a, bytes: b - a },
    { name: 'TH', offset: b, bytes: z - b },
    { name: 'Z', offset: z, bytes: bytes - z },
  ];
  const path = pathAt(record.products, position);
  const borrower = path.findLast(({ model }) => model.words > 1);
  const borrowed = (borrower ? extentsOf(record, borrower, ['a', 'b', 'z']) : []).map((extent) => {
    const buffer = buffers.findLast(({ offset }) => offset <= extent.offset) ?? buffers[0];
    return { ...extent, buffer: buffer.name, offset: extent.offset - buffer.offset };
  });
  return {
    buffers,
    bytes,
    rows: [macRow(record, position), ...path.map((node) => nodeRow(record, node, position))],
    borrowed,
    address: record.chip?.scratchAddress,
    stackBytes: record.chip?.stackBytes,
  };
}
