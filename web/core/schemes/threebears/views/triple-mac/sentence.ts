/** One sentence for each step of Algorithm 1, with the numbers that it really has. */
import { plural } from '../../../../base/format';
import {
  loopOnLine,
  type AccumulatorIndex,
  type Algorithm1Step,
  type ProductIndex,
  type ProductLoop,
  type WordProduct,
} from '../../model/algorithm1';
import type { MacVerdict } from './data';
import { formatBytes, formatElement, formatExact, isDecimal } from './notation';
import type { Trace } from './trace';

const PRODUCT_NAMES = ['aH × bL', '(aL + aH) × bH', 'aL × (bL − bH)'];
const PARTS = ['1', 'λ', 'λ²'];

/** Such as "(A[2] + A[6]) × B[5]". */
export function nameTerm(product: ProductIndex, { j, k }: WordProduct, l: number): string {
  if (product === 0) return `A[${j + l}] × B[${k}]`;
  if (product === 1) return `(A[${j}] + A[${j + l}]) × B[${k + l}]`;
  return `A[${j}] × (B[${k}] − B[${k + l}])`;
}

function describeLoop(trace: Trace, loop: ProductLoop, step: Algorithm1Step, sum: bigint): string {
  const { shape } = trace;
  const { product, target, wrapped } = loop;
  const { i, term } = step;
  const l = shape.halfWords;
  if (term) {
    const scale = wrapped ? `${shape.byte} × ` : '';
    const factors = [term.aFactor, term.bFactor].map((factor) => formatExact(shape, factor));
    const total = formatExact(shape, (wrapped ? shape.byte : 1n) * term.aFactor * term.bFactor);
    return `This step adds ${scale}${nameTerm(product, term, l)} = ${scale}${factors.join(' × ')} = ${total} to Z${target}, which makes ${formatExact(shape, sum)}.`;
  }
  const count = plural(wrapped ? l - 1 - i : i + 1, 'word product');
  const start = `This step sums column ${wrapped ? i + l : i} of ${PRODUCT_NAMES[product]}, ${count}, into Z${target}`;
  if (!wrapped) return `${start}, the sum for the × ${PARTS[target]} part.`;
  return target === 0
    ? `${start}: this column is worth λ³ − 2λ, which is 1 modulo N, so no Z3 is needed.`
    : `${start}: a column past λ wraps round into the next part up, × ${PARTS[target]}.`;
}

function describeVerdict({ shape, misprint }: Trace, { result, expected }: MacVerdict): string {
  const [got, wanted] = [result, expected].map((value) => formatElement(shape, value));
  if (result !== expected) {
    return `The result is wrong: modulo N it is ${got}, but r + a ⋆ b is ${wanted}.${misprint ? ' The misprint in line 37 did that.' : ''}`;
  }
  return `Done: modulo N the result is ${got}, which equals r + a ⋆ b worked out directly.${misprint ? ' The misprint did no harm here, because Z0 was 0 at line 37.' : ''}`;
}

export function describeStep(
  trace: Trace,
  step: Algorithm1Step,
  next: Algorithm1Step,
  verdict: MacVerdict | undefined,
): string {
  if (verdict) return describeVerdict(trace, verdict);
  const { line, i } = step;
  const loop = loopOnLine(line);
  if (loop) return describeLoop(trace, loop, step, next.z[loop.target]);

  const { shape } = trace;
  const l = shape.halfWords;
  const unit = isDecimal(shape) ? 'digit' : 'byte';
  const old = (z: AccumulatorIndex): string => formatExact(shape, step.z[z]);
  const made = (z: AccumulatorIndex): string => formatExact(shape, next.z[z]);
  const word = (index: number): string =>
    `R[${index}] = ${formatExact(shape, step.r[index] ?? 0n)}`;
  const stores = (z: AccumulatorIndex, index: number): string => {
    const low = formatBytes(shape, next.r[index] ?? 0n, shape.bytesPerWord);
    const stored = isDecimal(shape) ? `${old(z)} mod ${shape.word} = ${low}` : `0x${low}`;
    return `This step stores the lowest word of Z${z}, ${stored}, as R[${index}].`;
  };
  const drops = (z: AccumulatorIndex): string =>
    `This step drops the stored word from Z${z}, rounding down: ${old(z)} becomes ${made(z)}, the carry into the next word.`;
  const adds = (z: AccumulatorIndex): string =>
    `This step adds ${word(i)} to the carry in Z${z}, ${old(z)}, which makes ${made(z)}.`;

  switch (line) {
    case 4:
      return `Column ${i} starts. This step clears Z2, while Z0 = ${old(0)} and Z1 = ${old(1)} keep what was carried into this column.`;
    case 12:
      return `This step takes twice Z2 = ${old(2)} from Z0, which leaves ${made(0)}: aL × (bL − bH) is in the × 1 part too, times −2.`;
    case 20:
      return `This step adds Z2 = ${old(2)} and the old ${word(i)} to Z0, which makes ${made(0)}: as λ² = λ + 1, Z2 counts once here and once in Z1.`;
    case 21:
      return `This step adds Z2 = ${old(2)} and the old ${word(i + l)} to Z1, which makes ${made(1)}: this is the λ of λ² = λ + 1.`;
    case 22:
      return `Column ${i} is summed: Z0 = ${old(0)} and Z1 = ${old(1)}. ${stores(0, i)}`;
    case 24:
      return stores(1, i + l);
    case 23:
    case 42:
      return drops(0);
    case 25:
    case 35:
      return drops(1);
    case 26:
      return `Column ${i} has given R[${i}] and R[${i + l}], and leaves the carries Z0 = ${old(0)} and Z1 = ${old(1)} for ${i + 1 < l ? `column ${i + 1}` : 'the final reduction'}.`;
    case 27:
      return `The final reduction starts. This step joins the top ${unit} of ${word(l - 1)} to Z0, so Z0 = ${made(0)} is all that overflows the low half.`;
    case 28:
      return `This step joins the top ${unit} of ${word(2 * l - 1)} to Z1, so Z1 = ${made(1)} is all that overflows the high half.`;
    case 29:
    case 38:
      return `This step clears the top ${unit} of ${word(l - 1)}, which Z0 now holds.`;
    case 30:
      return `This step clears the top ${unit} of ${word(2 * l - 1)}, which Z1 now holds.`;
    case 31:
      return `Z1 = ${old(1)} is worth λ² = λ + 1, so both halves get it. This step adds it to Z0, the high half's share, which makes ${made(0)}.`;
    case 32:
      return `The next steps add Z1 = ${old(1)} to the low half of r, and pass the carry through all ${l} words.`;
    case 33:
      return adds(1);
    case 34:
      return stores(1, i);
    case 37:
      return trace.misprint
        ? `As printed, line 37 multiplies Z0 = ${old(0)} by ${shape.byte}, which has been done already, before it adds the low half's top ${unit}: Z0 becomes ${made(0)}.`
        : `This step adds the top ${unit} of ${word(l - 1)}, the low half's new overflow, to Z0, which makes ${made(0)}.`;
    case 39:
      return `The next steps add Z0 = ${old(0)} to the high half of r, and pass the carry through all ${l} words.`;
    case 40:
      return adds(0);
    case 41:
      return stores(0, i);
    default:
      return `The MAC adds a ⋆ b to r in ${l} columns, with no product ever stored. It first clears Z0, Z1 and Z2, which will sum one column at a time.`;
  }
}
