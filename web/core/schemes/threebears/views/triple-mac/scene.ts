/** The part of the view that the chip and the toy share. */
import {
  LINE,
  loopOnLine,
  PRODUCT_LOOPS,
  wordProduct,
  type Algorithm1Step,
} from '../../model/algorithm1';
import { floorMod, fromAlignedWords, macResidue } from '../../model/shape';
import { countUp } from '../../../../base/numbers';
import type { AccumulatorByte, MacVerdict, ResultState, Rhombus, TripleMacData } from './data';
import { describeStep } from './sentence';
import { columnSums, reductionSoFar } from './sums';
import type { StepInContext, Trace } from './trace';

function operandWordsRead({ line, term }: Algorithm1Step, l: number): [number[], number[]] {
  if (!term) return [[], []];
  const { j, k } = term;
  const product = loopOnLine(line)?.product;
  if (product === 0) return [[j + l], [k]];
  return product === 1 ? [[j + l, j], [k + l]] : [[j], [k + l, k]];
}

function resultWordsUsed({ line, i }: Algorithm1Step, l: number): number[] {
  if ([20, 22, 23, 33, 34, 35, 40, 41, 42].includes(line)) return [i];
  if ([21, 24, 25].includes(line)) return [i + l];
  if (line === 26) return [i + l, i];
  if ([27, 29, 37, 38].includes(line)) return [l - 1];
  return [28, 30].includes(line) ? [2 * l - 1] : [];
}

function resultState({ line, i }: Algorithm1Step, l: number, index: number): ResultState {
  if (line < LINE.reduction) {
    const storedByLine = index < l ? 22 : 24;
    return index % l < i + Number(line > storedByLine) ? 'summed' : 'old';
  }
  const finalWords = line <= 32 ? 0 : i + Number(line === 35 || line === 42);
  return index < finalWords ? 'final' : 'summed';
}

function rhombusAt(trace: Trace, { line }: Algorithm1Step): Rhombus {
  const { a, b, shape } = trace;
  const product = PRODUCT_LOOPS.findLast((loop) => loop.line <= line)?.product ?? 0;
  const indices = countUp(shape.halfWords);
  const cell = (j: number, k: number): bigint => {
    const { aFactor, bFactor } = wordProduct(product, a, b, j, k);
    return aFactor * bFactor;
  };
  return {
    product,
    columnStarts: trace.columnStarts.map((index) => trace.positionOf(index)),
    cells: trace.source === 'toy' ? indices.map((k) => indices.map((j) => cell(j, k))) : undefined,
  };
}

function sameStep(step: Algorithm1Step, expected: Algorithm1Step): boolean {
  const values = ({ line, i, z, r, term }: Algorithm1Step): unknown[] => [
    ...[line, i, ...z, ...r],
    ...[term?.j, term?.k, term?.aFactor, term?.bFactor],
  ];
  const wanted = values(expected);
  return values(step).every((value, index) => value === wanted[index]);
}

function verdictOn({ shape, operands }: Trace, words: readonly bigint[]): MacVerdict {
  return {
    result: floorMod(fromAlignedWords(shape, words), shape.modulus),
    expected: macResidue(shape, operands),
  };
}

function nearestWordProduct({ expected }: Trace, index: number): number {
  for (let later = index; later < expected.length; later++) if (expected[later].term) return later;
  return expected.findLastIndex((step) => step.term);
}

/** What there is at the cursor itself, which on the chip may be partway through a step. */
export interface AtCursor {
  readonly position: number;
  readonly r: readonly bigint[];
  readonly bytes: readonly (readonly AccumulatorByte[])[];
}

export function sceneAt(trace: Trace, moment: StepInContext, cursor: AtCursor): TripleMacData {
  const { source, shape, misprint } = trace;
  const { index, step, expected } = moment;
  const l = shape.halfWords;
  const next = trace.stepAt(Math.min(index + 1, trace.expected.length - 1));
  const verdict = step.line === LINE.end ? verdictOn(trace, cursor.r) : undefined;
  const [aLit, bLit] = operandWordsRead(step, l);
  return {
    sentence: describeStep(trace, step, next, verdict),
    source,
    shape,
    misprint,
    position: cursor.position,
    step: { line: step.line, i: step.i, term: step.term },
    midStep: cursor.position !== trace.positionOf(index),
    agrees: sameStep(step, expected),
    a: { words: trace.a, lit: aLit },
    b: { words: trace.b, lit: bLit },
    r: {
      words: cursor.r,
      lit: resultWordsUsed(step, l).filter((word) => word < 2 * l),
      states: cursor.r.map((_, word) => resultState(step, l, word)),
    },
    rhombus: rhombusAt(trace, step),
    accumulators: cursor.bytes.map((bytes, z) => ({
      bytes,
      value: step.z[z],
      expected: expected.z[z],
    })),
    sums: columnSums(moment),
    reduction: reductionSoFar(trace, moment),
    verdict,
    nearestWordProduct: trace.positionOf(nearestWordProduct(trace, index)),
  };
}
