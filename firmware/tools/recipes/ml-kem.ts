import { keccakSource, KEM_ENTRY_POINTS, sourcesOf, type Family } from './recipe';

/** What the chip and the host build share. */
const C_SOURCES = [
  'keccak/fips202.c',
  ...['encode', 'hash', 'kem', 'pke', 'sample'].map((name) => `ml-kem/${name}.c`),
];
const ASSEMBLY = ['coefficients', 'entry', 'noise', 'ntt', 'product'].map(
  (name) => `ml-kem/${name}.s`,
);
const ENTRY_POINTS = [...KEM_ENTRY_POINTS, 'keccak_f1600'];

export const mlKem: Family = {
  image: (variant) => ({
    sources: [...sourcesOf([...C_SOURCES, ...ASSEMBLY], []), keccakSource(variant)],
    defines: [],
    entryPoints: ENTRY_POINTS,
    wiped: { keygen: 'mlkem_keygen', encaps: 'mlkem_encaps', decaps: 'mlkem_decaps' },
    // About one matrix in 30 needs an extra block of SHAKE128.
    spreadSeeds: 32,
  }),
  host: () => ({
    sources: [...C_SOURCES, 'ml-kem/portable.c', 'keccak/portable.c'],
    defines: [],
    entryPoints: ENTRY_POINTS,
  }),
};
