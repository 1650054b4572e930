/** What the kernels' probes say, turned into the standard's terms. See firmware/keccak/probes.inc. */
import { oncePer } from '../../base/memo';
import { localsAt } from '../../program/debug/locals';
import { pieceAddress, readProbe, type Probe, type ProbePiece } from '../../program/probes';
import { findAddress, type Program } from '../../program/program';
import { KECCAK_STATE_BYTES } from './kernel';
import { LANE_BITS, LANES, lanesOf, STEPS, transposed, type Lanes } from './model';

export const ROUND_PROBE = 'keccak-round';
export const STEP_PROBE = 'keccak-step';

/** In the order of the bits of a probe's `did`. */
const CHORES = [...STEPS, 'load', 'store', 'interleave'] as const;
export type Chore = (typeof CHORES)[number];

/** What a step's probe says without a look at the chip. */
export interface StepNote {
  /** Empty for bookkeeping. */
  readonly did: readonly Chore[];
  readonly slice: number | undefined;
}

function constantOf({ fields }: Probe, name: string): number | undefined {
  const [piece] = fields.get(name) ?? [];
  return fields.has(name) && piece.place === 'constant' ? piece.offset : undefined;
}

export const noteOf = oncePer((probe: Probe): StepNote => {
  const [did = 0, slice] = ['did', 'slice'].map((name) => constantOf(probe, name));
  return {
    did: CHORES.filter((_, bit) => (did >> bit) & 1),
    slice: slice === undefined ? undefined : slice & 7,
  };
});

/** Such a kernel also does each round's θ at the end of the round before. */
export function interleaves(roundProbe: Probe): boolean {
  return roundProbe.fields.has('flipped');
}

/** With no probe to say so, the code that converts lanes shows that a kernel keeps some private. */
export function convertsLanes(program: Program): boolean {
  return findAddress(program, 'keccak_transpose_lanes') !== undefined;
}

function flippedLanes(probe: Probe, data: Uint8Array): number {
  const fields = new Map([['flipped', probe.fields.get('flipped') ?? []]]);
  return Number(BigInt.asUintN(LANES, readProbe({ ...probe, fields }, data).flipped));
}

/** The whole state, if the probe says where it is. */
export function probedState(probe: Probe, data: Uint8Array): Lanes | undefined {
  const bytes = (probe.fields.get('lanes') ?? []).flatMap((piece) => {
    const address = pieceAddress(piece, data);
    return [...data.subarray(address, address + piece.bytes)];
  });
  if (bytes.length !== KECCAK_STATE_BYTES) return undefined;
  const lanes = lanesOf(Uint8Array.from(bytes));
  if (!interleaves(probe)) return lanes;
  const flipped = flippedLanes(probe, data);
  return lanes.map((lane, n) =>
    transposed((flipped >> n) & 1 ? BigInt.asUintN(LANE_BITS, ~lane) : lane),
  );
}

/**
 * The state at a round's probe. A probe for it would change what the compiler makes of portable.c,
 * so there the debug information finds its array `a`, below the SP that the kernel was called with.
 */
export function stateAtRound(
  program: Program,
  probe: Probe,
  data: Uint8Array,
  callerSp: number,
): Lanes | undefined {
  if (probe.fields.has('lanes')) return probedState(probe, data);
  const local = localsAt(program, probe.pcBytes).find(
    ({ name, bytes }) => name === 'a' && bytes === KECCAK_STATE_BYTES,
  );
  return local && lanesOf(data.subarray(callerSp + local.offset));
}

/** One lane's byte of a slice. */
export interface HeldByte {
  /** Undefined if it has gone to SRAM already. */
  readonly register: number | undefined;
  /** As the chip holds it. */
  readonly value: number;
  /** Whether that is the complement of the true byte. */
  readonly complemented: boolean;
}

export function trueByte({ value, complemented }: HeldByte): number {
  return complemented ? value ^ 0xff : value;
}

/** Give it a round's probes in the order that they are passed. */
export class SliceReader {
  private readonly places = new Map<string, readonly ProbePiece[]>();

  read(probe: Probe, data: Uint8Array): HeldByte[] | undefined {
    const key = noteOf(probe).did.join();
    const pieces = probe.fields.get('a') ?? this.places.get(key);
    if (pieces?.length !== LANES || !probe.fields.has('flipped')) return undefined;
    this.places.set(key, pieces);
    const flipped = flippedLanes(probe, data);
    return pieces.map((piece, n) => ({
      register: piece.place === 'registers' ? piece.base : undefined,
      value: data.at(pieceAddress(piece, data)) ?? 0,
      complemented: Boolean((flipped >> n) & 1),
    }));
  }
}
