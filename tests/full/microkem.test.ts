/** MicroKem as Arduino builds it, with -Os and -flto: each function's answer, timing and wiping. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Sketchbook, type Board } from '../../firmware/tools/arduino';
import { currentLibrary } from '../../firmware/tools/texts';
import { FIRMWARE_DIR } from '../../firmware/tools/toolchain';
import type { Tracker } from '../../web/core/analysis/leaks/tracker';
import { concludeCall, trackCall } from '../../web/core/analysis/leaks/check';
import { toHex } from '../../web/core/base/bytes';
import { holds } from '../../web/core/program/layout';
import { loadProgram } from '../../web/core/program/load';
import type { Program } from '../../web/core/program/program';
import { DEFAULT_MAX_CYCLES, Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { watchConvention } from '../support/audit';
import { callbacksOf, LIBRARY_CALLS, type LibraryCall } from '../support/microkem';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const { folder } = scratchFolder();
const library = currentLibrary();
const book = new Sketchbook(folder, library);
const GPIOR0 = 0x3e;
/** What Arduino's core keeps for millis(). */
const EMPTY_SKETCH_BYTES = 9;

const callsOf = (pattern: RegExp) => LIBRARY_CALLS.filter(({ name }) => pattern.test(name));
const symbolOf = ({ name, stream }: LibraryCall) => (stream ? `call_${name}` : name);

/** A streaming function reads from flash, and writes to a spare register. */
function sketchWith(calls: readonly LibraryCall[]): string {
  const wrappers = calls
    .filter(({ stream }) => stream)
    .map(
      (call) => `
const uint8_t ${call.name}_message[] PROGMEM = {${call.stream?.read?.join() ?? 0}};
extern "C" int ${symbolOf(call)}(uint8_t *out, const uint8_t *in) {
  return ${call.name}(${callbacksOf(call, 'give', 'take').join()}, (void *)${call.name}_message, out, in);
}`,
    );
  return `#include <MicroKem.h>
int give(void *, const uint8_t *bytes, uint8_t count) {
  while (count--) GPIOR0 = *bytes++;
  return 0;
}
int take(void *message, uint16_t offset, uint8_t *bytes, uint8_t count) {
  memcpy_P(bytes, (uint8_t *)message + offset, count);
  return 0;
}
${wrappers.join('')}
void setup() {
  ${calls.map((call) => `asm volatile("" : : "r"(${symbolOf(call)}));`).join('\n')}
}
void loop() {}
`;
}

function built(text: string, board: Board): Program {
  const { elf, mcu, warnings } = book.build({ text }, board);
  expect(warnings).toEqual([]);
  return loadProgram(elf, board, mcu);
}

/** Every byte of the chip that depends on a secret, but for the call's outputs. */
function secretsOutside({ run, shadow }: Tracker): number[] {
  const isOutput = (at: number) =>
    [24, 25, GPIOR0].includes(at) || run.buffers.some((buffer) => holds(buffer, at));
  return [...run.machine.cpu.data.keys()].filter((at) => shadow.taint[at] && !isOutput(at));
}

const figures = new Map<string, Run>();

const TOGETHER = [
  { board: 'mega', calls: callsOf(/^(?!babybear_eeprom|mlkem768_stream)/) },
  { board: 'uno', calls: callsOf(/^mlkem768_stream/) },
  { board: 'uno', calls: callsOf(/^babybear_eeprom/) },
] as const;

/** A function that a sketch calls alone may be inlined differently. EACH_ALONE tries them so. */
const ALONE = LIBRARY_CALLS.map((call) => ({ board: 'mega' as const, calls: [call] }));
const BUILDS = process.env.EACH_ALONE ? [...TOGETHER, ...ALONE] : TOGETHER;

describe.each(BUILDS)(
  'a sketch for the $board with $calls.length functions',
  ({ board, calls }) => {
    let program: Program;
    beforeAll(() => void (program = built(sketchWith(calls), board)), 600_000);

    it.each(calls)('$name is right, takes constant time and leaves no secret', (given) => {
      const call = { ...given, name: symbolOf(given) };
      let written: number[] = [];
      let breaches = (): string[] => [];
      const tracker = finish(
        trackCall(program, call, DEFAULT_MAX_CYCLES, (run) => {
          [written, breaches] = [[], watchConvention(run)];
          run.machine.cpu.writeHooks[GPIOR0] = (byte) => written.push(byte) > 0;
        }),
      );
      const { run } = tracker;
      expect([run.ending.stop, run.returnValue]).toEqual(['returned', 0]);
      call.args.forEach((argument, i) => {
        if (argument.kind !== 'value')
          expect(toHex(run.read(i))).toBe(toHex(argument.expected ?? argument.bytes));
      });
      expect(written).toEqual([...(call.stream?.written ?? [])]);
      const verdict = finish(concludeCall(tracker, call, DEFAULT_MAX_CYCLES));
      expect(verdict.findings.filter(({ kind }) => kind !== 'address')).toEqual([]);
      expect(verdict.constantTime).toBe(true);
      expect(breaches()).toEqual(['free memory changed']);

      expect(secretsOutside(tracker)).toEqual([]);
      console.log(
        'FIG',
        board,
        calls.length,
        given.name,
        run.cycles,
        run.stackBytes,
        program.flashBytes,
      );
      if (calls.length > 1) figures.set(given.name, run);

      // One byte short of what it has just used, it must refuse rather than overrun.
      const free = run.callerSp + 1 - Math.max(...run.buffers.map((it) => it.address + it.bytes));
      const [first, ...rest] = call.args;
      const args = [{ ...first, gapBytes: free - run.stackBytes + 1 }, ...rest];
      const cramped = new Run(program, { ...call, args });
      finish(cramped.until(100_000));
      expect(cramped.returnValue).toBe(-3);
      const secret = /derand$/.test(given.name) ? 1 : 0;
      expect(cramped.read(secret).every((byte) => byte === 0)).toBe(true);
    });

    it('holds no division, and no static data of the library', () => {
      expect(program.functions.filter(({ name }) => /^__\w*(div|mod)/.test(name))).toEqual([]);
      expect(program.staticRamBytes).toBeLessThanOrEqual(EMPTY_SKETCH_BYTES);
    });
  },
);

