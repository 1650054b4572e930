/** MicroKem's examples, built from the exported library, against its PC's side and @noble. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { headerFor } from '../../firmware/library/extras/keys.js';
import { agreeOnSecret, giveSeed } from '../../firmware/library/extras/protocol.js';
import { Sketchbook, type Board, type BuiltSketch } from '../../firmware/tools/arduino';
import { currentLibrary } from '../../firmware/tools/texts';
import { Tracker } from '../../web/core/analysis/leaks/tracker';
import { cyclesIn } from '../../web/core/avr/peripherals/peripheral';
import { flipBits, toHex } from '../../web/core/base/bytes';
import { formatCount } from '../../web/core/base/format';
import { loadProgram } from '../../web/core/program/load';
import { functionAt, symbolsNamed, type Program } from '../../web/core/program/program';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { SerialLine, type Tap } from '../../web/core/run/serial-line';
import { finish } from '../../web/core/run/sliced';
import { secretOn } from '../../web/core/schemes/ml-kem/uno';
import { ROOT } from '../support/assets';
import { modelStart } from '../support/generator-model';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';
import { testGenerator } from './microkem-sketches/generator';

const { folder, write } = scratchFolder();
const HERE = join(ROOT, 'tests/full/microkem-sketches');
const library = currentLibrary();
const book = new Sketchbook(folder, library);

const EXAMPLES = ['Seed', 'Decapsulate', 'Encapsulate', 'Benchmark'] as const;
type Example = (typeof EXAMPLES)[number];
const EXCHANGERS = ['Decapsulate', 'Encapsulate'] as const;

/** An Uno has 32,256 bytes of flash beside its bootloader, and 2,048 of RAM. */
const UNO_LIMITS = { flashBytes: 26_000, staticRamBytes: 400, ramBytes: 1800 };

const SEED = bytesFromSeed('sketches', 'seed', 32);
const SERVER_SEED = bytesFromSeed('sketches', 'server', 64);
const SERVER = ml_kem768.keygen(SERVER_SEED);
const PC_COINS = bytesFromSeed('sketches', 'coins', 32);
const PC = {
  encapsulate: (publicKey: Uint8Array) => ml_kem768.encapsulate(publicKey, PC_COINS),
  server: () => (capsule: Uint8Array) => ml_kem768.decapsulate(capsule, SERVER.secretKey),
};
const SEEDED = modelStart(new Uint8Array(80).fill(0xff), SEED)!.region;

/** The secrets of one exchange after another, from the generator's model and @noble alone. */
function expectedSecrets(example: Example, region = SEEDED) {
  const model = modelStart(region)!;
  return () =>
    toHex(
      (example === 'Encapsulate'
        ? ml_kem768.encapsulate(SERVER.publicKey, model.draw(32))
        : PC.encapsulate(ml_kem768.keygen(model.draw(64)).publicKey)
      ).sharedSecret,
    );
}

const builds = new Map<string, BuiltSketch & { program: Program }>();
function built(example: Example, board: Board = 'uno', withKey = example === 'Encapsulate') {
  const name = `${example} ${board} ${withKey}`;
  if (!builds.has(name)) {
    const files = withKey ? { 'server_key.h': headerFor(SERVER.publicKey) } : undefined;
    const sketch = book.build({ ...book.example(example), files }, board);
    expect(sketch.warnings).toEqual([]);
    builds.set(name, { ...sketch, program: loadProgram(sketch.elf, example) });
  }
  return builds.get(name)!;
}

function lineTo({ program }: { program: Program }, region: Uint8Array = new Uint8Array()) {
  const eeprom = new Uint8Array(program.chip.eepromBytes).fill(0xff);
  eeprom.set(region);
  return new SerialLine(program, eeprom);
}

const agree = (line: SerialLine, tap?: Tap, pc = PC) =>
  toHex(finish(line.talk(agreeOnSecret(pc), tap)));

