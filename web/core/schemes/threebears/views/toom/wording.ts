/** What the Toom-Cook view says of a step or a node: its idea, its working and its sentence. */
import { formatCount } from '../../../../base/format';
import { countUp } from '../../../../base/numbers';
import { lengthOf } from '../../../../run/walk/extents';
import { nameOf } from '../../../protocol/names';
import { PIECE_BYTES, PIECES, POINT_GROUPS, POINTS, weightsAt } from '../../model/toom';
import { formatNumber, PRODUCT_NAMES } from '../karatsuba/notation';
import { formatCombination } from '../products';
import type { ToomCost, ToomData, WorkingLine } from './data';
import type { NodeRecord, Reading } from './record';
import { namesOfGroup, titleOf, type ToomStep } from './schedule';

export type Telling = Pick<ToomData, 'title' | 'idea' | 'lines' | 'sentence'>;

const OPERANDS = ['a', 'b'] as const;

/** The left side of each group's equation. firmware/threebears/mac/tuned.inc gives the factors. */
const JOINED = [
  '2c₀',
  '2(d₀ + d₁ + d₂ + d₃)',
  '8(d₀ + 4d₁ + 16d₂ + 64d₃)',
  '32(d₀ + 16d₁ + 256d₂ + 4096d₃)',
  '8(64d₀ + 16d₁ + 4d₂ + d₃)',
];
const SOLVED = ['c₀', 'd₀ = c₁ + c₂x', 'd₁ = c₃ + c₄x', 'd₂ = c₅ + c₆x', 'd₃ = c₇ + c₈x'];
const PRODUCTS = { middle: '|aL − aH|·|bL − bH|', low: 'aL·bL', high: 'aH·bH' };

type Blank = Pick<WorkingLine, 'formula' | 'owner'>;

function filled(blank: Blank, reading: Reading | false): WorkingLine {
  return { ...blank, ...(reading || { value: undefined, holds: undefined }) };
}

const product = (formula: string): Blank => ({ formula, owner: 'product' });
const piecesOf = (operand: string): string[] => countUp(PIECES).map((i) => nameOf(operand, i));

interface StepWords {
  readonly idea: string;
  readonly blanks: readonly Blank[];
  readonly doing: string;
  /** Follows the name of the first value. */
  readonly done: string;
}

function wordsOf({ kind, index }: ToomStep): StepWords {
  switch (kind) {
    case 'split':
      return {
        idea: `Cut into five pieces of ${PIECE_BYTES} bytes, a number is a polynomial: a₀ + a₁x + … + a₄x⁴, with x = 2⁶²⁴. Every piece times every piece would be 25 products, but 9 will do. A little of a₁ is moved to a₀, to keep later values positive.`,
        blanks: OPERANDS.flatMap((owner) => piecesOf(owner).map((formula) => ({ formula, owner }))),
        doing: `Each operand is being cut into five pieces of ${PIECE_BYTES} bytes`,
        done: `Each operand is cut into five pieces of ${PIECE_BYTES} bytes`,
      };
    case 'evaluate':
      return {
        idea: 'The product’s polynomial has nine coefficients, so its values at nine points fix it. These points need only shifts and additions. The values at ±½ are taken 16 times, to stay whole.',
        blanks: POINT_GROUPS[index].flatMap((point) =>
          OPERANDS.map((owner) => ({
            formula: formatCombination(weightsAt(point), piecesOf(owner)),
            owner,
          })),
        ),
        doing: `Both operands are being evaluated at ${namesOfGroup(index)}, with no multiplication`,
        done: `Both operands are evaluated at ${namesOfGroup(index)}, with no multiplication`,
      };
    case 'join':
      return index === 0
        ? {
            idea: 'The product at 0 is already the lowest of the nine coefficients, c₀. Each later pair of points needs it twice over.',
            blanks: [product(JOINED[0])],
            doing: 'The product at 0, which is c₀, is being doubled',
            done: 'The product at 0, which is c₀, is doubled',
          }
        : {
            idea: 'The difference of the two products holds only the odd coefficients, and their sum only the even ones. Put together they give one equation in four unknowns: d₀ = c₁ + c₂x, and so on up to d₃.',
            blanks: [product(JOINED[index])],
            doing: `The products at ${namesOfGroup(index)} are being joined into equation ${index} of 4`,
            done: `The products at ${namesOfGroup(index)} are joined into equation ${index} of 4`,
          };
    case 'solve':
      return {
        idea: 'Four equations give the four unknowns, by additions, shifts and exact divisions by small numbers. This is the price of having made only nine products.',
        blanks: SOLVED.map(product),
        doing: 'The four equations are being solved for the product’s coefficients',
        done: 'The four equations are solved for the product’s coefficients',
      };
    default:
      return {
        idea: 'The product is c₀ + d₀x + d₁x³ + d₂x⁵ + d₃x⁷, but it is never put together. The rule λ² = λ + 1 folds each part straight into r.',
        blanks: [product('r + a ⋆ b')],
        doing: 'The coefficients are being folded into r, modulo N',
        done: 'The coefficients are folded into r, modulo N',
      };
  }
}

