/** X25519, alone and in a hybrid with BabyBear. */
import { HYBRID_BEARS } from '../../../web/core/schemes/hybrid/descriptor';
import { chosen, keccakSource, KEM_ENTRY_POINTS, sourcesOf } from './recipe';
import type { Family, Recipe } from './recipe';
import { KEM_SOURCES, parameterDefines } from './threebears';

const CURVE_C = ['x25519/kem.c', 'x25519/x25519.c'];
const CURVE_CHIP = [...CURVE_C, 'x25519/field.s', 'multiply/multiply-32.s'];
const CURVE_HOST = ['../wasm-core/x25519.c', ...CURVE_C, 'x25519/portable.c'];
const ENTRY_POINTS = [...KEM_ENTRY_POINTS, 'x25519'];

function wipedOf(family: string): Recipe['wiped'] {
  return {
    keygen: `${family}_keygen`,
    encaps: `${family}_encaps`,
    decaps: `${family}_decaps`,
    x25519: 'x25519_multiply',
  };
}

export const x25519: Family = {
  image: () => ({
    sources: sourcesOf([...CURVE_CHIP, 'x25519/square.s', 'x25519/entry.s'], []),
    defines: [],
    entryPoints: ENTRY_POINTS,
    wiped: wipedOf('x25519'),
  }),
  host: () => ({
    sources: CURVE_HOST,
    defines: [],
    kem: { prefix: 'x25519', header: 'x25519/x25519.h' },
    entryPoints: ENTRY_POINTS,
  }),
};

/** By the variant's `mac`: all that multiplies, beside multiply-32.s. */
const MULTIPLIERS: Readonly<Record<string, readonly string[]>> = {
  tuned: ['threebears/mac/tuned.s', 'x25519/square.s'],
  'tuned-shared': ['threebears/mac/tuned-shared.s', 'x25519/square-by-multiplying.s'],
};

const HYBRID_C = ['hybrid/kem.c', ...KEM_SOURCES];
const HYBRID_DEFINES = [...parameterDefines(HYBRID_BEARS), '-DBEARS_STORE_NOISE=1'];
const HYBRID_ENTRY_POINTS = [...ENTRY_POINTS, 'bears_mac', 'keccak_f1600'];

export const hybrid: Family = {
  image: (variant) => ({
    sources: [
      ...sourcesOf([...HYBRID_C, 'hybrid/entry.s'], HYBRID_DEFINES),
      ...sourcesOf([...CURVE_CHIP, ...chosen(MULTIPLIERS, variant, 'mac')], []),
      keccakSource(variant),
    ],
    defines: HYBRID_DEFINES,
    entryPoints: HYBRID_ENTRY_POINTS,
    wiped: wipedOf('hybrid'),
  }),
  host: () => ({
    sources: [...CURVE_HOST, ...HYBRID_C, 'keccak/portable.c', 'threebears/mac/portable.c'],
    defines: HYBRID_DEFINES,
    kem: { prefix: 'hybrid', header: 'hybrid/kem.h' },
    entryPoints: HYBRID_ENTRY_POINTS,
  }),
};
