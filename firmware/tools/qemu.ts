/** Builds for a Cortex-M4 with clang, and calls the functions of what it built in QEMU. */
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIRMWARE_DIR, requireTools, runTool } from './toolchain';

const OWN_FILES = join(FIRMWARE_DIR, 'tools/in-qemu');
export const CLANG = 'clang-14';
export const M4_FLAGS = [
  ...['--target=thumbv7em-none-eabi', '-mcpu=cortex-m4', '-mfloat-abi=soft', '-std=gnu99', '-O2'],
  ...['-munaligned-access', '-fomit-frame-pointer', '-ffunction-sections', '-fdata-sections'],
];
/** clang has no C library for this processor. */
export const BARE_HEADERS = ['-nostdlibinc', '-isystem', OWN_FILES];

const RAM = 0x2000_0000;
/** Where in-qemu/caller.c lies. An image lies below. */
const CALLER = 0x30_0000;
const MACHINE = [
  ...[
    '-M',
    'mps2-an386',
    '-display',
    'none',
    '-monitor',
    'none',
    '-serial',
    'none',
    '-nic',
    'none',
  ],
  ...['-semihosting-config', 'enable=on,target=native'],
];
const LIST = { headBytes: 8, callBytes: 28, statusAt: 24 };

/** A streaming function's context: what its callbacks read, and room for what they write. */
export interface Wire {
  readonly read?: Uint8Array | undefined;
  readonly written?: Uint8Array | undefined;
}

/** A number, a pointer to these bytes, one of the caller's two callbacks, or their context. */
export type M4Argument = number | Uint8Array | 'read_wire' | 'write_wire' | Wire;

/** Its buffers are changed in place. A later call of the same run may take an earlier one's. */
export interface M4Call {
  readonly name: string;
  readonly args: readonly M4Argument[];
}

export interface M4Result {
  readonly status: number;
  /** From the function's first through its return, but for those of callbacks. */
  readonly instructions: number;
  /** Hashes of the instructions' addresses, and of the addresses that they touched. */
  readonly path: string;
  readonly addresses: string;
}

/** Links the sources, whose paths start at `cwd`, with code from `address`. */
export function linkM4(
  output: string,
  sources: readonly string[],
  flags: readonly string[],
  { cwd = FIRMWARE_DIR, address = 0 } = {},
): string {
  const layout = `-Wl,--gc-sections,--nmagic,--build-id=none,-T,${join(OWN_FILES, 'memory.ld')},--defsym=code_start=${address}`;
  const warnings = ['-Wall', '-Wextra', '-Werror', '-Wno-unused-command-line-argument'];
  const bare = [...BARE_HEADERS, '-nostdlib', '-fuse-ld=lld', layout];
  runTool(CLANG, [...M4_FLAGS, ...warnings, '-I.', ...bare, ...flags, ...sources, '-o', output], {
    cwd,
  });
  return output;
}

function symbolsOf(elf: string): (name: string) => number {
  const listed = runTool('llvm-nm-14', ['--defined-only', elf]).matchAll(/^(\w+) \w (\S+)$/gm);
  const addresses = new Map([...listed].map(([, hex, name]) => [name, parseInt(hex, 16)]));
  return (name) => {
    const address = addresses.get(name);
    if (address === undefined) throw new Error(`${elf} has no ${name}.`);
    return address;
  };
}

export function disassemblyOf(elf: string): { address: number; text: string }[] {
  const text = runTool('llvm-objdump-14', ['-d', '--no-show-raw-insn', '--mcpu=cortex-m4', elf]);
  return [...text.matchAll(/^ *(\w+):\s+(.*)/gm)].map(([, hex, text]) => ({
    address: parseInt(hex, 16),
    text,
  }));
}

