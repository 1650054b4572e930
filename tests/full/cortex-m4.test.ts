/** The shipped images for a Cortex-M4, and MicroKem on one, in QEMU. */
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { linkM4Image, m4Exchange } from '../../firmware/tools/m4-image';
import { disassemblyOf, linkM4, Qemu, type M4Argument } from '../../firmware/tools/qemu';
import { currentLibrary } from '../../firmware/tools/texts';
import { FIRMWARE_DIR } from '../../firmware/tools/toolchain';
import { flipBits } from '../../web/core/base/bytes';
import { parseManifest } from '../../web/core/run/catalogue';
import { KEM_OPERATIONS } from '../../web/core/run/kem/entry-points';
import { DEFAULT_SEED, exchangeFromSeed } from '../../web/core/run/kem/seed';
import { schemeNamed } from '../../web/core/schemes/schemes';
import { LIBRARY, PUBLIC } from '../support/assets';
import { callbacksOf, LIBRARY_CALLS } from '../support/microkem';
import { ML_KEM_SETS, nobleExchange, shortKeyOf, withValue } from '../support/ml-kem-sets';
import { scratchFolder } from '../support/scratch';

const { folder, write } = scratchFolder();
const qemu = new Qemu(folder);
const { cortexM4 = [] } = await parseManifest(LIBRARY.read);
const SEEDS = Number(process.env.M4_SEEDS ?? 3);

/** Instructions and stack of the code of Botros, Kannwischer and Schwabe, and of pqm4's m4fstack. */
const MARKS: Record<string, number[][][]> = {
  'ml-kem-512': [
    [
      [430_509, 2928],
      [549_065, 2512],
      [523_339, 2520],
    ],
    [
      [350_854, 2300],
      [349_496, 2348],
      [380_065, 2332],
    ],
  ],
  'ml-kem-768': [
    [
      [815_317, 3848],
      [962_392, 3008],
      [919_741, 3024],
    ],
    [
      [571_268, 2828],
      [587_899, 2868],
      [628_656, 2852],
    ],
  ],
};

describe.each(ML_KEM_SETS)('m4-$id', (set) => {
  const { id, k, noble, slowSeed } = set;
  const scheme = schemeNamed(id);
  const entry = cortexM4.find((it) => it.id === `m4-${id}`)!;
  const elf = join(PUBLIC, 'firmware', entry.file);
  const coinsOf = (seed: string) => exchangeFromSeed(scheme, seed);
  const seeds = [DEFAULT_SEED, slowSeed, ...Array.from({ length: SEEDS }, (_, i) => `m4-${i}`)];

  it("gives the standard's bytes in both forms, with buffers at any address", () => {
    const exchanges = seeds.map((seed, i) =>
      m4Exchange(scheme, coinsOf(seed), undefined, (bytes) =>
        new Uint8Array(bytes + (i % 4)).subarray(i % 4),
      ),
    );
    const results = qemu.run(
      elf,
      exchanges.flatMap(({ calls }) => calls),
    );
    expect(results.filter(({ status }) => status !== 0)).toEqual([]);
    exchanges.forEach(({ whole, streamed }, i) => {
      const coins = coinsOf(seeds[i]);
      const expected = nobleExchange(set, coins);
      const key = shortKeyOf(coins.keygenCoins, expected.sk);
      expect(whole).toEqual({ ...expected, received: expected.ss });
      expect(streamed).toEqual({ ...expected, sk: key, received: expected.ss });
    });
    const recorded = [entry.recorded, entry.streaming].flatMap((it) =>
      KEM_OPERATIONS.map((op) => it[op].instructions),
    );
    expect(results.slice(0, 6).map(({ instructions }) => instructions)).toEqual(recorded);
  });

  it('rejects tampered capsules, and refuses bad keys', () => {
    const coins = coinsOf(DEFAULT_SEED);
    const { pk, sk, ct } = nobleExchange(set, coins);
    const capsules = [0, 8 * 1 + 3, 8 * 2 + 7, 8 * ct.length - 1].map((bit) => flipBits(ct, [bit]));
    const exchanges = capsules.map((capsule) => m4Exchange(scheme, coins, capsule));
    const secrets = [0, 1].map(() => new Uint8Array(32).fill(1));
    const badKey = withValue(pk, 256 * k - 1, 3329);
    const results = qemu.run(elf, [
      { name: 'crypto_kem_enc_derand', args: [ct.slice(), secrets[0], badKey, coins.encapsCoins] },
      { name: 'crypto_kem_dec', args: [secrets[1], ct, flipBits(sk, [8 * (sk.length - 33)])] },
      ...exchanges.flatMap(({ calls }) => calls),
    ]);
    expect(results.slice(0, 2).map(({ status }) => status)).toEqual([-1, -1]);
    expect(secrets).toEqual([new Uint8Array(32), new Uint8Array(32)]);
    exchanges.forEach(({ whole, streamed }, i) => {
      const decoy = noble.decapsulate(capsules[i], sk);
      expect([whole.received, streamed.received]).toEqual([decoy, decoy]);
    });
  });

  it('takes one path, through the same addresses, for every secret and every capsule', () => {
    const wrapper = ['../tests/full/cortex-m4/fixed-matrix.c', '-Wl,--wrap=mlkem_derive_seeds'];
    const fixed = linkM4Image(join(folder, `${id}-fixed.elf`), scheme, wrapper);
    const traceOf = (program: string, coins: ReturnType<typeof coinsOf>, capsule?: Uint8Array) => {
      const { calls, whole } = m4Exchange(scheme, coins, capsule);
      return { whole, trace: qemu.run(program, calls) };
    };
    const extremes = [0, 255].map((byte) => ({
      keygenCoins: new Uint8Array(64).fill(byte),
      encapsCoins: new Uint8Array(32).fill(byte),
    }));
    const junk = new Uint8Array(scheme.bytes.ct);
    const first = traceOf(fixed, coinsOf(DEFAULT_SEED), junk);
    const accepted = traceOf(fixed, coinsOf(DEFAULT_SEED), first.whole.ct);
    expect(accepted.whole.received).toEqual(accepted.whole.ss);
    expect(accepted.trace).toEqual(first.trace);
    for (const coins of [...extremes, ...seeds.slice(2).map(coinsOf)])
      expect(traceOf(fixed, coins, first.whole.ct).trace).toEqual(first.trace);

    // The shipped image itself, where the matrix seed can stay: other coins, z and capsule.
    const usual = coinsOf(DEFAULT_SEED);
    const other = { ...extremes[1], keygenCoins: usual.keygenCoins.slice().fill(7, 32) };
    const shipped = traceOf(elf, usual, nobleExchange(set, usual).ct).trace;
    expect(traceOf(elf, other, junk).trace).toEqual(shipped);
    // Another matrix shows that the hashes can tell.
    expect(traceOf(elf, extremes[0], junk).trace[0].addresses).not.toBe(shipped[0].addresses);
  });

  it('holds no division, and no instruction of the floating-point unit', () => {
    const mnemonics = new Set(disassemblyOf(elf).map(({ text }) => text.split(/\s/)[0]));
    expect(mnemonics).toContain('smuadx');
    expect([...mnemonics].filter((it) => /div|^v|unknown/.test(it))).toEqual([]);
  });

  it('beats the marks, and streams in 1,600 bytes of stack', () => {
    for (const marks of MARKS[id] ?? []) {
      KEM_OPERATIONS.forEach((op, i) => {
        expect(entry.recorded[op].instructions).toBeLessThan(marks[i][0]);
        expect(entry.recorded[op].stackBytes).toBeLessThan(marks[i][1]);
      });
    }
    expect(entry.kernels.ntt.instructions).toBeLessThan(4189);
    for (const op of KEM_OPERATIONS) expect(entry.streaming[op].stackBytes).toBeLessThan(1600);
  });
});

