/** The Keccak permutation, which several families hash with. */
import { equalBytes } from '../../base/bytes';
import { updated } from '../../run/kem/entry-points';
import { bytesFromSeed } from '../../run/kem/seed';
import { SHORT_KERNEL_CYCLES, times, type Kernel } from '../../run/kem/kernel';
import type { Phase } from '../../run/phases';

export const KECCAK_STATE_BYTES = 200;
export const KECCAK_PHASE: Phase = {
  symbol: 'keccak_f1600',
  label: 'Keccak permutation',
  short: 'Keccak',
  work: 'hashing',
};
export const KECCAK_LANES_PHASE: Phase = { ...KECCAK_PHASE, symbol: 'keccak_f1600_lanes' };

export const KECCAK_KERNEL: Kernel = {
  name: 'keccak',
  symbol: 'keccak_f1600',
  arguments: [updated('state', KECCAK_STATE_BYTES)],
  returnsStatus: false,
  agree: equalBytes,
  inputsFrom: (seed) => ({ state: bytesFromSeed(seed, 'state', KECCAK_STATE_BYTES) }),
  cases: (seed) => [
    { name: 'the state is zero', inputs: { state: new Uint8Array(KECCAK_STATE_BYTES) } },
    {
      name: 'the state is all ones',
      inputs: { state: new Uint8Array(KECCAK_STATE_BYTES).fill(0xff) },
    },
    ...times(6, (i) => ({
      name: `the state is random (draw ${i + 1})`,
      inputs: { state: bytesFromSeed(seed, `state${i}`, KECCAK_STATE_BYTES) },
    })),
  ],
  maxCycles: SHORT_KERNEL_CYCLES,
};
