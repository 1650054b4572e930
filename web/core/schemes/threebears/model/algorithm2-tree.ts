/** The Karatsuba tree under each of Algorithm 2's products, and the product scanning in its leaves. */
import { digitsOf, fromDigits, type Shape } from './shape';

export const LEAF_LEVEL = 3;

/** Which of its parent's three products a node makes. */
export type Role = 'low' | 'middle' | 'high';

export interface Halves {
  readonly low: bigint;
  readonly high: bigint;
}

/** |L − H|, and whether L − H is negative. */
export interface Difference {
  readonly size: bigint;
  readonly negative: boolean;
}

export interface KaratsubaNode {
  readonly level: number;
  readonly role: Role;
  /** The length of each operand. */
  readonly words: number;
  readonly a: bigint;
  readonly b: bigint;
  readonly z: bigint;
  /** Of a and of b. A leaf has none. */
  readonly differences: readonly Difference[];
  /** In the order that they run: low, middle, high. A leaf has none. */
  readonly children: readonly KaratsubaNode[];
}

/** A moment of product scanning: before a word product is added, or with a column summed. */
export type ScanStep = { readonly column: number; readonly acc: bigint } & (
  | {
      readonly kind: 'word-product';
      readonly j: number;
      readonly k: number;
      readonly aWord: bigint;
      readonly bWord: bigint;
    }
  | { readonly kind: 'column' }
);

export function halvesOf(value: bigint, weight: bigint): Halves {
  return { low: value % weight, high: value / weight };
}

export function differenceOf({ low, high }: Halves): Difference {
  return { size: low < high ? high - low : low - high, negative: low < high };
}

/** An odd length gives the high half the extra word. */
export function lowWordsOf(words: number): number {
  return Math.floor(words / 2);
}

/** Each level of Karatsuba leaves one product of the shorter half and two of the longer. */
export function wordProductsOf(words: number, levels: number): number {
  if (levels === 0) return words * words;
  const low = lowWordsOf(words);
  return wordProductsOf(low, levels - 1) + 2 * wordProductsOf(words - low, levels - 1);
}

/** W, the weight of the high half of a number of `words` words. */
export function splitWeight({ word }: Shape, words: number): bigint {
  return word ** BigInt(lowWordsOf(words));
}

/** m = −(aL − aH)(bL − bH), from the product of the two differences' sizes. */
export function signedMiddle(size: bigint, [a, b]: readonly Difference[]): bigint {
  return a.negative === b.negative ? -size : size;
}

export function scanSteps({ word }: Shape, words: number, a: bigint, b: bigint): ScanStep[] {
  const [aWords, bWords] = [a, b].map((operand) => digitsOf(operand, word, words));
  const steps: ScanStep[] = [];
  let acc = 0n;
  for (let column = 0; column < 2 * words - 1; column++) {
    const last = Math.min(column, words - 1);
    for (let j = column - last; j <= last; j++) {
      const k = column - j;
      steps.push({ kind: 'word-product', column, j, k, aWord: aWords[j], bWord: bWords[k], acc });
      acc += aWords[j] * bWords[k];
    }
    steps.push({ kind: 'column', column, acc });
    acc /= word;
  }
  return steps;
}

/** Each column gives one word, and the last gives its carry too. */
function scannedProduct(shape: Shape, words: number, a: bigint, b: bigint): bigint {
  const sums = scanSteps(shape, words, a, b).filter(({ kind }) => kind === 'column');
  const stored = sums.map(({ acc }, i) => (i < sums.length - 1 ? acc % shape.word : acc));
  return fromDigits(stored, shape.word);
}

export function karatsubaNode(
  shape: Shape,
  task: Pick<KaratsubaNode, 'level' | 'role' | 'words' | 'a' | 'b'>,
): KaratsubaNode {
  const { level, words } = task;
  if (level === LEAF_LEVEL) {
    const z = scannedProduct(shape, words, task.a, task.b);
    return { ...task, z, differences: [], children: [] };
  }
  const weight = splitWeight(shape, words);
  const [a, b] = [halvesOf(task.a, weight), halvesOf(task.b, weight)];
  const differences = [differenceOf(a), differenceOf(b)];
  const child = (role: Role, length: number, x: bigint, y: bigint): KaratsubaNode =>
    karatsubaNode(shape, { level: level + 1, role, words: length, a: x, b: y });
  const lowWords = lowWordsOf(words);
  const low = child('low', lowWords, a.low, b.low);
  const middle = child('middle', words - lowWords, differences[0].size, differences[1].size);
  const high = child('high', words - lowWords, a.high, b.high);
  const cross = low.z + high.z + signedMiddle(middle.z, differences);
  const z = low.z + (cross + high.z * weight) * weight;
  return { ...task, z, differences, children: [low, middle, high] };
}

/** Nodes and all below them, in the order that they start. */
export function flattenTree<Node extends { readonly children: readonly Node[] }>(
  nodes: readonly Node[],
): Node[] {
  return nodes.flatMap((node) => [node, ...flattenTree(node.children)]);
}
