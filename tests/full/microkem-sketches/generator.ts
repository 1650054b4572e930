/** MicroKem's generator, as arduino-builder compiles it. GENERATOR_RESETS lengthens the random walk. */
import { beforeAll, describe, expect, it } from 'vitest';
import type { Sketchbook } from '../../../firmware/tools/arduino';
import { checkCall } from '../../../web/core/analysis/leaks/check';
import { Machine } from '../../../web/core/avr/machine';
import { register } from '../../../web/core/avr/peripherals/peripheral';
import { toHex } from '../../../web/core/base/bytes';
import { loadProgram } from '../../../web/core/program/load';
import { symbolsNamed, type Program } from '../../../web/core/program/program';
import { bytesFromSeed } from '../../../web/core/run/kem/seed';
import { finish } from '../../../web/core/run/sliced';
import { modelStart } from '../../support/generator-model';
import SKETCH from './generator.ino?raw';

const RESETS = Number(process.env.GENERATOR_RESETS ?? 200);
const [NOT_SEEDED, NO_EEPROM, EEPROM_FAILED] = [-4, -5, -6];
const ADDRESS = 300;
const blank = () => new Uint8Array(80).fill(0xff);
const seedOf = (name: string | number) => bytesFromSeed(`${name}`, 'generator', 32);

let program: Program;

/** A chip from reset, whose EEPROM holds `region` among bytes that are someone else's. */
class Chip {
  readonly machine = new Machine(program);
  /** Each write: its place in the region, and the region once it was done. */
  readonly writes: { at: number; after: Uint8Array }[] = [];
  /** A worn-out cell, which keeps its value. */
  stuckAt: number | undefined;
  private readonly bufferAddress = symbolsNamed(program, 'buffer')[0].value & 0xffff;

  constructor(
    region: Uint8Array,
    private readonly address = ADDRESS,
  ) {
    const { cpu, peripherals } = this.machine;
    const { eeprom } = peripherals;
    eeprom.contents.fill(0x5a).set(region, address);
    const [control, cell] = ['EECR', 'EEARL'].map((name) => register(program.chip.io, name));
    const usual = cpu.writeHooks[control];
    cpu.writeHooks[control] = (...args) => {
      const before = eeprom.contents;
      usual(...args);
      const at = cpu.dataView.getUint16(cell, true) - address;
      if (eeprom.contents !== before) this.writes.push({ at, after: this.region });
      if (at === this.stuckAt) eeprom.contents = before;
      return true;
    };
    this.call(2, 0); // C's start-up would clear the buffer
  }

  get region() {
    return this.machine.peripherals.eeprom.contents.slice(this.address, this.address + 80);
  }

  get buffer() {
    return this.machine.cpu.data.subarray(this.bufferAddress, this.bufferAddress + 100);
  }

  start(seed?: Uint8Array, address = this.address) {
    if (seed) this.buffer.set(seed);
    return this.call(seed ? 0 : 1, address);
  }

  draw(count = 32) {
    this.buffer.fill(0xaa);
    const status = this.call(2, count);
    expect(this.buffer.subarray(count).every((byte) => byte === 0xaa)).toBe(true);
    return { status, bytes: toHex(this.buffer.subarray(0, count)) };
  }

  private call(command: number, number: number) {
    const { machine } = this;
    const { cpu } = machine;
    const ports = ['GPIOR0', 'GPIOR1', 'GPIOR2'].map((name) => register(program.chip.io, name));
    [command, number & 0xff, number >> 8].forEach((byte, i) => (cpu.data[ports[i]] = byte));
    let status = NaN;
    cpu.writeHooks[ports[0]] = (byte) => {
      status = (byte << 24) >> 24;
      machine.stop = { reason: 'halted' };
      return true;
    };
    machine.stop = undefined;
    expect(machine.run(cpu.cycles + 5_000_000)).toEqual({ reason: 'halted' });
    return status;
  }
}

