import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ByteReader } from '../../web/core/program/byte-reader';
import { addressOf, type Program } from '../../web/core/program/program';
import { lineTableOf } from '../../web/core/program/debug/lines';
import { localsAt } from '../../web/core/program/debug/locals';
import { programOf } from '../support/assemble';
import { image } from '../support/assets';
import { refusal } from '../support/refusal';

const { program } = image('me-bbear');

function withSection(name: string, change: (data: Uint8Array) => Uint8Array): Program {
  const sections = program.elf.sections.map((section) =>
    section.name === name ? { ...section, data: change(Uint8Array.from(section.data)) } : section,
  );
  return { ...program, elf: { ...program.elf, sections } };
}

it('reads LEB128, and refuses one without end', () => {
  const reader = (...bytes: number[]) => new ByteReader(Uint8Array.from(bytes), 'damaged');
  expect([
    reader(0xb9, 0x64).uleb(),
    reader(0x7e).sleb(),
    reader(0xff, 0x7e).sleb(),
    reader(0xff, 0).sleb(),
  ]).toEqual([12857, -2, -129, 127]);
  expect(refusal(() => reader(...Array(300).fill(0x80), 1).uleb())).toBe('damaged');
});

it('maps an address to its line and back', () => {
  const table = lineTableOf(program);
  const startBytes = addressOf(program, 'bears_keygen');
  const line = table.lineAt(startBytes)!;
  expect(line.file).toBe('threebears/kem.c');
  expect(table.rangesOf(line)[0]).toMatchObject({ startBytes });
  expect(table.linesByFile.get(line.file)).toContain(line.line);
});

it('gives the vectors no line, though discarded code claims their addresses', () => {
  expect(lineTableOf(program).lineAt(0)).toBeUndefined();
});

it('has no lines or locals for a program without debugging data', () => {
  const bare = programOf('nop');
  expect([lineTableOf(bare).ranges, lineTableOf(bare).problem, localsAt(bare, 0)]).toEqual([
    [],
    undefined,
    [],
  ]);
});

it('says why a cut line table gives no lines', () => {
  expect(lineTableOf(withSection('.debug_line', (data) => data.subarray(0, -3)))).toMatchObject({
    ranges: [],
    problem: 'me-bbear has a damaged .debug_line section.',
  });
});

it.each(['line', 'info', 'abbrev', 'frame', 'ranges', 'str'])(
  'survives damage to .debug_%s',
  (name) => {
    const patches = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)), {
      minLength: 1,
      maxLength: 8,
    });
    const property = fc.property(patches, (changes) => {
      const damaged = withSection(`.debug_${name}`, (data) => {
        for (const [at, byte] of changes) data[at % data.length] = byte;
        return data;
      });
      if (name !== 'line') return void localsAt(damaged, 0x1000);
      const { ranges } = lineTableOf(damaged);
      expect(
        ranges.every((range, i) => i === 0 || range.startBytes >= ranges[i - 1].endBytes),
      ).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: name === 'line' ? 150 : 25 });
  },
);

it('survives any stabs', () => {
  const entry = fc.tuple(fc.nat(9), fc.constantFrom(0x24, 0x44, 0x64, 0x84), fc.nat(), fc.nat());
  const property = fc.property(fc.array(entry), fc.nat(2), (entries, cut) => {
    const words = entries.flatMap(([text, type, line, value]) => [
      text,
      type | (line << 16),
      value >> (line % 32),
    ]);
    const stabs = new Uint8Array(Uint32Array.from(words).buffer);
    const sections = Object.entries({
      '.stab': stabs.subarray(0, stabs.length - (cut >> 1)),
      '.stabstr': new TextEncoder().encode('\0a.c\0f:F\0'),
    }).map(([name, data]) => ({ name, data, address: 0, size: data.length, executable: false }));
    const { ranges } = lineTableOf({ ...program, elf: { ...program.elf, sections } });
    expect(ranges.every((range, i) => i === 0 || range.startBytes >= ranges[i - 1].endBytes)).toBe(
      true,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