/** For any step but a multiplication, which its nodes tell. */
export function tellStep(step: ToomStep, made: readonly Reading[], now: number): Telling {
  const { idea, blanks, doing, done } = wordsOf(step);
  const isDone = now >= step.end;
  const cycles = `${formatCount(lengthOf(step))} cycles`;
  return {
    title: titleOf(step),
    idea,
    lines: blanks.map((blank, i) => filled(blank, isDone && made[i])),
    sentence: isDone
      ? `${done}, in ${cycles}: ${blanks[0].formula} = ${formatNumber(made[0].value)}.`
      : `${doing}, which takes ${cycles}.`,
  };
}

/** `path` goes from the top of a point's tree down to the node. */
export function nameOfNode(point: number, path: readonly NodeRecord[]): string {
  const letters = path.flatMap(({ role }) => (role ? PRODUCT_NAMES[role] : []));
  return [`At ${POINTS[point].name}`, ...letters].join(' › ');
}

function nodeSentence(subject: string, node: NodeRecord, now: number): string {
  const { a, b, z, bytes, children } = node;
  const factors = `${formatNumber(a.value)} × ${formatNumber(b.value)}`;
  if (now >= node.end) {
    return `${subject} has made ${factors} = ${formatNumber(z.value)}, in ${formatCount(lengthOf(node))} cycles.`;
  }
  if (children.length === 0) return `${subject} multiplies ${factors}, in the registers.`;
  const made = children.filter(({ end }) => end <= now).length;
  if (made === children.length) {
    return `${subject} adds its three products up into one of ${2 * bytes} bytes.`;
  }
  if (made > 0) return `${subject} has ${made} of its three products, and calls for the next.`;
  return `${subject} splits ${factors} into three products of at most ${children[0].bytes} bytes, where long multiplication needs four.`;
}

function leafIdea(bytes: number, multiplications: number): string {
  const cause = multiplications < bytes ** 2 ? ' One last level of Karatsuba saves the rest.' : '';
  return `A leaf is so short that its factors can wait in the registers, with no loop. It makes ${formatCount(multiplications)} byte products, where long multiplication makes ${formatCount(bytes ** 2)}.${cause}`;
}

export function tellNode(
  point: number,
  path: readonly NodeRecord[],
  cost: ToomCost,
  now: number,
): Telling {
  const node = path[path.length - 1];
  const { bytes, children } = node;
  const isLeaf = children.length === 0;
  const subject = `${isLeaf ? 'A leaf' : 'A node'} of ${bytes} bytes, in the product at ${POINTS[point].name},`;
  return {
    title: `${nameOfNode(point, path)}: ${bytes} × ${bytes} bytes`,
    idea: isLeaf
      ? leafIdea(bytes, cost.leafMultiplications[bytes])
      : 'Karatsuba cuts each factor into a low part L and a high part H. The two cross products are needed only as a sum, and that is ℓ\u00a0+\u00a0h\u00a0−\u00a0m, so three products do for four.',
    lines: [
      ...OPERANDS.map((owner) => filled({ formula: owner, owner }, node[owner])),
      ...children.map(({ role = 'low', z, end }) =>
        filled(product(`${PRODUCT_NAMES[role]} = ${PRODUCTS[role]}`), now >= end && z),
      ),
      filled(product('a·b'), now >= node.end && node.z),
    ],
    sentence: nodeSentence(subject, node, now),
  };
}
