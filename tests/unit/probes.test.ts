import { expect, it } from 'vitest';
import { parseProbes, readProbe } from '../../web/core/program/probes';

const [CONSTANT, REGISTERS, MEMORY] = [2, 3, 4];
const text = (name: string): number[] => [...Buffer.from(name), 0];
const probe = (name: string, pcBytes: number): number[] => [1, ...text(name), pcBytes, 0, 0, 0];

function piece(tag: number, name: string, { signed = 0, base = 0, bytes = 1, offset = 0 }) {
  return [tag, ...text(name), signed, base, bytes, 0, offset & 0xff, (offset >> 8) & 0xff];
}

it('reads constants, registers and memory, and joins the pieces of a value', () => {
  const section = [
    ...probe('discarded', 0),
    ...probe('column', 0x20),
    ...piece(CONSTANT, 'line', { bytes: 2, offset: 65_535 }),
    ...piece(CONSTANT, 'empty', { bytes: 0 }),
    ...piece(REGISTERS, 'Z0', { base: 2 }),
    ...piece(MEMORY, 'Z0', { base: 28, offset: -1, signed: 1 }),
  ];
  const data = new Uint8Array(0x200);
  [data[2], data[28], data[29], data[0x10f]] = [0xfe, 0x10, 0x01, 0xff];
  const probes = parseProbes(Uint8Array.from(section), 'x.elf');
  expect(probes).toMatchObject([{ name: 'column', pcBytes: 0x20 }]);
  expect(readProbe(probes[0], data)).toEqual({ line: 65_535n, empty: 0n, Z0: -2n });
});
