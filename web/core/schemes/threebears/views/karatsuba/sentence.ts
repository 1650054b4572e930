/** The current step of Algorithm 2 in words. */
import { formatCount, plural } from '../../../../base/format';
import { PRODUCT_LINES, type VariableName } from '../../model/algorithm2';
import { LEAF_LEVEL, type Difference } from '../../model/algorithm2-tree';
import type { MacCost, NodeFocus } from './data';
import { nodeFocus, outcomeOf, resultFocus } from './focus';
import { formatNumber as show, formatWords, PRODUCT_NAMES } from './notation';
import {
  lineAt,
  pathAt,
  type LineRecord,
  type MacRecord,
  type NodeRecord,
  type ScanProgress,
} from './record';

function signWord({ negative }: Pick<Difference, 'negative'>): string {
  return negative ? 'negative' : 'not negative';
}

function lineSentence(record: MacRecord, current: LineRecord, position: number): string {
  const { line, before } = current;
  const after = record.lines.find(({ start }) => start > current.start)?.before ?? {};
  const [old, made] = [before, after].map((values) => (name: VariableName) => {
    const value = values[name];
    return value === undefined ? '?' : show(value);
  });
  const adds = (term: string, from: VariableName, to: VariableName): string =>
    `adds ${term} = ${old(from)} to ${to} = ${old(to)}, which gives ${made(to)}.`;
  const subtracts = (operand: 'a' | 'b', to: VariableName): string =>
    `subtracts the halves of ${operand}: ${to} = |${operand}L − ${operand}H| = ${made(to)}. ` +
    `The difference is ${signWord({ negative: after[`s${operand}`] === 1n })}, so s${operand} = ${made(`s${operand}`)}.`;
  const copies = (half: string): string =>
    `copies a${half} = ${made('TL')} and b${half} = ${made('TH')} into T, because the tree overwrites what it multiplies.`;

  const product = record.products.find(({ model }) => PRODUCT_LINES[model.role] === line);
  if (product) {
    const { role } = product.model;
    if (position < product.start)
      return `asks the tree for ${PRODUCT_NAMES[role]} = TL × TH = ${old('TL')} × ${old('TH')}. The whole product must be stored, in Z.`;
    const halves = `ZH = ${made('ZH')} and ZL = ${made('ZL')}`;
    if (role !== 'middle') return `has its product in Z, as ${halves}.`;
    return before.sa === before.sb
      ? `negates the product, since sa = sb. That gives m, as ${halves}.`
      : `keeps the product's sign, since sa ≠ sb. That gives m, as ${halves}.`;
  }
  const sentences: Readonly<Partial<Record<number, string>>> = {
    1: 'sets aside T for two factors and Z for their product. This is the RAM that ME does without.',
    2: subtracts('a', 'TL'),
    4: subtracts('b', 'TH'),
    7: `adds the halves of m, mH = ${old('ZH')} and mL = ${old('ZL')}, to those of r. That gives RH = ${made('RH')} and RL = ${made('RL')}.`,
    8: copies('H'),
    10: adds('hH', 'ZH', 'RH'),
    11: `forms TL = hH + hL = ${old('ZH')} + ${old('ZL')} = ${made('TL')} just once, since both halves of the result need it.`,
    12: adds('hL + hH', 'TL', 'RL'),
    13: adds('hL + hH', 'TL', 'RH'),
    14: copies('L'),
    16: adds('ℓL', 'ZL', 'RH'),
    17: adds('ℓH', 'ZH', 'RL'),
    18: adds('ℓH', 'ZH', 'RH'),
    19: `folds what has overflowed each half back in, using λ² = λ + 1. That gives RH = ${made('RH')} and RL = ${made('RL')}.`,
  };
  return sentences[line] ?? `returns RH = ${old('RH')} and RL = ${old('RL')}.`;
}

function doneSentence({ a, b, z }: NodeRecord): string {
  return z === a * b
    ? `is done: ${show(a)} × ${show(b)} = ${show(z)}, as BigInt confirms.`
    : `gave ${show(z)}, but by BigInt ${show(a)} × ${show(b)} = ${show(a * b)}.`;
}

function nodeSentence(
  node: NodeRecord,
  { stage, words, lowWords, recombination }: NodeFocus,
): string {
  const [da, db] = node.differences;
  const high = node.children[2];
  switch (stage) {
    case 'subtract':
      return `must multiply ${show(node.a)} by ${show(node.b)}, of ${words} words each. It cuts them into ${words - lowWords} high and ${lowWords} low, and subtracts the halves.`;
    case 'low':
      return `has da = |aL − aH| = ${show(da.size)} and db = |bL − bH| = ${show(db.size)}. Their product will stand in for two others, aL·bH and aH·bL.`;
    case 'move':
      return `has ℓ, and moves aH = ${show(high.a)} and bH = ${show(high.b)} together. That frees the place of b for the next product.`;
    case 'middle':
    case 'high':
      return `is at its last product, h = aH × bH = ${show(high.a)} × ${show(high.b)}, which overwrites the two differences.`;
    case 'recombine':
      return `has three products, and needs no fourth. The differences have ${da.negative === db.negative ? 'the same sign' : 'opposite signs'}, so m = ${show(recombination?.m ?? 0n)} and aL·bH + aH·bL = ℓ + h + m = ${show(recombination?.cross ?? 0n)}.`;
    case 'done':
      return doneSentence(node);
  }
}

function leafSentence(record: MacRecord, leaf: NodeRecord, scan?: ScanProgress): string {
  const { words } = leaf.model;
  if (words === 1)
    return `is small enough to multiply directly: ${show(leaf.a)} × ${show(leaf.b)}.`;
  if (!scan)
    return `splits no further. It multiplies each of the ${words} words of a by each of b, column by column: ${plural(words ** 2, 'word product')}.`;
  const { step } = scan;
  const [first, second] = outcomeOf(record.shape, step).map((value) => formatWords(value));
  return step.kind === 'column'
    ? `has summed column ${step.column}. It stores the low word, ${first}, as word ${step.column} of z, and carries ${second}.`
    : `adds word ${step.j} of a times word ${step.k} of b to column ${step.column}: ${formatWords(step.aWord)} × ${formatWords(step.bWord)} = ${first}. That is word product ${scan.products} of its ${words ** 2}.`;
}

export function sentenceAt(
  record: MacRecord,
  position: number,
  { wordProducts }: MacCost,
  scan: ScanProgress | undefined,
): string {
  if (position >= record.end) {
    const { residue, expected, isRight } = resultFocus(record);
    return isRight
      ? `The result is ${show(residue)} modulo N, which is r + a ⋆ b. It took ${formatCount(wordProducts[LEAF_LEVEL])} word products, where ME takes ${formatCount(wordProducts[1])}.`
      : `The result is wrong: it is ${show(record.result)}, and r + a ⋆ b is ${show(expected)} modulo N.`;
  }
  const node = pathAt(record.products, position).at(-1);
  if (node) {
    const name = node.children.length > 0 ? `${node.name},` : node.name;
    if (position === node.end) return `${name} ${doneSentence(node)}`;
    return node.children.length > 0
      ? `${name} ${nodeSentence(node, nodeFocus(record, node, position))}`
      : `${name} ${leafSentence(record, node, scan)}`;
  }
  const line = lineAt(record, position);
  if (line) return `The MAC ${lineSentence(record, line, position)}`;
  const { a, b } = record.operands;
  return `This MAC adds ${show(a)} ⋆ ${show(b)} to r. Karatsuba's trick makes one long product from three of half the length, not four, and HS uses it at three levels.`;
}
