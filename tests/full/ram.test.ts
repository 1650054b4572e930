/** Heaps, tasks and HEX files. The figures to expect come from binutils, or from what a program measures of itself. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ramBytesOf } from '../../web/core/analysis/profile/memory';
import { parseProfile } from '../../web/core/analysis/profile/profile-schema';
import type { Profile } from '../../web/core/analysis/profile/types';
import { sum } from '../../web/core/base/numbers';
import { CHIPS } from '../../web/core/program/chips';
import { loadProgram } from '../../web/core/program/load';
import type { Program } from '../../web/core/program/program';
import { Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { machineOnChip } from '../../web/core/run/views/machine';
import { bandsOf } from '../../web/ui/profile/memory-bands';
import { buildSketch } from '../support/arduino';
import { caseBuilder, CASES } from '../support/cases';
import { threebears } from '../support/cli';
import { costs, profiled, profileFromReset } from '../support/profiles';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const MAX_CYCLES = 5_000_000;
const UNO = 'atmega328p';
const scratch = scratchFolder();
const build = caseBuilder();

const load = (path: string, mcu?: string): Program => loadProgram(readFileSync(path), path, mcu);
const profileOf = (path: string, mcu?: string): Profile =>
  parseProfile(profileFromReset(load(path, mcu), MAX_CYCLES));
const built = (file: string, flags = ''): string =>
  build(file, { flags: flags.split(' ').filter(Boolean) });
const profileCase = (file: string, flags?: string): Profile => profileOf(built(file, flags));

function copied(elf: string, form: 'hex' | 'stripped'): string {
  tool('avr-objcopy', [...(form === 'hex' ? ['-O', 'ihex'] : ['-S']), elf, `${elf}.${form}`]);
  return `${elf}.${form}`;
}

function printed({ uart }: Profile, name: string): number {
  return Number(new RegExp(`${name}=(\\d+)`).exec(uart)?.[1]);
}

/** .data and .bss, as avr-size has them. */
function staticBytes(elf: string): number {
  const [, data, bss] = tool('avr-size', [elf]).split('\n')[1].trim().split(/\s+/).map(Number);
  return data + bss;
}

const kindsOf = ({ warnings = [] }: Profile): string[] => warnings.map(({ kind }) => kind);
const bandsText = (profile: Profile): string[] =>
  bandsOf(profile).map(({ name, start, end }) => `${name} ${end - start}`);

