/** Keccak-f[1600] a step at a time, as FIPS 202 gives it. Lane (x, y) has the number x + 5y. */
import { fromLittleEndian } from '../../base/bytes';
import { countUp } from '../../base/numbers';

export const ROUNDS = 24;
export const LANES = 25;
export const LANE_BITS = 64;
export const LANE_BYTES = 8;
export const STATE_BITS = LANES * LANE_BITS;

export const STEPS = ['theta', 'rho', 'pi', 'chi', 'iota'] as const;
export type Step = (typeof STEPS)[number];
export const LETTERS: Readonly<Record<Step, string>> = {
  theta: 'θ',
  rho: 'ρ',
  pi: 'π',
  chi: 'χ',
  iota: 'ι',
};

/** A round's state as it starts, or after one of its steps. */
export type Stage = 'start' | Step;
export type Lanes = readonly bigint[];
export type RoundStates = Readonly<Record<Stage, Lanes>>;

export function stageBefore(step: Step): Stage {
  return step === 'theta' ? 'start' : STEPS[STEPS.indexOf(step) - 1];
}

const ALL_LANES = countUp(LANES);
const FIVE = countUp(5);
const EIGHT = countUp(8);

/** x and y count modulo 5, from -5 upward. */
export function laneAt(x: number, y: number): number {
  return ((x + 5) % 5) + 5 * ((y + 5) % 5);
}

export function placeOf(lane: number): [x: number, y: number] {
  return [lane % 5, Math.floor(lane / 5)];
}

/** Where π takes a lane. */
export function movedTo(lane: number): number {
  const [x, y] = placeOf(lane);
  return laneAt(y, 2 * x + 3 * y);
}

/** The lane that π brings to each place. */
export const MOVED_FROM = ALL_LANES.map((to) => ALL_LANES.findIndex((n) => movedTo(n) === to));

/** How far ρ rotates each lane. Algorithm 2. */
export const OFFSETS: readonly number[] = (() => {
  const offsets = ALL_LANES.map(() => 0);
  for (let t = 0, lane = 1; t < LANES - 1; t++, lane = movedTo(lane)) {
    offsets[lane] = (((t + 1) * (t + 2)) / 2) % LANE_BITS;
  }
  return offsets;
})();

/** Algorithms 5 and 6. */
export const ROUND_CONSTANTS: readonly bigint[] = (() => {
  let register = 1;
  return countUp(ROUNDS).map(() => {
    let constant = 0n;
    for (let j = 0; j < 7; j++) {
      constant |= BigInt(register & 1) << BigInt(2 ** j - 1);
      register = (register << 1) ^ ((register >> 7) * 0x171);
    }
    return constant;
  });
})();

function rotated(lane: bigint, bits: number): bigint {
  return BigInt.asUintN(LANE_BITS, (lane << BigInt(bits)) | (lane >> BigInt(LANE_BITS - bits)));
}

export function columnParities(a: Lanes): Lanes {
  return FIVE.map((x) => FIVE.reduce((parity, y) => parity ^ a[laneAt(x, y)], 0n));
}

function roundStates(start: Lanes, round: number): RoundStates {
  const c = columnParities(start);
  const effects = FIVE.map((x) => c[(x + 4) % 5] ^ rotated(c[(x + 1) % 5], 1));
  const theta = start.map((lane, n) => lane ^ effects[n % 5]);
  const rho = theta.map((lane, n) => rotated(lane, OFFSETS[n]));
  const pi = MOVED_FROM.map((n) => rho[n]);
  const chi = pi.map((lane, n) => {
    const [x, y] = placeOf(n);
    return lane ^ (~pi[laneAt(x + 1, y)] & pi[laneAt(x + 2, y)]);
  });
  const iota = chi.map((lane, n) => (n === 0 ? lane ^ ROUND_CONSTANTS[round] : lane));
  return { start, theta, rho, pi, chi, iota };
}

/** The last one's `iota` is the permutation's output. */
export function roundsFrom(input: Lanes): RoundStates[] {
  const rounds: RoundStates[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(roundStates(rounds.at(-1)?.iota ?? input, round));
  }
  return rounds;
}

export function lanesOf(bytes: Uint8Array): Lanes {
  return ALL_LANES.map((n) =>
    fromLittleEndian(bytes.subarray(LANE_BYTES * n, LANE_BYTES * (n + 1))),
  );
}

export function bytesOf(lanes: Lanes): Uint8Array {
  const view = new DataView(new ArrayBuffer(LANES * LANE_BYTES));
  lanes.forEach((lane, n) => view.setBigUint64(LANE_BYTES * n, lane, true));
  return new Uint8Array(view.buffer);
}

/** Bit z of lane n has the number 64n + z, as in the standard's bit string. */
export function bitOf(lanes: Lanes, bit: number): number {
  return Number((lanes[Math.floor(bit / LANE_BITS)] >> BigInt(bit % LANE_BITS)) & 1n);
}

export function countOnes(lanes: Lanes): number {
  return lanes.reduce((ones, lane) => ones + lane.toString(2).replaceAll('0', '').length, 0);
}

export function differenceOf(a: Lanes, b: Lanes): Lanes {
  return a.map((lane, n) => lane ^ b[n]);
}

/** Byte j of a lane's interleaved form: its bits j, j + 8, …, j + 56. */
export function interleavedByte(lane: bigint, j: number): number {
  const spread = (lane >> BigInt(j)) & 0x0101010101010101n;
  // The product gathers bit 8k at bit 56 + k, and no two of its terms meet.
  return Number(((spread * 0x0102040810204080n) >> 56n) & 0xffn);
}

/** Which byte of an interleaved lane ρ takes to byte j. */
export function byteBeforeRho(lane: number, j: number): number {
  return (j + LANE_BYTES - (OFFSETS[lane] % LANE_BYTES)) % LANE_BYTES;
}

/** Into the interleaved form, or out of it: the same exchange of bits does both. */
export function transposed(lane: bigint): bigint {
  return fromLittleEndian(Uint8Array.from(EIGHT, (j) => interleavedByte(lane, j)));
}
