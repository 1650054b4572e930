/** Where each byte of Z0, Z1 and Z2 lives. A probe says so; between probes, loads and stores do. */
import type { Probe } from '../../../../program/probes';
import { ACCUMULATOR_NAMES } from './chip-trace';
import type { Executed } from './executed';

export const ACCUMULATOR_BYTES = 10;

/** A register's number, or the byte's home in the frame. */
export type BytePlace = number | 'stack' | 'idle';

/** By accumulator, then byte. A byte that the probe leaves out is idle. */
export function placesAtProbe(probe: Probe | undefined): BytePlace[][] {
  return ACCUMULATOR_NAMES.map((name) => {
    const places = (probe?.fields.get(name) ?? []).flatMap(({ place, base, bytes }) =>
      Array.from({ length: bytes }, (_, n): BytePlace =>
        place === 'registers' ? base + n : 'stack',
      ),
    );
    return Array.from({ length: ACCUMULATOR_BYTES }, (_, n) => places[n] ?? 'idle');
  });
}

export interface ByteMove {
  readonly accumulator: number;
  readonly byte: number;
  readonly to: BytePlace;
}

/** The accumulator byte that an instruction fetches or puts back, if it does. */
export function moveBy(instruction: Executed, homes: readonly number[]): ByteMove | undefined {
  const { mnemonic, frameAddress, d } = instruction;
  if (frameAddress === undefined) return undefined;
  const accumulator = homes.findIndex(
    (home) => home <= frameAddress && frameAddress < home + ACCUMULATOR_BYTES,
  );
  // A byte loaded into r0 is only being added to another accumulator.
  if (accumulator < 0 || (mnemonic === 'ldd' && d === 0)) return undefined;
  const byte = frameAddress - homes[accumulator];
  return { accumulator, byte, to: mnemonic === 'ldd' ? d : 'stack' };
}

export function placesAfter(
  probe: Probe | undefined,
  instructions: readonly Executed[],
  homes: readonly number[],
): BytePlace[][] {
  const places = placesAtProbe(probe);
  for (const instruction of instructions) {
    const move = moveBy(instruction, homes);
    if (move) places[move.accumulator][move.byte] = move.to;
  }
  return places;
}