it("counts instructions and stack as QEMU's log of every instruction does", () => {
  const [{ file, kernels }] = cortexM4;
  const calls = [{ name: 'keccak_f1600_lanes', args: [new Uint8Array(200), 25, 25] }];
  const [log] = qemu.log(join(PUBLIC, 'firmware', file), calls, ['0+0x100000']);
  const pointers = [...log.matchAll(/R13=(\w+)/g)].map(([, hex]) => parseInt(hex, 16));
  expect({
    instructions: pointers.length - 1,
    stackBytes: pointers[0] - Math.min(...pointers),
  }).toEqual(kernels.keccak);
});

it('gives MicroKem these kernels, and the right answer from every function', () => {
  const library = currentLibrary();
  for (const [path, text] of library) write(`library/${path}`, text);
  const units = [...library.keys()].filter((path) => /^src\/.*\.[cS]$/.test(path));
  const wanted = LIBRARY_CALLS.filter(({ name }) => !name.includes('eeprom'));
  const flags = [
    '-Isrc',
    `-I${FIRMWARE_DIR}`,
    '-Os',
    '-Wl,--entry=0',
    ...wanted.map(({ name }) => `-Wl,-u,${name}`),
  ];
  const sources = [...units, join(FIRMWARE_DIR, 'm4/memory.S')];
  const elf = linkM4(join(folder, 'library.elf'), sources, flags, { cwd: join(folder, 'library') });

  const calls = wanted.map((call) => {
    const written = call.stream?.written && new Uint8Array(call.stream.written.length);
    const context = call.stream
      ? [...callbacksOf(call, 'write_wire', 'read_wire'), { ...call.stream, written }]
      : [];
    const own = call.args.map((it) => (it.kind === 'value' ? it.value : it.bytes.slice()));
    return { name: call.name, args: [...context, ...own] as M4Argument[], own, written };
  });
  const results = qemu.run(elf, calls);
  wanted.forEach(({ name, args, stream }, i) => {
    const expected = args.map((it) => (it.kind === 'value' ? it.value : (it.expected ?? it.bytes)));
    expect([results[i].status, calls[i].own, calls[i].written], name).toEqual([
      0,
      expected,
      stream?.written,
    ]);
  });
  expect(results[0].instructions).toBeLessThan(1.2 * cortexM4[0].recorded.keygen.instructions);
}, 300_000);
