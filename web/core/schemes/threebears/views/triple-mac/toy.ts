import { LINE, loopOnLine, traceAlgorithm1, type Algorithm1Step } from '../../model/algorithm1';
import { digitsOf, TOY_SHAPE, type MacOperands } from '../../model/shape';
import { clamp } from '../../../../base/numbers';
import { abutting, laneOf } from '../../../../run/walk/lanes';
import type { ToyWalk } from '../../../../run/walk/toy-walk';
import type { Lane, Segment } from '../../../../run/walk/walk';
import type { AccumulatorByte, TripleMacData } from './data';
import { sceneAt } from './scene';
import { indicesWhere, modelOf, momentAt, startsPart, type Trace } from './trace';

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
    misprint,
    ...modelOf(TOY_SHAPE, operands),
    stepAt: (index) => steps[index],
    positionOf: (index) => index,
  };
  const [parts, lines] = [
    indicesWhere(steps, startsPart),
    indicesWhere(steps, ({ term }) => !term),
  ];
  const lane = (name: string, starts: number[], describe: typeof describeLine): Lane =>
    laneOf(
      name,
      abutting(
        starts.map((start) => ({ start, ...describe(steps[start]) })),
        end,
      ),
    );
  return {
    end,
    stops: {
      mac: [],
      column: [indicesWhere(steps, ({ line }) => line === LINE.columnSummed)],
      line: [lines],
      'word-product': [indicesWhere(steps, ({ term }) => term !== undefined)],
    },
    lanes: [
      lane('Columns', parts, describePart),
      lane('Algorithm lines', lines.slice(0, -1), describeLine),
    ],
    lineStartingAt: (position) => (steps[position]?.term ? undefined : steps[position]?.line),
    resultAt: (position) => steps[clamp(position, 0, end)].r,
    viewAt(position) {
      const moment = momentAt(trace, clamp(position, 0, end));
      const { index, step, previous } = moment;
      const bytes = step.z.map((value, z) => digitCells(value, previous.z[z]));
      return sceneAt(trace, moment, { position: index, r: step.r, bytes });
    },
  };
}