describe('the heap', () => {
  it('is met by the stack in heap-meets-stack, which needs 2,346 bytes', async () => {
    const { status, out } = await threebears(['profile', built('heap-meets-stack.c'), '--json']);
    expect([status, JSON.parse(out)]).toMatchObject([
      1,
      { stop: 'fault', fault: { kind: 'stack-overflow' }, heapBytes: 1602, ramBytes: 2346 },
    ]);
    expect(out).toContain('2,346 bytes of SRAM (18 static + 1,602 of heap + 726 of stack)');
  });

  it.each(['', '-flto', '-O0'])('may shrink, and leave its room to the stack %s', (flags) => {
    const profile = profileCase('heap-then-stack.c', flags);
    expect(profile).toMatchObject({ stop: 'halted', heapBytes: 1502, ramBytes: 2048 });
    expect(bandsOf(profile).map(({ name }) => name)).toContain('shared');
  });

  it('is met by a stack that goes no deeper than it has been before', () => {
    expect(profileCase('heap-then-stack.c', '-DKEEP').fault?.message).toContain('into the heap');
  });

  it('is a fault when it grows into the stack', () => {
    const { fault } = profileCase('heap-moved.c', '-DWANTED=998 -DTO_THE_END');
    expect(fault).toMatchObject({ kind: 'stack-overflow', function: 'realloc' });
    expect(fault?.message).toContain('the heap grew to 0x08fd, into the stack');
  });

  it('is measured from where the program moves it, with or without symbols', () => {
    const elf = built('heap-moved.c');
    for (const path of [elf, copied(elf, 'stripped'), copied(elf, 'hex')]) {
      const profile = profileOf(path, UNO);
      const heapBytes = printed(profile, 'heap');
      const ramBytes = staticBytes(elf) + heapBytes + profile.stackBytes;
      expect(profile).toMatchObject({ heapBytes, ramBytes, warnings: [] });
      expect(profile.memory.regions.at(-1)).toMatchObject({ kind: 'heap', address: 0x500 });
    }
  });

  it('is not counted twice inside a static array', () => {
    const profile = profileCase('heap-moved.c', '-DIN_ARRAY');
    expect(profile.heapBytes).toBe(printed(profile, 'heap'));
    expect(profile.ramBytes).toBe(profile.staticRamBytes + profile.stackBytes);
  });

  it('warns when realloc finds no room', () => {
    const elf = built('heap-moved.c', '-DWANTED=1500');
    for (const path of [elf, copied(elf, 'hex')]) {
      expect(kindsOf(profileOf(path, UNO))).toEqual(['out-of-memory']);
    }
  });

  it('is measured in a called function, beside what it returns', async () => {
    const call = ['--function', 'check_tag', '--arg', 'public:16', '--arg', 'public:16'];
    const elf = built('leak-after-malloc.c');
    const report = JSON.parse((await threebears(['profile', elf, ...call, '--json'])).out);
    // The seed gives the two buffers different bytes.
    expect(report).toMatchObject({ returned: 0, heapBytes: 32 + 2, otherRamBytes: 0 });
    expect(report.ramBytes).toBe(staticBytes(elf) + 34 + report.stackBytes);
  });

  it("holds a sketch's String, and is drawn and budgeted", async () => {
    const more = ['WString.cpp', 'new.cpp'].map((file) => `cores/arduino/${file}`);
    const elf = buildSketch(join(CASES, 'string.ino'), join(scratch.folder, 'string.elf'), {
      more: [...more, '-DDECIMAL_DIG=9'],
    });
    const profiler = profiled(new Run(load(elf)), MAX_CYCLES);
    const profile = profiler.profile();
    const heapBytes = printed(profile, 'heap');
    expect(heapBytes).toBeGreaterThan(1300);
    const ramBytes = staticBytes(elf) + heapBytes + profile.stackBytes;
    expect(profile).toMatchObject({ heapBytes, ramBytes, warnings: [] });
    expect(profileOf(copied(elf, 'hex'), UNO)).toMatchObject({ heapBytes, ramBytes });
    expect(Math.max(...profile.timeline.heapBytes!)).toBe(heapBytes);
    expect(bandsText(profile)).toContain(`heap ${heapBytes}`);
    // It prints for longer than this before its destructors free the String.
    const { regions } = machineOnChip(profiler.recording(), profile.cycles - 3000);
    expect(regions[1]).toMatchObject({ kind: 'heap', bytes: heapBytes });

    const status = async (budget: string): Promise<number> =>
      (await threebears(['profile', elf, '--budget', budget])).status;
    expect(await status(`ram=${ramBytes},heap=${heapBytes}`)).toBe(0);
    expect(await status(`ram=${ramBytes - 1}`)).toBe(1);
    expect(await status(`heap=${heapBytes - 1}`)).toBe(1);
  });
});

describe('SRAM that nothing claims', () => {
  it('is counted and drawn, with a warning', () => {
    const profile = profileCase('own-allocator.c');
    expect(ramBytesOf(profile)).toBe(profile.staticRamBytes + 500 + profile.stackBytes);
    expect(kindsOf(profile)).toEqual(['unclaimed-ram']);
    expect(bandsText(profile)).toContain('other 500');
  });

  it('is not counted when it is only painted', () => {
    const profile = profileCase('own-allocator.c', '-DPAINT');
    expect([profile.otherRamBytes, kindsOf(profile)]).toEqual([0, ['unclaimed-ram']]);
  });
});

