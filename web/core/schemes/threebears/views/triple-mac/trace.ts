import { LINE, traceAlgorithm1, type Algorithm1Step } from '../../model/algorithm1';
import { alignedWords, type MacOperands, type Shape } from '../../model/shape';

/** One MAC's steps, from the chip or from the toy, beside those of the correct algorithm. */
export interface Trace {
  readonly source: 'chip' | 'toy';
  readonly shape: Shape;
  readonly misprint: boolean;
  readonly operands: MacOperands;
  /** Aligned words. */
  readonly a: readonly bigint[];
  readonly b: readonly bigint[];
  readonly expected: readonly Algorithm1Step[];
  /** The indices at which line 4 starts. */
  readonly columnStarts: readonly number[];
  /** On the chip this is a seek, which is much cheaper forward than back. */
  stepAt(index: number): Algorithm1Step;
  positionOf(index: number): number;
}

/** A step with its neighbours, and the lines that led to it. */
export interface StepInContext {
  readonly index: number;
  readonly previous: Algorithm1Step;
  readonly step: Algorithm1Step;
  readonly expected: Algorithm1Step;
  /** How each line so far of this column, or of the final reduction, first started. */
  readonly lineStarts: ReadonlyMap<number, Algorithm1Step>;
}

export function indicesWhere(
  steps: readonly Algorithm1Step[],
  test: (step: Algorithm1Step) => boolean,
): number[] {
  return [...steps.keys()].filter((index) => test(steps[index]));
}

/** The part of a trace that follows from the operands alone. */
export function modelOf(
  shape: Shape,
  operands: MacOperands,
): Omit<Trace, 'source' | 'misprint' | 'stepAt' | 'positionOf'> {
  const [a, b] = [alignedWords(shape, operands.a), alignedWords(shape, operands.b)];
  const expected = traceAlgorithm1(shape, operands);
  const columnStarts = indicesWhere(expected, ({ line }) => line === LINE.column);
  return { shape, operands, a, b, expected, columnStarts };
}

export function startsPart({ line }: Algorithm1Step): boolean {
  return line === 1 || line === LINE.column || line === LINE.reduction;
}

export function momentAt(trace: Trace, index: number): StepInContext {
  const { expected } = trace;
  let first = index;
  while (!startsPart(expected[first])) first--;
  const lineStarts = new Map<number, Algorithm1Step>();
  for (let earlier = first; earlier < index; earlier++) {
    const { line } = expected[earlier];
    if (!lineStarts.has(line)) lineStarts.set(line, trace.stepAt(earlier));
  }
  const previous = trace.stepAt(Math.max(0, index - 1));
  const step = trace.stepAt(index);
  if (!lineStarts.has(step.line)) lineStarts.set(step.line, step);
  return { index, previous, step, expected: expected[index], lineStarts };
}