const harness = join(folder, 'simavr-line');
beforeAll(() => {
  const source = join(HERE, 'simavr-line.c');
  tool('cc', ['-O2', '-Wall', '-Wextra', '-Werror', source, '-o', harness, '-lsimavr']);
}, 60_000);

/** What simavr's chip sends and stores, when it is given the answers that ours was. */
function inSimavr({ mcu, path }: BuiltSketch, region: Uint8Array, line: SerialLine) {
  let heard = 0;
  const answers = line.stages
    .flatMap(({ bursts }) => bursts)
    .flatMap(({ from, bytes }) => {
      if (from === 'pc') return `${heard}:${toHex(Uint8Array.from(bytes))}`;
      heard += bytes.length;
      return [];
    });
  const count = heard || line.run.machine.uart.output.length;
  const lines = tool(harness, [mcu, path, toHex(region), `${count}`, ...answers]).split('\n');
  return { output: Buffer.from(lines.at(-3)!, 'hex'), region: lines.at(-2), count };
}

function expectSameInSimavr(sketch: BuiltSketch, region: Uint8Array, line: SerialLine) {
  const theirs = inSimavr(sketch, region, line);
  expect(toHex(theirs.output)).toBe(toHex(line.run.machine.uart.output.subarray(0, theirs.count)));
  expect(theirs.region).toBe(toHex(line.eeprom.subarray(0, 80)));
}

/** Holds an Uno's sketch to the limits. PRINT_SKETCHES gives the rows of the docs' table. */
function expectRoom(example: Example, board: Board, { run, stages }: SerialLine) {
  const { flashBytes, staticRamBytes } = run.program;
  const { ramBytes, heap } = run.machine;
  expect([run.warnings, heap.bytes]).toEqual([[], 0]);
  if (process.env.PRINT_SKETCHES) {
    const times = (['computing', 'line', 'eeprom'] as const).map((use) =>
      Math.round(stages.reduce((all, { cycles }) => all + cycles[use], 0) / cyclesIn(1)),
    );
    const figures = [flashBytes, staticRamBytes, run.stackBytes, ramBytes, ...times];
    console.log(`| ${example} | ${board} | ${figures.map(formatCount).join(' | ')} |`);
  }
  if (board !== 'uno') return;
  expect(flashBytes).toBeLessThanOrEqual(UNO_LIMITS.flashBytes);
  expect(staticRamBytes).toBeLessThanOrEqual(UNO_LIMITS.staticRamBytes);
  expect(ramBytes).toBeLessThanOrEqual(UNO_LIMITS.ramBytes);
}

describe('the generator', () => testGenerator(book));