describe('tasks', () => {
  it('leaves no stack of task-stack deeper than 20 bytes', () => {
    const profile = profileCase('task-stack.c');
    expect(profile).toMatchObject({ stop: 'halted', uart: 'task', heapBytes: 130 });
    expect(profile.stackBytes).toBeLessThanOrEqual(20);
    expect(profile.stacks).toMatchObject([{ name: 'main' }, { name: 'task', roomBytes: 128 }]);
  });

  describe.each(['', '-DPREEMPT'])('of a scheduler %s', (kind) => {
    it.each([
      ['-DIN_ARRAYS', 'static', 0],
      ['-DIN_ONE_ARRAY', 'static', 0],
      ['-DIN_HEAP', 'heap', 2 * 194],
      ['-DIN_MAIN', 'frame', 0],
    ])('are each as deep as their paint shows, %s', (home, within, heapBytes) => {
      const profile = profileCase('two-tasks.c', `${kind} ${home}`);
      const [main, ...tasks] = profile.stacks!;
      expect(tasks).toMatchObject(
        ['light', 'heavy'].map((name) => ({
          name,
          within,
          stackBytes: printed(profile, name),
          roomBytes: 192,
        })),
      );
      expect(profile).toMatchObject({
        stop: 'halted',
        stackBytes: Math.max(main.stackBytes, printed(profile, 'heavy')),
        ramBytes: profile.staticRamBytes + heapBytes + main.stackBytes,
        warnings: [],
      });
    });

    it.each([UNO, 'atmega2560'])('are charged for their own calls and cycles on the %s', (mcu) => {
      const profile = profileOf(build('two-tasks.c', { mcu, flags: kind ? [kind] : [] }));
      const { light, heavy, short_job: short, long_job: long } = costs(profile);
      expect([light, heavy, short, long].map(([calls]) => calls)).toEqual([1, 1, 20, 20]);
      // Each job is a delay loop of 4 cycles a round, and fewer than 50 cycles around it.
      expect([short, long].map(([, self]) => Math.floor(self / 20 / 50) * 50)).toEqual([
        4000, 12_000,
      ]);
      expect(light[2] + heavy[2]).toBeLessThan(profile.cycles);
      const { tree, functions } = profile;
      const callers = (name: string): string[] =>
        tree
          .filter(({ fn }) => functions[fn].name === name)
          .map(({ parent }) => functions[tree[parent].fn].name);
      expect([callers('short_job'), callers('long_job')]).toEqual([['light'], ['heavy']]);
    });
  });

  it.each(['-DIN_ARRAYS', '-DIN_ONE_ARRAY', '-DIN_HEAP', '-DIN_MAIN', '-DAT_ADDRESS'])(
    'fault when one overruns its stack, %s',
    (home) => {
      const { fault } = profileCase('two-tasks.c', `-DSCRATCH=170 ${home}`);
      expect(fault?.kind).toBe('stack-overflow');
    },
  );

  it('may end, and leave their blocks to others', () => {
    const profile = profileCase('tasks-in-turn.c');
    expect(profile).toMatchObject({ stop: 'halted', warnings: [] });
    expect(profile.stacks?.map(({ roomBytes }) => roomBytes)).toEqual([undefined, 60, 80, 70]);
    const { tree, functions } = profile;
    const tasks = tree.filter(({ fn }) => /_task$/.test(functions[fn].name));
    expect(tasks.map(({ depth, calls }) => [depth, calls])).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });

  it('are followed in a HEX file too, which cannot give their bounds', () => {
    const profile = profileOf(copied(built('two-tasks.c', '-DPREEMPT'), 'hex'), UNO);
    const depths = ['light', 'heavy'].map((name) => printed(profile, name));
    expect(profile.stacks?.slice(1).map(({ stackBytes }) => stackBytes)).toEqual(depths);
    expect(kindsOf(profile)).toEqual(['stack-bounds-unknown']);
  });

  it('are the same in a replay, and in the debugger', () => {
    const profiler = profiled(new Run(load(built('two-tasks.c', '-DPREEMPT'))), MAX_CYCLES);
    const { timeline, functions } = profiler.profile();
    const [from, to] = [310_000, 330_000];
    const inside = ({ spans }: Profile['timeline']): unknown[] =>
      spans.filter(
        (it) => it.startCycle > from && it.endCycle < to && it.endCycle - it.startCycle > 100,
      );
    expect(inside(timeline).length).toBeGreaterThan(20);
    expect(inside(finish(profiler.detail(from, to)))).toEqual(inside(timeline));

    const recording = profiler.recording();
    const job = timeline.spans.find(
      (it) =>
        it.startCycle > from &&
        functions[it.fn].name === 'long_job' &&
        it.endCycle - it.startCycle > 1000,
    )!;
    const { frames, regions } = machineOnChip(recording, job.startCycle + 500);
    expect(frames.map(({ place }) => place.functionName)).toEqual(['long_job', 'heavy']);
    expect(regions.filter(({ kind }) => kind === 'waiting').map(({ name }) => name)).toEqual([
      'the stack of light',
      'the first stack',
    ]);
    expect(sum(regions.map(({ bytes }) => bytes))).toBe(2048);
  });

  it.each(['', '-DIN_MAIN', '-DIN_MAIN -O0'])(
    'include a coroutine that longjmp resumes %s',
    (flags) => {
      const { uart, stacks } = profileCase('coroutine.c', flags);
      expect([uart, stacks]).toMatchObject(['sum=45 ', [{ name: 'main' }, { name: 'produce' }]]);
      expect(stacks?.[1].stackBytes).toBeLessThan(40);
    },
  );

  it.each(['-Os', '-O0', '-O2', '-mcall-prologues'])(
    'are not seen in large frames, alloca or longjmp, with %s',
    (flags) => {
      const profile = profileCase('one-stack.c', flags);
      expect(profile.stacks).toMatchObject([{ stackBytes: printed(profile, 'depth') }]);
    },
  );
});