/** Starts a chip and holds it to the model. Gives the chip, and its first output if it has one. */
function startChecked(region: Uint8Array, seed?: Uint8Array) {
  const [chip, model] = [new Chip(region), modelStart(region, seed)];
  expect(chip.start(seed)).toBe(model ? 0 : NOT_SEEDED);
  expect(toHex(chip.region)).toBe(toHex(model?.region ?? region));
  const { bytes } = chip.draw();
  expect(bytes).toBe(toHex(model?.draw(32) ?? new Uint8Array(32)));
  return { chip, output: model && bytes };
}

/** What a reset during that write leaves, with `value` in its byte. */
const torn = ({ at, after }: Chip['writes'][number], value: number) => after.with(at, value);

/** It shares the examples' sketchbook, so that the library is compiled once. */
export function testGenerator(book: Sketchbook) {
  beforeAll(() => {
    const built = book.build({ text: SKETCH });
    expect(built.warnings).toEqual([]);
    const loaded = loadProgram(built.elf, 'generator', built.mcu);
    // A write still keeps the EEPROM busy, but waiting 3.4 ms for each would be most of the test.
    program = {
      ...loaded,
      chip: { ...loaded.chip, io: { ...loaded.chip.io, eepromWriteMs: 0.005 } },
    };
  }, 300_000);

  describe('in ordinary use', () => {
    it('reads the format that boards hold', () => {
      const state = '5eed'.repeat(16);
      const { chip, output } = startChecked(
        Buffer.from(`${'ff'.repeat(40)}${state}a9bea6c55d21b276`, 'hex'),
      );
      expect(output).toBe('953e296ec9958b8d00544de90b90397ee19e0bdf85658e0e182f192ac1bda18a');
      expect(toHex(chip.region)).toBe(
        `2c98b82da7859908507af52ef2431286e8deb71271ad0e53fd8553c8dcef21e487c2f9fea4360dd8${'ff'.repeat(40)}`,
      );
    });

    it('writes each byte of its region once a start, and nothing for a call', () => {
      const model = modelStart(blank(), seedOf('a'))!;
      const chip = new Chip(blank());
      expect(chip.start(seedOf('a'))).toBe(0);
      for (const count of [0, 1, 31, 32, 33, 64, 100]) {
        expect(chip.draw(count)).toEqual({ status: 0, bytes: toHex(model.draw(count)) });
      }
      const places = chip.writes.map(({ at }) => at).sort((a, b) => a - b);
      expect(places).toEqual([...blank().keys()]);
    });

    it.each([
      ['blank', blank()],
      ['zeroed', new Uint8Array(80)],
      ["another program's", bytesFromSeed('a', 'junk', 80)],
    ])('refuses %s EEPROM, leaves it alone, and can be seeded there', (_, region) => {
      const { chip, output } = startChecked(region);
      expect([output, chip.writes, chip.draw().status]).toEqual([undefined, [], NOT_SEEDED]);
      expect(startChecked(region, seedOf('a')).output).toBeDefined();
    });

    it('gives nothing until it is started', () => {
      const chip = new Chip(modelStart(blank(), seedOf('a'))!.region);
      expect(chip.draw()).toEqual({ status: NOT_SEEDED, bytes: '00'.repeat(32) });
    });

    it("fits the EEPROM's last bytes, and stops for a region past them", () => {
      const chip = new Chip(blank(), 1024 - 80);
      expect(chip.start(seedOf('a'))).toBe(0);
      for (const address of [1024 - 79, 1024, 2048 - 80, 65536 - 80, 65535]) {
        for (const seed of [undefined, seedOf('b')])
          expect(chip.start(seed, address)).toBe(NO_EEPROM);
      }
      expect(chip.writes).toHaveLength(80);
      expect(chip.draw()).toEqual({ status: NO_EEPROM, bytes: '00'.repeat(32) });
    });

    it('does not repeat itself when given the same seed again', () => {
      const first = startChecked(blank(), seedOf('a'));
      expect(startChecked(first.chip.region, seedOf('a')).output).not.toBe(first.output);
    });

    it.each([0, 39, 40, 79])('gives nothing if byte %i is worn out, and keeps its seed', (at) => {
      const chip = new Chip(modelStart(blank(), seedOf('a'))!.region);
      chip.stuckAt = at;
      expect(chip.start()).toBe(EEPROM_FAILED);
      expect(chip.draw()).toEqual({ status: EEPROM_FAILED, bytes: '00'.repeat(32) });
      expect(modelStart(chip.region)).toBeDefined();
    });
  });

  describe('a reset', () => {
    it.each([
      ['the first seeding', 0, seedOf('a')],
      ['a start from the first slot', 1, undefined],
      ['a start from the second slot', 2, undefined],
      ['a later seeding', 1, seedOf('b')],
    ])('at every write of %s loses nothing and repeats nothing', (_, earlierStarts, seed) => {
      let region = blank();
      const given: unknown[] = [];
      for (let i = 0; i < earlierStarts; i++) {
        const { chip, output } = startChecked(region, i === 0 ? seedOf('a') : undefined);
        region = chip.region;
        given.push(output);
      }
      const { writes } = startChecked(region, seed).chip;
      expect(writes).toHaveLength(80);
      writes.forEach((write, i) => {
        // The check tells only the right value from the rest. The old value is the last write's case.
        const right = write.after[write.at];
        for (const value of [right, right ^ (1 + ((37 * i) % 255))]) {
          const { output } = startChecked(torn(write, value));
          expect(given).not.toContain(output);
          if (earlierStarts > 0 || i >= 40) expect(output).toBeDefined();
          // A first seeding that was cut short is done again.
          if (!output && i % 8 === 0)
            expect(startChecked(torn(write, value), seed).output).toBeDefined();
        }
      });
    });

    it('after reset after reset never loses the seed or repeats an output', () => {
      const first = startChecked(blank(), seedOf('a'));
      let { region } = first.chip;
      const given = new Set([first.output]);
      for (let i = 0; i < RESETS; i++) {
        const [fate, where, value, kind] = seedOf(i);
        const { chip, output } = startChecked(region, kind < 16 ? seedOf('a') : undefined);
        expect(output).toBeDefined();
        expect(given.has(output)).toBe(false);
        // Half of the resets fall where the slots change roles, or at either end.
        const write = chip.writes[where < 128 ? [0, 39, 40, 79][where % 4] : where % 80];
        const byte = [value, region[write.at], write.after[write.at]][fate % 3];
        if (fate < 48) given.add(output);
        region = fate < 48 ? chip.region : torn(write, byte);
      }
      expect(given.size).toBeGreaterThan(RESETS / 10);
    });
  });

  describe('its secrets', () => {
    /** The cycles, and all registers and RAM with the present key blanked, after each call. */
    function tracesOf(seed: Uint8Array) {
      const chip = new Chip(blank());
      const { cpu } = chip.machine;
      const traces: [number, string][] = [];
      const note = (key: Uint8Array) => {
        chip.buffer.fill(0);
        const parts = toHex(cpu.data).split(toHex(key));
        expect(parts).toHaveLength(2);
        traces.push([cpu.cycles, parts.join()]);
      };
      const seeded = modelStart(blank(), seed)!;
      const started = modelStart(seeded.region)!;
      chip.start(seed);
      note(seeded.key());
      chip.start();
      note(started.key());
      for (const count of [5, 64]) {
        expect(chip.draw(count).bytes).toBe(toHex(started.draw(count)));
        note(started.key());
      }
      return traces;
    }

    it('change no cycle count, and leave nothing in RAM but the next key', () => {
      const first = tracesOf(seedOf('first'));
      for (let i = 0; i < 12; i++) expect(tracesOf(seedOf(i))).toEqual(first);
    });

    it('steer no branch but the verdict on a whole slot', () => {
      const call = { name: 'whole_life', args: [{ kind: 'secret', bytes: seedOf('a') }] } as const;
      const { findings, stop, secretBytesRead } = finish(checkCall(program, call, 5_000_000));
      expect([stop, secretBytesRead]).toEqual(['returned', 32]);
      const places = new Map(
        findings.map((finding) => [finding.pc, [finding.kind, finding.function]]),
      );
      expect([...places.values()]).toEqual([['branch', expect.stringMatching(/^eeprom_holds/)]]);
    });
  });
}
