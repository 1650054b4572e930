import { recordOf } from '../../base/collections';
import { KEM_OPERATIONS } from '../../run/kem/entry-points';
import {
  KEM_ENTRY_POINTS,
  sourcesOf,
  type FamilyRecipes,
  type Makeup,
  type Recipe,
  type Source,
} from '../../run/kem/recipe';
import type { Scheme } from '../../run/kem/scheme';
import { KECCAKS, keccakSourcesWithLanes } from '../keccak/recipes';
import { COEFFICIENTS } from './model/ntt';
import { rankOf } from './model/vectors';

/** What the chip and the host build share. */
const SPONGE = 'keccak/fips202.c';
const C_SOURCES = ['encode', 'hash', 'kem', 'pke', 'sample'].map((name) => `ml-kem/${name}.c`);
const ASSEMBLY = ['coefficients', 'entry', 'noise', 'ntt'].map((name) => `ml-kem/${name}.s`);
const STREAM_C = ['encode', 'hash', 'sample', 'stream'].map((name) => `ml-kem/${name}.c`);
const STREAM_ASSEMBLY = ['coefficients', 'noise', 'ntt', 'pieces'].map(
  (name) => `ml-kem/${name}.s`,
);
const PORTABLE_PIECES = 'ml-kem/portable-pieces.c';
const M4_KERNELS = ['coefficients', 'keccak', 'noise', 'ntt', 'product'].map(
  (name) => `m4/${name}.S`,
);
const ENTRY_POINTS = [...KEM_ENTRY_POINTS, 'keccak_f1600'];

/** By rank: enough to include a key whose matrix needs an extra block of SHAKE128. */
const SPREAD_SEEDS: Readonly<Record<number, number>> = { 2: 32, 3: 12, 4: 20 };

/** The larger sets keep their secret vector at 12 bits. ML-KEM-512 is the headers' default. */
const PACKED = 'MLKEM_PACKED_OPERANDS';
const packs = (scheme: Scheme): boolean => rankOf(scheme) > 2;

function definesOf(scheme: Scheme): string[] {
  return packs(scheme) ? [`-DMLKEM_K=${rankOf(scheme)}`, `-D${PACKED}`] : [];
}

function productOf(scheme: Scheme): Source {
  return {
    path: 'ml-kem/product.s',
    flags: [],
    ...(packs(scheme) && { symbols: { [PACKED]: 1 } }),
  };
}

function wholeImage(makeup: Makeup, scheme: Scheme): Recipe {
  return {
    sources: [
      ...sourcesOf([SPONGE]),
      ...sourcesOf([...C_SOURCES, ...ASSEMBLY], definesOf(scheme)),
      productOf(scheme),
      ...keccakSourcesWithLanes(makeup),
    ],
    defines: definesOf(scheme),
    entryPoints: ENTRY_POINTS,
    wiped: { keygen: 'mlkem_keygen', encaps: 'mlkem_encaps', decaps: 'mlkem_decaps' },
    innerLoop: { path: 'ml-kem/ntt.s' },
    spreadSeeds: SPREAD_SEEDS[rankOf(scheme)],
  };
}

/** It has its plain twin's defines, so that the two share their objects. */
function streamingImage(makeup: Makeup, scheme: Scheme): Recipe {
  const set = rankOf(scheme) * COEFFICIENTS;
  return {
    sources: [
      ...sourcesOf([SPONGE]),
      ...sourcesOf([...STREAM_C, ...STREAM_ASSEMBLY], definesOf(scheme)),
      productOf(scheme),
      { path: 'ml-kem/stream-entry.s', flags: [], symbols: { MLKEM_SET: set } },
      ...sourcesOf(['common/port.s']),
      ...keccakSourcesWithLanes(makeup),
    ],
    defines: definesOf(scheme),
    entryPoints: [
      ...ENTRY_POINTS,
      ...['keypair', 'enc', 'dec'].map((name) => `mlkem${set}_stream_${name}`),
    ],
    wiped: recordOf(KEM_OPERATIONS, (op) => `mlkem_stream_${op}`),
    innerLoop: { path: 'ml-kem/pieces.s' },
    spreadSeeds: SPREAD_SEEDS[rankOf(scheme)],
  };
}

export const ML_KEM_RECIPES: FamilyRecipes = {
  offers: { keccak: KECCAKS, publicKey: [undefined, 'port'] },
  objections: ({ publicKey }, { streams = false }) =>
    streams === (publicKey === 'port')
      ? []
      : ['The streaming schemes use the port, and no others do.'],
  image: (makeup, scheme) => (scheme.streams ? streamingImage : wholeImage)(makeup, scheme),
  host: (scheme) => ({
    sources: [
      SPONGE,
      ...(scheme.streams ? [...STREAM_C, '../wasm-core/streamed.c'] : C_SOURCES),
      'ml-kem/portable.c',
      PORTABLE_PIECES,
      'keccak/portable.c',
    ],
    defines: definesOf(scheme),
    entryPoints: ENTRY_POINTS,
  }),
  cortexM4: (scheme) => ({
    sources: [
      SPONGE,
      ...C_SOURCES,
      'ml-kem/stream.c',
      PORTABLE_PIECES,
      ...M4_KERNELS,
      'm4/keccak-plain.c',
    ],
    defines: [`-DMLKEM_K=${rankOf(scheme)}`],
    entryPoints: [...ENTRY_POINTS, ...KEM_OPERATIONS.map((op) => `mlkem_stream_${op}`)],
  }),
};