it('counts the stack of section-above-stack from where start-up puts it', () => {
  const elf = built('section-above-stack.c');
  const profile = profileOf(elf);
  const { stackBytes } = profileCase(
    'section-above-stack.c',
    '-Wl,--section-start=.noinit=0x800200,--defsym=__stack=0x8008ff',
  );
  expect(profile).toMatchObject({ stop: 'halted', uart: 'ok=1 ', stackBytes, warnings: [] });
  expect(profile.ramBytes).toBe(staticBytes(elf) + stackBytes);
  expect(bandsText(profile).slice(-2)).toEqual([`stack ${stackBytes}`, '.noinit 16']);
});

describe('a stack that overruns globals', () => {
  const FILE = 'recursion-over-globals.c';

  it('is blamed on the recursion, and not on the last callee', () => {
    const { fault } = profileCase(FILE);
    expect(fault?.message).toMatch(
      /^A stack overflow: .* 39 nested calls of descend hold the most/,
    );
  });

  function expectSameAsHex(elf: string, mcu: string): void {
    const [fromElf, fromHex] = [profileOf(elf, mcu), profileOf(copied(elf, 'hex'), mcu)];
    expect(fromHex).toMatchObject({
      staticRamKnown: true,
      staticRamBytes: staticBytes(elf),
      fault: { kind: 'stack-overflow', pc: fromElf.fault?.pc },
      cycles: fromElf.cycles,
      ramBytes: fromElf.ramBytes,
      memory: fromElf.memory,
    });
  }

  it.each(CHIPS.map(({ name }) => name))('faults in a HEX as in its ELF, on the %s', (mcu) => {
    for (const flags of [[], ['-mrelax', '-flto']]) {
      expectSameAsHex(build(FILE, { mcu, flags }), mcu);
    }
  });

  it("faults in the HEX of clang's code", () => {
    const [object, elf] = ['clang.o', 'clang.elf'].map((file) => join(scratch.folder, file));
    const flags = ['--target=avr', `-mmcu=${UNO}`, '-Os', '-w', '-I/usr/lib/avr/include'];
    tool('clang-14', [...flags, '-c', join(CASES, FILE), '-o', object]);
    tool('avr-gcc', [`-mmcu=${UNO}`, object, '-o', elf]);
    expectSameAsHex(elf, UNO);
  });
});
