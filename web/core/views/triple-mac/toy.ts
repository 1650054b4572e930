import { LINE, loopOnLine, traceAlgorithm1, type Algorithm1Step } from '../../model/algorithm1';
import { alignedWords, digitsOf, TOY_SHAPE, type MacOperands } from '../../model/shape';
import { clamp } from '../../numbers';
import type { Segment, ToyWalk } from '../../walk/walk';
import type { AccumulatorByte, TripleMacData } from './data';
import { sceneAt } from './scene';
import { indicesWhere, momentAt, startsPart, type Trace } from './trace';

/** Two words and two bytes, as on the chip. */
const ACCUMULATOR_DIGITS = 2 * TOY_SHAPE.bytesPerWord + 2;

function digitCells(value: bigint, previous: bigint): AccumulatorByte[] {
  const [now, before] = [value, previous].map((signed) =>
    digitsOf(signed < 0n ? -signed : signed, TOY_SHAPE.byte, ACCUMULATOR_DIGITS),
  );
  return now.map((digit, n) => ({
    value: Number(digit),
    place: 'model',
    changed: digit !== before[n],
  }));
}

function lane(
  steps: readonly Algorithm1Step[],
  starts: (step: Algorithm1Step) => boolean,
  describe: (step: Algorithm1Step) => Pick<Segment, 'label' | 'tone'>,
): Segment[] {
  const end = steps.length - 1;
  return indicesWhere(steps.slice(0, end), starts).map((start, n, all) => ({
    start,
    end: all[n + 1] ?? end,
    ...describe(steps[start]),
  }));
}

function describePart({ line, i }: Algorithm1Step): Pick<Segment, 'label' | 'tone'> {
  if (line === LINE.column) return { label: `Column ${i}`, tone: 'arithmetic' };
  return { label: line === LINE.reduction ? 'Final reduction' : 'Start', tone: 'other' };
}

function describeLine({ line }: Algorithm1Step): Pick<Segment, 'label' | 'tone'> {
  const loop = loopOnLine(line);
  return { label: `Line ${line}`, tone: loop ? `z${loop.target}` : 'other' };
}

/** Algorithm 1 on the toy shape. A position is a step of the model, about to be taken. */
export function tripleMacToy(operands: MacOperands, misprint: boolean): ToyWalk<TripleMacData> {
  const steps = traceAlgorithm1(TOY_SHAPE, operands, misprint);
  const end = steps.length - 1;
  const trace: Trace = {
    source: 'toy',
    shape: TOY_SHAPE,
    misprint,
    operands,
    a: alignedWords(TOY_SHAPE, operands.a),
    b: alignedWords(TOY_SHAPE, operands.b),
    expected: traceAlgorithm1(TOY_SHAPE, operands),
    columnStarts: indicesWhere(steps, ({ line }) => line === LINE.column),
    stepAt: (index) => steps[index],
    positionOf: (index) => index,
  };
  return {
    end,
    grains: ['mac', 'column', 'line', 'word-product', 'instruction'],
    stops: {
      mac: [0, end],
      column: indicesWhere(steps, ({ line }) => line === LINE.columnSummed),
      'word-product': indicesWhere(steps, ({ term }) => term !== undefined),
      instruction: [...steps.keys()],
    },
    lanes: {
      Columns: lane(steps, startsPart, describePart),
      'Algorithm lines': lane(steps, ({ term }) => !term, describeLine),
    },
    lineStartingAt: (position) => (steps[position]?.term ? undefined : steps[position]?.line),
    viewAt(position) {
      const moment = momentAt(trace, clamp(position, 0, end));
      const { index, step, previous } = moment;
      const bytes = step.z.map((value, z) => digitCells(value, previous.z[z]));
      return sceneAt(trace, moment, { position: index, r: step.r, bytes });
    },
  };
}