it('fits each streaming operation of ML-KEM-768 in a second and 1,600 bytes of an Uno', () => {
  for (const op of ['keypair', 'enc', 'dec']) {
    const { cycles, stackBytes } = figures.get(`mlkem768_stream_${op}`)!;
    expect(cycles).toBeLessThan(16_000_000);
    expect(stackBytes).toBeLessThanOrEqual(1600);
  }
});

it.skipIf(process.env.ARDUINO_COMPILER_PATH)("has the figures of the library's README", () => {
  const rows = [
    ...library.get('README.md')!.matchAll(/^\| `(\w+)…` +\|.*\| (.*?) +\| (.*?) +\|$/gm),
  ];
  expect(rows).toHaveLength(10);
  for (const [, prefix, seconds, stack] of rows) {
    const runs = callsOf(new RegExp(`^${prefix}(keypair|enc|dec)`)).map(({ name }) =>
      figures.get(name)!,
    );
    expect(runs.map(({ cycles }) => (cycles / 16e6).toFixed(2)).join(', '), prefix).toBe(seconds);
    const spare = Number(stack.replace(',', '')) - Math.max(...runs.map((run) => run.stackBytes));
    expect(spare >= 0 && spare < 25, `${prefix} has ${spare} to spare`).toBe(true);
  }
});

it('costs a sketch no flash until it is called', () => {
  const [none, one] = [[], callsOf(/shake256/)].map((calls) => built(sketchWith(calls), 'uno'));
  const bare = built('void setup() {}\nvoid loop() {}\n', 'uno');
  expect(none.flashBytes).toBe(bare.flashBytes);
  expect(one.functions.filter(({ name }) => /mlkem|bear|25519/.test(name))).toEqual([]);
});

describe('wiping in a whole sketch', () => {
  const text = readFileSync(join(import.meta.dirname, 'microkem/neighbours.ino'), 'utf8');

  /** The sketch reports each check that it makes as a byte. */
  function reportsOf(program: Program): string {
    const run = new Run(program);
    let reports = '';
    run.machine.cpu.writeHooks[GPIOR0] = (byte) => (reports += String.fromCharCode(byte)) !== '';
    finish(run.until(20_000_000));
    expect(run.ending.stop).toBe('halted');
    return reports;
  }

  it("spares the heap and static data, clears interrupts' and callbacks' frames, and refuses a task's stack", () => {
    expect(reportsOf(built(text, 'mega'))).toBe('ok,spared,wiped,refused,spared,');
  });

  it("wipes a task's stack, and only that, once the sketch says where it ends", () => {
    const program = built(`#define KNOWS_ITS_TASKS\n${text}`, 'mega');
    expect(reportsOf(program)).toBe('ok,spared,wiped,ok,wiped,spared,');
  });
});

it('leaves no secret when it is built without optimisation either', () => {
  const src = join(book.libraryFolder, 'src');
  const units = readdirSync(join(src, 'microkem/units'))
    .filter((name) => /^(mlkem512|shared-(keccak|library|ml-kem)).*\.[cS]$/.test(name))
    .map((name) => `microkem/units/${name}`);
  const [call] = callsOf(/mlkem512_enc/);
  const elf = join(folder, 'unoptimised.elf');
  const flags = ['-mmcu=atmega1284', '-O0', '-I.', '-ffunction-sections', '-Wl,--gc-sections'];
  const main = join(FIRMWARE_DIR, 'board/idle.c');
  tool('avr-gcc', [...flags, `-Wl,-u,${call.name}`, main, ...units, '-o', elf], { cwd: src });
  const tracker = finish(trackCall(loadProgram(readFileSync(elf), 'O0'), call, DEFAULT_MAX_CYCLES));
  expect(tracker.run.read(0)).toEqual(call.args[0].expected);
  expect(tracker.run.stackBytes).not.toBe(figures.get(call.name)!.stackBytes);
  expect(secretsOutside(tracker)).toEqual([]);
});
