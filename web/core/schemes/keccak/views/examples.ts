/** One bit followed through a step, and one flipped bit through the rounds. */
import { flipBits } from '../../../base/bytes';
import { recordOf } from '../../../base/collections';
import { capitalised, plural } from '../../../base/format';
import { countUp, onesIn, sum } from '../../../base/numbers';
import {
  bitOf,
  bytesOf,
  differenceOf,
  LANE_BITS,
  laneAt,
  lanesOf,
  movedTo,
  OFFSETS,
  placeOf,
  ROUND_CONSTANTS,
  roundsFrom,
  STEPS,
  type Lanes,
  type RoundStates,
  type Step,
} from '../model';
import { nameOfBit, nameOfLane } from './names';

export interface Example {
  /** The other bits that the step reads, in up to two groups. */
  readonly reads: readonly (readonly number[])[];
  /** Where the followed bit is afterwards. */
  readonly to: number;
  readonly text: string;
}

function bitAt(lane: number, z: number): number {
  return LANE_BITS * lane + ((z + LANE_BITS) % LANE_BITS);
}

export function exampleOf(step: Step, before: Lanes, bit: number, round: number): Example {
  const [lane, z] = [Math.floor(bit / LANE_BITS), bit % LANE_BITS];
  const [x, y] = placeOf(lane);
  const own = bitOf(before, bit);
  const subject = `${capitalised(nameOfBit(bit))} is ${own}.`;
  const valuesOf = (bits: readonly number[]): number[] => bits.map((n) => bitOf(before, n));
  switch (step) {
    case 'theta': {
      const column = (dx: number, dz: number): number[] =>
        countUp(5).map((row) => bitAt(laneAt(x + dx, row), z + dz));
      const reads = [column(-1, 0), column(1, -1)];
      const [left, right] = reads.map(valuesOf);
      const [p, q] = [left, right].map((values) => sum(values) % 2);
      const text = `${subject} The column at x − 1 has the parity ${left.join('⊕')} = ${p}. The one at x + 1, one bit lower, has ${right.join('⊕')} = ${q}. So θ makes it ${own} ⊕ ${p} ⊕ ${q} = ${own ^ p ^ q}.`;
      return { reads, to: bit, text };
    }
    case 'rho': {
      const to = bitAt(lane, z + OFFSETS[lane]);
      const wraps = z + OFFSETS[lane] >= LANE_BITS ? ` − ${LANE_BITS}` : '';
      const text = `ρ rotates ${nameOfLane(lane)} by ${plural(OFFSETS[lane], 'place')}, so its bit ${z} becomes bit ${z} + ${OFFSETS[lane]}${wraps} = ${to % LANE_BITS}.`;
      return { reads: [], to, text };
    }
    case 'pi': {
      const text = `π moves each lane from (x, y) to (y, 2x + 3y), modulo 5. So ${nameOfLane(lane)} ${lane === 0 ? 'stays where it is' : `becomes ${nameOfLane(movedTo(lane))}`}.`;
      return { reads: [], to: bitAt(movedTo(lane), z), text };
    }
    case 'chi': {
      const reads = [1, 2].map((dx) => [bitAt(laneAt(x + dx, y), z)]);
      const [b, c] = valuesOf(reads.flat());
      const text = `${subject} The next two in its row are ${b} and ${c}. So χ makes it ${own} ⊕ (NOT ${b} AND ${c}) = ${own ^ (~b & c)}. This AND is the only part of Keccak that is not linear.`;
      return { reads, to: bit, text };
    }
    case 'iota': {
      const bits = onesIn(ROUND_CONSTANTS[round], LANE_BITS);
      const fate = bits.includes(bit) ? `becomes ${own ^ 1}` : `stays ${own}`;
      const text = `In round ${round + 1}, ι flips ${bits.length > 1 ? 'bits' : 'bit'} ${bits.join(', ')} of lane (0, 0), and no other. ${capitalised(nameOfBit(bit))} ${fate}. Without ι, every round would be the same.`;
      return { reads: [bits], to: bit, text };
    }
  }
}

/** The bits in which each state would differ, had this bit of the input been flipped. */
export function spreadOf(input: Lanes, bit: number): RoundStates[] {
  const flipped = roundsFrom(lanesOf(flipBits(bytesOf(input), [bit])));
  return roundsFrom(input).map((states, round) =>
    recordOf(['start', ...STEPS] as const, (stage) =>
      differenceOf(states[stage], flipped[round][stage]),
    ),
  );
}
