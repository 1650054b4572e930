/** What each step and node of a tuned MAC made, read from the chip and compared with the model. */
import { fromLittleEndian, toLittleEndian } from '../../../../base/bytes';
import { oncePer } from '../../../../base/memo';
import { countUp } from '../../../../base/numbers';
import type { ProbeEvent } from '../../../../run/history/probe-log';
import { numberAt, sramAt, valuesAt, type RecordedRun } from '../../../../run/history/recording';
import type { Role } from '../../model/algorithm2-tree';
import { ALIGNED_BYTES, fromAligned, reduce } from '../../model/field';
import { macResidue, REAL_SHAPE } from '../../model/shape';
import {
  joinedOf,
  karatsubaFactors,
  PIECES,
  piecesOf,
  POINT_GROUPS,
  POINTS,
  solutionOf,
  valueAt,
  type Factors,
} from '../../model/toom';
import { addressOfField, bytesOfField } from '../products';
import { ROLES, type Call, type Schedule, type ToomStep } from './schedule';

/** A number from the chip, and whether it is the model's. */
export interface Reading {
  readonly value: bigint;
  readonly holds: boolean;
}

export interface NodeRecord extends Omit<Call, 'children'> {
  /** Undefined at the top of a tree. */
  readonly role: Role | undefined;
  readonly a: Reading;
  readonly b: Reading;
  readonly z: Reading;
  readonly children: readonly NodeRecord[];
}

export interface MacRecord {
  /** What each step made. Where it makes something of both operands, a's come first. */
  readonly made: readonly (readonly Reading[])[];
  readonly roots: readonly NodeRecord[];
}

function compared(values: readonly bigint[], expected: readonly bigint[]): Reading[] {
  return expected.map((right, i) => ({ value: values[i], holds: values[i] === right }));
}

/** A middle product is handed b's difference first, so below it the operands have `swapped`. */
function readNode(
  run: RecordedRun,
  call: Call,
  factors: Factors,
  role?: Role,
  swapped = false,
): NodeRecord {
  const given = valuesAt(run, call.entry);
  const [a, b] = compared(swapped ? [given.b, given.a] : [given.a, given.b], factors);
  const parts = karatsubaFactors(factors, call.children.at(0)?.bytes ?? 0);
  const children = call.children.map((child, i) =>
    readNode(run, child, parts[ROLES[i]], ROLES[i], swapped !== (ROLES[i] === 'middle')),
  );
  const product = numberAt(run, call.end, Number(given.z), 2 * call.bytes);
  const [z] = compared([product], [factors[0] * factors[1]]);
  return { ...call, role, a, b, z, children };
}

/** The `count` signed numbers of a field, which take turns in blocks, or else lie whole. */
function numbersIn(run: RecordedRun, event: ProbeEvent, field: string, count: number): bigint[] {
  const values = valuesAt(run, event);
  const bytes = toLittleEndian(values[field], bytesOfField(event, field));
  const block = Number(values.block ?? bytes.length / count);
  return countUp(count).map((number) => {
    const own = bytes.filter((_, i) => Math.floor(i / block) % count === number);
    return BigInt.asIntN(8 * own.length, fromLittleEndian(own));
  });
}

export const recordOfMac = oncePer((schedule: Schedule, run: RecordedRun): MacRecord => {
  const given = valuesAt(run, schedule.entry);
  const [r, a, b] = [given.r, given.a, given.b].map((value) =>
    fromAligned(toLittleEndian(value, ALIGNED_BYTES)),
  );
  const resultAt = addressOfField(run, schedule.entry, 'r');
  const [aPieces, bPieces] = [a, b].map(piecesOf);
  const solution = solutionOf(aPieces, bPieces);
  const factors = POINTS.map((point): Factors => [
    valueAt(aPieces, point),
    valueAt(bPieces, point),
  ]);
  const roots: NodeRecord[] = [];

  const read = ({ kind, index, event, end }: ToomStep): Reading[] => {
    if (kind === 'multiply') {
      roots.push(readNode(run, schedule.roots[index], factors[index]));
      return [];
    }
    if (!event) {
      const value = fromAligned(sramAt(run, end, resultAt, ALIGNED_BYTES));
      return [{ value, holds: reduce(value) === macResidue(REAL_SHAPE, { r, a, b }) }];
    }
    if (kind === 'split') {
      const pieces = ['a_pieces', 'b_pieces'].flatMap((name) =>
        numbersIn(run, event, name, PIECES),
      );
      return compared(pieces, [...aPieces, ...bPieces]);
    }
    if (kind === 'evaluate') {
      const expected = POINT_GROUPS[index].flatMap((point) => factors[POINTS.indexOf(point)]);
      return compared(numbersIn(run, event, 'values', 4), expected);
    }
    const values = Object.values(valuesAt(run, event));
    return compared(values, kind === 'join' ? [joinedOf(solution)[index]] : solution);
  };
  return { made: schedule.steps.map(read), roots };
});
