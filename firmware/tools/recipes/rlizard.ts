import { chosen, keccakSource, KEM_ENTRY_POINTS, sourcesOf, type Family } from './recipe';

const inFolder = (...names: string[]): string[] => names.map((name) => `rlizard/${name}`);

/** What the chip and the host build share. */
const C_SOURCES = [
  'keccak/sponge.c',
  ...inFolder('hash.c', 'kem.c', 'sample.c', 'sha512-constants.c'),
];

/** By the variant's `mac`: the sparse product. */
const PRODUCTS: Readonly<Record<string, readonly string[]>> = {
  'sparse-algorithm-5': inFolder('product-alg5.c'),
  'sparse-windows': inFolder('product-ct.c', 'windows.s'),
};

const ENTRY_POINTS = [...KEM_ENTRY_POINTS, 'keccak_f1600'];

export const rlizard: Family = {
  image: (variant) => ({
    sources: [
      ...sourcesOf(
        [...C_SOURCES, ...chosen(PRODUCTS, variant, 'mac'), ...inFolder('entry.s', 'sha512.s')],
        [],
      ),
      keccakSource(variant),
    ],
    defines: [],
    entryPoints: ENTRY_POINTS,
    wiped: { keygen: 'rlizard_keygen', encaps: 'rlizard_encaps', decaps: 'rlizard_decaps' },
    // Key generation's time follows its repeated draws, and Algorithm 5's follows the secrets.
    spreadSeeds: 4,
  }),
  host: () => ({
    sources: [
      ...C_SOURCES,
      ...inFolder('product-ct.c', 'sha512.c', 'windows.c'),
      'keccak/portable.c',
    ],
    defines: [],
    kem: { prefix: 'rlizard', header: 'rlizard/kem.h' },
    entryPoints: [...ENTRY_POINTS, 'host_eeprom'],
  }),
};
