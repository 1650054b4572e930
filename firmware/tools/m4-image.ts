/** The images for a Cortex-M4, and what QEMU records of them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { equalBytes, sha256Of } from '../../web/core/base/bytes';
import { recordOf } from '../../web/core/base/collections';
import { KEM_OPERATIONS, KEM_SYMBOLS } from '../../web/core/run/kem/entry-points';
import type { Buffers } from '../../web/core/run/kem/operations';
import type { Scheme } from '../../web/core/run/kem/scheme';
import { DEFAULT_SEED, exchangeFromSeed } from '../../web/core/run/kem/seed';
import type { CortexM4Entry } from '../../web/core/run/manifest';
import { streamingTwinOf } from '../../web/core/schemes/ml-kem/streaming';
import { RECIPES } from '../../web/core/schemes/recipes';
import { SCHEMES } from '../../web/core/schemes/schemes';
import { CLANG, linkM4, M4_FLAGS, type M4Call, type Qemu } from './qemu';
import { BuildError, runTool } from './toolchain';

/** By each image's id. */
export const M4_SCHEMES: ReadonlyMap<string, Scheme> = new Map(
  SCHEMES.filter(({ family, streams }) => RECIPES[family].cortexM4 && !streams).map((scheme) => [
    `m4-${scheme.name}`,
    scheme,
  ]),
);

/** `more` are further sources and flags. */
export function linkM4Image(output: string, scheme: Scheme, more: readonly string[] = []): string {
  const recipe = RECIPES[scheme.family].cortexM4?.(scheme);
  if (!recipe) throw new BuildError(`${scheme.label} has no code for a Cortex-M4.`);
  const kept = recipe.entryPoints.map((name) => `-Wl,-u,${name}`);
  const flags = [...recipe.defines, '-Wl,--entry=0', ...kept, ...more];
  return linkM4(output, [...recipe.sources, 'm4/memory.S'], flags);
}

export interface M4Exchange {
  /** The three operations, and then their streaming forms. */
  readonly calls: readonly M4Call[];
  /** What each form has made once the calls have run. `received` is decapsulation's secret. */
  readonly whole: Buffers;
  readonly streamed: Buffers;
}

/** `output` gives each buffer. `capsule` replaces the one that decapsulation is given. */
export function m4Exchange(
  scheme: Scheme,
  { keygenCoins, encapsCoins }: Readonly<Record<'keygenCoins' | 'encapsCoins', Uint8Array>>,
  capsule?: Uint8Array,
  output = (bytes: number): Uint8Array => new Uint8Array(bytes),
): M4Exchange {
  const { pk, sk, ct, ss } = scheme.bytes;
  const buffers = (keyBytes: number): Buffers => ({
    pk: output(pk),
    sk: output(keyBytes),
    ct: output(ct),
    ss: output(ss),
    received: output(ss),
  });
  const [a, b] = [buffers(sk), buffers(streamingTwinOf(scheme).bytes.sk)];
  const calls: M4Call[] = [
    { name: KEM_SYMBOLS.keygen, args: [a.pk, a.sk, keygenCoins] },
    { name: KEM_SYMBOLS.encaps, args: [a.ct, a.ss, a.pk, encapsCoins] },
    { name: KEM_SYMBOLS.decaps, args: [a.received, capsule ?? a.ct, a.sk] },
    { name: 'mlkem_stream_keygen', args: ['write_wire', { written: b.pk }, b.sk, keygenCoins] },
    {
      name: 'mlkem_stream_encaps',
      args: ['write_wire', 'read_wire', { read: b.pk, written: b.ct }, b.ss, encapsCoins],
    },
    {
      name: 'mlkem_stream_decaps',
      args: ['read_wire', { read: capsule ?? b.ct }, b.received, b.sk],
    },
  ];
  return { calls, whole: a, streamed: b };
}

export function buildM4Image(
  id: string,
  scheme: Scheme,
  qemu: Qemu,
  scratch: string,
): { entry: CortexM4Entry; elf: Uint8Array } {
  const file = `${id}.elf`;
  const path = linkM4Image(join(scratch, file), scheme);
  const { calls, whole, streamed } = m4Exchange(scheme, exchangeFromSeed(scheme, DEFAULT_SEED));
  const all = [
    ...calls,
    { name: 'mlkem_ntt', args: [new Uint8Array(512)] },
    { name: 'mlkem_inverse_ntt', args: [new Uint8Array(512)] },
    { name: 'keccak_f1600_lanes', args: [new Uint8Array(200), 25, 25] },
  ];
  const stacks = qemu.stackBytes(path, all);
  const costs = qemu
    .run(path, all)
    .map(({ instructions }, i) => ({ instructions, stackBytes: stacks[i] }));
  // The tests compare every byte with another implementation.
  if (![whole.received, streamed.ss, streamed.received].every((ss) => equalBytes(ss, whole.ss))) {
    throw new BuildError(`${id}: the secrets differ.`);
  }
  const elf = readFileSync(path);
  const [ntt, inverseNtt, keccak] = costs.slice(calls.length);
  const entry = {
    id,
    file,
    scheme: scheme.name,
    sha256: sha256Of(elf),
    compiler: `clang ${runTool(CLANG, ['-dumpversion']).trim()}`,
    flags: M4_FLAGS.join(' '),
    recorded: recordOf(KEM_OPERATIONS, (op) => costs[KEM_OPERATIONS.indexOf(op)]),
    streaming: recordOf(KEM_OPERATIONS, (op) => costs[3 + KEM_OPERATIONS.indexOf(op)]),
    kernels: { ntt, inverseNtt, keccak },
  };
  return { entry, elf };
}
