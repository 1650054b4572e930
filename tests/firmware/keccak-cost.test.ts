/** What each permutation may cost. keccak.test.ts checks their answers. */
import { expect, it } from 'vitest';
import { image, runOnChip } from '../support/assets';

const state = new Uint8Array(200);

/** Code and tables. */
function keccakFlashBytes(id: string): number {
  return image(id)
    .program.elf.symbols.filter(({ name }) => name.startsWith('keccak_'))
    .reduce((sum, { size }) => sum + size, 0);
}

// The compact limits are the figures reported for XKCP's compact AVR code.
it.each([
  { id: 'keccak-fast-bbear', cycles: 75_000, stackBytes: 32, flashBytes: 12_288 },
  { id: 'keccak-compact-bbear', cycles: 176_354, stackBytes: 16, flashBytes: 1_032 },
])('$id permutes in under $cycles cycles and $flashBytes bytes of flash', ({ id, ...limit }) => {
  const { cycles, stackBytes } = runOnChip(image(id), 'keccak', { state });
  expect(cycles).toBeLessThan(limit.cycles);
  expect(stackBytes).toBeLessThan(limit.stackBytes);
  expect(keccakFlashBytes(id)).toBeLessThan(limit.flashBytes);
});

it.each(['c', 'compact', 'fast'])('the %s permutation has no static RAM', (keccak) => {
  expect(image(`keccak-${keccak}-bbear`).program.staticRamBytes).toBe(0);
});