it('has these examples, and none uses random()', () => {
  const sketches = [...library].filter(([path]) => path.endsWith('.ino'));
  expect(sketches.map(([path]) => path.split('/')[1]).sort()).toEqual([...EXAMPLES].sort());
  for (const [, text] of sketches) expect(text).not.toMatch(/\bs?rand(om|omSeed)?\s*\(/);
});

describe.each(['uno', 'mega'] as const)('on an %s, and again in simavr', (board) => {
  it('Seed stores the seed', () => {
    const line = lineTo(built('Seed', board));
    finish(line.talk(giveSeed(SEED)));
    expect(line.eeprom.subarray(0, 80)).toEqual(SEEDED);
    expectRoom('Seed', board, line);
    expectSameInSimavr(built('Seed', board), new Uint8Array(80).fill(0xff), line);
  });

  it.each(EXCHANGERS)('%s agrees on a secret, which it neither sends nor keeps', (example) => {
    const line = lineTo(built(example, board), SEEDED);
    let onBoard = '';
    const secret = agree(line, (bytes) => ((onBoard = toHex(secretOn(line))), bytes));
    expect([secret, onBoard]).toEqual(Array(2).fill(expectedSecrets(example)()));
    const { uart, cpu } = line.run.machine;
    const places = [uart.output, Buffer.concat(uart.messages.map(({ bytes }) => bytes)), cpu.data];
    for (const eighth of secret.match(/.{8}/g)!)
      expect(places.map(toHex).join()).not.toContain(eighth);
    const coins = toHex(modelStart(SEEDED)!.draw(example === 'Encapsulate' ? 32 : 64));
    for (const part of coins.match(/.{8}/g)!) expect(toHex(cpu.data)).not.toContain(part);
    expectRoom(example, board, line);
    expectSameInSimavr(built(example, board), SEEDED, line);
  });

  it('Benchmark gets the right answers, and times them', () => {
    const sketch = built('Benchmark', board);
    const line = lineTo(sketch);
    const { machine } = line.run;
    while (!/Decaps.*\r\n/.test(machine.uart.text) && line.run.cycles < cyclesIn(3000)) {
      expect(machine.run(line.run.cycles + 10_000)).toBeUndefined();
    }
    const report =
      /^Key generation: (\d+) ms, right\r\nEncapsulation: (\d+) ms, right\r\nDecapsulation: (\d+) ms, right\r\n$/;
    const times = report.exec(machine.uart.text)!.slice(1).map(Number);
    // The rest is the printing.
    const untimed = line.run.cycles / cyclesIn(1) - times[0] - times[1] - times[2];
    expect(untimed).toBeGreaterThan(0);
    expect(untimed).toBeLessThan(15);
    if (process.env.PRINT_SKETCHES) console.log(machine.uart.text);
    expectRoom('Benchmark', board, line);
    expect(inSimavr(sketch, SEEDED, line).output.toString()).toMatch(report);
  });
});

/** Follows the generator's key through an exchange. What the sketch sends becomes public. */
function trackExchange(example: Example, publicHashBytes: number) {
  const line = lineTo(built(example), SEEDED);
  const { program, machine } = line.run;
  const { shadow, sightings } = new Tracker(line.run, { name: 'main', args: [] }, false);
  const key = symbolsNamed(program, 'output_key')[0].value & 0xffff;
  const send = program.functions.find(({ name }) => /^_Z4send/.test(name))!;
  let declaredBytes = 0;
  machine.watch(send.startBytes, () => {
    const [start, count] = [machine.cpu.dataView.getUint16(22, true), machine.cpu.data[20]];
    const taint = shadow.taint.subarray(start, start + (count === 16 ? publicHashBytes : count));
    declaredBytes += taint.filter(Boolean).length;
    taint.fill(0);
  });
  agree(line, (bytes, stage) => {
    if (stage === 'greeting') shadow.taint.fill(0xff, key, key + 32);
    return bytes;
  });
  // The taint did reach all that was sent, but for the public key's matrix seed.
  expect(declaredBytes).toBe(publicHashBytes + (example === 'Encapsulate' ? 1088 : 1152));
  const leaks = sightings.filter(({ kind }) => kind !== 'address');
  return {
    leaks: leaks.map(({ pc, count }) => [functionAt(program, pc)?.name, count]),
    left: [...machine.cpu.data.keys()].filter((at) => shadow.taint[at]).map((at) => at - key),
  };
}

describe.each(EXCHANGERS)('the secrets of %s', (example) => {
  it('steer no branch but the verdict', () => {
    expect(trackExchange(example, 16).leaks).toEqual([
      [expect.stringContaining('compareHashes'), 1],
    ]);
  });

  // An interrupt may push a byte of the hash's second half, but by then the PC has sent that openly.
  it("are all gone afterwards, but for the generator's next key", () => {
    expect(trackExchange(example, 32)).toEqual({ leaks: [], left: [...Array(32).keys()] });
  });
});

it("Benchmark's known answers are @noble's", () => {
  const { secretKey } = ml_kem768.keygen(new Uint8Array(64));
  const answers = [
    secretKey.subarray(-64),
    ml_kem768.encapsulate(new Uint8Array(1184), new Uint8Array(32)).sharedSecret,
    ml_kem768.decapsulate(new Uint8Array(1088), secretKey),
  ];
  expect(library.get('examples/Benchmark/Benchmark.ino')!.match(/0x\w{8}/g)).toEqual(
    answers.map((bytes) => `0x${toHex(bytes.slice(0, 4).reverse())}`),
  );
});

/** Changes the `index`th piece that the PC sends in a stage. */
function spoil(stage: string, index: number, change: (bytes: Uint8Array) => Uint8Array): Tap {
  let seen = 0;
  return (bytes, now) => (now === stage && seen++ === index ? change(bytes) : bytes);
}
const cut = (bytes: Uint8Array) => bytes.subarray(1);
const flip = (bytes: Uint8Array) => flipBits(bytes, [9]);
const JUNK = bytesFromSeed('sketches', 'junk', 200);

describe('on a bad line', () => {
  it('Decapsulate gives up or disagrees, and then agrees on a new secret', () => {
    const line = lineTo(built('Decapsulate'), SEEDED);
    const next = expectedSecrets('Decapsulate');
    for (const [tap, message] of [
      [spoil('capsule', 12, cut), /gave up waiting/],
      [spoil('capsule', 33, flip), /hash and this PC's differ/],
      [spoil('confirmation', 0, flip), /hash and this PC's differ/],
    ] as const) {
      expect(() => agree(line, tap)).toThrow(message);
      next();
    }
    // More junk than Serial's buffer holds, both before the word "start" and while the board computes.
    const amidJunk = spoil('greeting', 0, (bytes) => Uint8Array.of(...JUNK, ...bytes, ...JUNK));
    expect(agree(line, amidJunk)).toBe(next());
  });

  it('Encapsulate recovers from a PC that goes away, and tells another server from its own', () => {
    const line = lineTo(built('Encapsulate'), SEEDED);
    const next = expectedSecrets('Encapsulate');
    const leave = spoil('confirmation', 0, () => {
      throw new Error('unplugged');
    });
    expect(() => agree(line, leave)).toThrow('unplugged');
    const { secretKey } = ml_kem768.keygen(new Uint8Array(64));
    const other = { ...PC, server: () => (ct: Uint8Array) => ml_kem768.decapsulate(ct, secretKey) };
    expect(() => agree(line, undefined, other)).toThrow(/another server's key/);
    expect(agree(line)).toBe([next(), next(), next()][2]);
    expect(line.run.machine.uart.text.match(/# status \S+/g)).toEqual(
      [-2, 1, 0].map((status) => `# status ${status}`),
    );
  });

  it('Seed takes only a whole seed', () => {
    const line = lineTo(built('Seed'));
    const give = (tap?: Tap) => finish(line.talk(giveSeed(SEED), tap));
    expect(() => give(spoil('seed', 0, flip))).toThrow(/seed was damaged/);
    expect(() => give(spoil('seed', 0, cut))).toThrow(/gave up waiting/);
    expect(line.eeprom.every((byte) => byte === 0xff)).toBe(true);
    give();
    expect(line.eeprom.subarray(0, 80)).toEqual(SEEDED);
  });
});

describe('a newcomer is told', () => {
  it.each(EXCHANGERS)('that %s has no seed', (example) => {
    expect(() => agree(lineTo(built(example)))).toThrow(/has no seed. Upload the example Seed/);
  });

  it("that the server's key has not been pasted", () => {
    const line = lineTo(built('Encapsulate', 'uno', false), SEEDED);
    expect(() => agree(line)).toThrow(/Paste your server_key.h/);
  });

  it('that another sketch is running', () => {
    expect(() => agree(lineTo(built('Seed')))).toThrow(/runs the sketch Seed. Upload Decapsulate/);
  });
});

describe('microkem.js', () => {
  const extras = join(book.libraryFolder, 'extras');
  const inExtras = (name: string) => join(extras, name);
  function microkem(...args: string[]) {
    const loader = ['seed', 'exchange'].includes(args[0]) ? ['--import', 'tsx'] : [];
    const { status, stdout, stderr } = spawnSync('node', [...loader, 'microkem.js', ...args], {
      cwd: extras,
      encoding: 'utf8',
    });
    return `${status} ${stdout}${stderr}`;
  }

  beforeAll(() => {
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
    const standIn = inExtras('node_modules/serialport');
    mkdirSync(standIn, { recursive: true });
    writeFileSync(join(standIn, 'package.json'), '{ "type": "module", "exports": "./index.js" }');
    writeFileSync(join(standIn, 'index.js'), `export * from '${join(HERE, 'serialport.ts')}';`);
  });

  it('leads from a blank board to a secret with a new server', () => {
    expect(microkem('seed', 'COM9')).toMatch(/^1 Cannot open COM9/);
    expect(microkem('seed', built('Seed').path)).toMatch(/^0 The board has its seed/);
    expect(microkem('keygen')).toMatch(/^0 Wrote server.key/);
    const key = readFileSync(inExtras('server.key'), 'utf8');
    expect(statSync(inExtras('server.key')).mode & 0o077).toBe(0);
    expect(microkem('keygen')).toMatch(/^0 Kept/);
    expect(readFileSync(inExtras('server.key'), 'utf8')).toBe(key);

    const files = { 'server_key.h': readFileSync(inExtras('server_key.h'), 'utf8') };
    const { path } = book.build({ ...book.example('Encapsulate'), files });
    const coins = modelStart(readFileSync(inExtras('board.eeprom')))!.draw(32);
    const { publicKey } = ml_kem768.keygen(Buffer.from(key.trim(), 'hex'));
    const secret = toHex(ml_kem768.encapsulate(publicKey, coins).sharedSecret);
    expect(microkem('exchange', path)).toBe(`0 The board and this PC share the secret ${secret}\n`);
  });

  it('makes the header from a public key in any of its forms, and from nothing else', () => {
    const { publicKey } = SERVER;
    // SEQUENCE { SEQUENCE { OID 2.16.840.1.101.3.4.4.2 }, BIT STRING }
    const oid = [6, 9, 96, 134, 72, 1, 101, 3, 4, 4, 2];
    const der = Buffer.of(0x30, 0x82, 4, 178, 0x30, 11, ...oid, 3, 0x82, 4, 161, 0, ...publicKey);
    const base64 = der.toString('base64').replace(/.{64}/g, '$&\r\n');
    const pem = `-----BEGIN PUBLIC KEY-----\r\n${base64}\r\n-----END PUBLIC KEY-----`;
    for (const file of [
      publicKey,
      der,
      Buffer.from(`\ufeff${pem}`, 'utf16le'),
      `${toHex(publicKey)}\n`,
      toHex(publicKey).replace(/../g, '0x$&, '),
      toHex(publicKey).replace(/..(?!$)/g, '$&:'),
      Buffer.from(publicKey).toString('base64'),
    ]) {
      writeFileSync(inExtras('server_key.h'), '');
      expect(microkem('header', write('key', file))).toMatch(/^0 Wrote server_key.h/);
      expect(readFileSync(inExtras('server_key.h'), 'utf8')).toBe(headerFor(publicKey));
    }
    expect(microkem('header', write('key', SERVER_SEED))).toMatch(
      /^1 .* is not an ML-KEM-768 public/,
    );
    expect(microkem('header', write('key', 'ff'.repeat(1184)))).toMatch(
      /^1 .* fails ML-KEM's check/,
    );
    expect(microkem('header', 'missing')).toBe('1 There is no file missing.\n');
    expect(microkem('seed')).toMatch(/^2 Usage/);
  });

  it('asks for the versions that these tests use', () => {
    const { serialport, ...rest } = JSON.parse(library.get('extras/package.json')!).dependencies;
    const ours = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).devDependencies;
    expect(serialport).toBeDefined();
    expect(ours).toMatchObject(rest);
  });
});