const MAY_LOWER_SP = /push|\bsp!|\[sp, #-\d+\]!|^\S+\s+sp,/;

export class Qemu {
  private readonly folder: string;
  private readonly caller: string;
  private readonly inCaller: (name: string) => number;

  constructor(scratch: string) {
    requireTools({
      [CLANG]: 'clang-14 lld-14 llvm-14',
      'qemu-system-arm': 'qemu-system-arm',
      gcc: 'gcc',
    });
    this.folder = mkdtempSync(join(scratch, 'qemu-'));
    const kept = ['-Wl,--entry=_start,-u,read_wire,-u,write_wire'];
    const source = join(OWN_FILES, 'caller.c');
    this.caller = linkM4(join(this.folder, 'caller.elf'), [source], kept, { address: CALLER });
    this.inCaller = symbolsOf(this.caller);
    const plugin = [join(OWN_FILES, 'watcher.c'), '-o', join(this.folder, 'watcher.so')];
    runTool('gcc', ['-O2', '-Wall', '-Wextra', '-Werror', '-shared', '-fPIC', ...plugin]);
  }

  run(elf: string, calls: readonly M4Call[]): M4Result[] {
    const watcher = `./watcher.so,image_end=${CALLER},call_ended=${this.inCaller('call_ended')}`;
    const { printed, ram, placed } = this.start(elf, calls, ['-plugin', watcher]);
    for (const [bytes, at] of placed) bytes.set(ram.subarray(at, at + bytes.length));
    return printed.split('\n', calls.length).map((line, i) => {
      const [instructions, path, addresses] = line.split(' ');
      const status = ram.readInt32LE(LIST.headBytes + i * LIST.callBytes + LIST.statusAt);
      return { status, instructions: Number(instructions), path, addresses };
    });
  }

  /** QEMU's own log of the registers before each of these instructions, call by call. */
  log(elf: string, calls: readonly M4Call[], ranges: readonly string[]): string[] {
    const ended = this.inCaller('call_ended');
    const filter = [...ranges, `${ended}+1`].join();
    this.start(elf, calls, [
      '-singlestep',
      '-d',
      'cpu,nochain',
      '-dfilter',
      filter,
      '-D',
      'cpu.log',
    ]);
    const log = readFileSync(join(this.folder, 'cpu.log'), 'utf8');
    return log.split(new RegExp(`(?<=R15=0*${ended.toString(16)}\\n)`), calls.length);
  }

  /** How far each call lowers the stack pointer. It changes no buffer. */
  stackBytes(elf: string, calls: readonly M4Call[]): number[] {
    const after = disassemblyOf(elf).filter(
      (_, i, all) => i > 0 && MAY_LOWER_SP.test(all[i - 1].text),
    );
    return this.log(
      elf,
      calls,
      after.map(({ address }) => `${address}+1`),
    ).map((log) => {
      const pointers = [...log.matchAll(/R13=(\w+)/g)].map(([, hex]) => parseInt(hex, 16));
      return pointers[pointers.length - 1] - pointers.reduce((a, b) => Math.min(a, b));
    });
  }

  private start(
    elf: string,
    calls: readonly M4Call[],
    flags: readonly string[],
  ): { printed: string; ram: Buffer; placed: Map<Uint8Array, number> } {
    const inImage = symbolsOf(elf);
    const placed = new Map<Uint8Array, number>();
    let end = LIST.headBytes + calls.length * LIST.callBytes;
    const wordFor = (argument: M4Argument | undefined = 0): number => {
      if (typeof argument === 'number') return argument;
      if (typeof argument === 'string') return this.inCaller(argument) | 1;
      const bytes =
        argument instanceof Uint8Array
          ? argument
          : new Uint8Array(
              Uint32Array.of(wordFor(argument.read), wordFor(argument.written)).buffer,
            );
      // A view that starts off a word boundary is placed so too.
      const at = placed.get(bytes) ?? 4 * Math.ceil(end / 4) + (bytes.byteOffset % 4);
      placed.set(bytes, at);
      end = Math.max(end, at + bytes.length);
      return RAM + at;
    };
    const words = calls.flatMap(({ name, args }) => [
      inImage(name) | 1,
      ...[0, 1, 2, 3, 4, 5].map((i) => wordFor(args[i])),
    ]);
    const ram = new Uint8Array(end);
    ram.set(new Uint8Array(Uint32Array.of(end, calls.length, ...words).buffer));
    for (const [bytes, at] of placed) ram.set(bytes, at);
    writeFileSync(join(this.folder, 'list.bin'), ram);

    const loaded = [
      `file=${elf}`,
      `file=list.bin,addr=${RAM},force-raw=on`,
      `file=${this.caller},cpu-num=0`,
    ];
    const loaders = loaded.flatMap((it) => ['-device', `loader,${it}`]);
    const printed = runTool(
      'timeout',
      ['120', 'qemu-system-arm', ...MACHINE, ...loaders, ...flags],
      { cwd: this.folder },
    );
    return { printed, ram: readFileSync(join(this.folder, 'ram.bin')), placed };
  }
}
