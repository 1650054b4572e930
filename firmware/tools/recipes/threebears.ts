import { bearsParameters } from '../../../web/core/schemes/threebears/descriptor';
import type { Scheme } from '../../../web/core/schemes/schemes';
import { hasFec } from '../../../web/core/schemes/threebears/model/threebears';
import type { Source } from '../compiler';
import { BuildError } from '../toolchain';
import type { Variant } from '../variants';
import { chosen, keccakSource, KEM_ENTRY_POINTS, sourcesOf, type Family } from './recipe';

/** The paper's KEM, which the host build uses too. */
export const KEM_SOURCES = [
  'keccak/sponge.c',
  ...['element', 'hash', 'kem', 'melas', 'rounding', 'sample'].map(
    (name) => `threebears/${name}.c`,
  ),
];

/** One operand is packed noise and the other a stream, so there is no general MAC. */
const PACKED_SOURCES = [
  'keccak/sponge.c',
  ...['hash', 'melas', 'rounding', 'tiny/kem', 'tiny/stream', 'tiny/sum'].map(
    (name) => `threebears/${name}.c`,
  ),
];

interface Schedule {
  readonly paths: readonly string[];
  readonly defines: readonly string[];
  /** Its own assembly, entry points included, in place of `threebears/entry.s`. */
  readonly assembly?: (scheme: Scheme) => Source[];
}

/** Keeps noise as digits, and multiplies by it through a table. */
const DIGITS_SCHEDULE: Schedule = {
  paths: [
    'keccak/sponge.c',
    ...['hash', 'fast/expand', 'fast/kem', 'fast/melas', 'fast/nibbles'].map(
      (name) => `threebears/${name}.c`,
    ),
  ],
  defines: [],
  assembly: (scheme) =>
    ['entry', 'melas-tables', 'noise', 'product', 'wide'].map((name) => ({
      path: `threebears/fast/${name}.s`,
      flags: [`-Wa,--defsym,BEARS_VARIANCE=${bearsParameters(scheme).variance128}`],
    })),
};

/** By the variant's `noise`: the KEM around the kernels. */
const SCHEDULES: Readonly<Record<string, Schedule>> = {
  stored: { paths: KEM_SOURCES, defines: ['-DBEARS_STORE_NOISE=1'] },
  resampled: { paths: KEM_SOURCES, defines: ['-DBEARS_STORE_NOISE=0'] },
  digits: DIGITS_SCHEDULE,
  packed: { paths: PACKED_SOURCES, defines: [] },
};

/** By the variant's `mac`, where the kernel is anything but `threebears/mac/NAME.s` alone. */
const MAC_SOURCES: Readonly<Partial<Record<string, (variant: Variant) => Source[]>>> = {
  streaming: () => sourcesOf(['threebears/tiny/row.s', 'threebears/tiny/noise-row.s'], []),
  'c-full': () => [{ path: 'threebears/mac/portable.c', flags: [] }],
  'c-reduced': () => [{ path: 'threebears/mac/reduced-radix.c', flags: [] }],
  // The KEM never calls this general MAC; the image only exports it.
  'noise-table': () => [{ path: 'threebears/mac/tuned.s', flags: [] }],
  karatsuba: ({ id, karatsubaDepth }) => {
    if (karatsubaDepth === undefined) {
      throw new BuildError(`variants.json: ${id} needs a "karatsubaDepth".`);
    }
    return [
      { path: 'threebears/mac/karatsuba.s', flags: [`-Wa,--defsym,DEPTH=${karatsubaDepth}`] },
    ];
  },
};

function macSources(variant: Variant): Source[] {
  const { mac = '' } = variant;
  return MAC_SOURCES[mac]?.(variant) ?? [{ path: `threebears/mac/${mac}.s`, flags: [] }];
}

export function parameterDefines(scheme: Scheme): string[] {
  const parameters = bearsParameters(scheme);
  return [
    `-DBEARS_DIMENSION=${parameters.dimension}`,
    `-DBEARS_VARIANCE=${parameters.variance128}`,
    `-DBEARS_CCA=${Number(parameters.cca)}`,
    ...(hasFec(parameters) ? [] : ['-DBEARS_CHECK_BITS=0']),
  ];
}

/** A scheme without check bits has no use for the Melas code. */
function neededBy(scheme: Scheme, paths: readonly string[]): string[] {
  return paths.filter((path) => hasFec(bearsParameters(scheme)) || path !== 'threebears/melas.c');
}

export const BEARS_KEM = { prefix: 'bears', header: 'threebears/kem.h' };

const ENTRY_POINTS = [...KEM_ENTRY_POINTS, 'bears_mac', 'keccak_f1600'];

export const threeBears: Family = {
  image(variant, scheme) {
    const schedule = chosen(SCHEDULES, variant, 'noise');
    const defines = [...parameterDefines(scheme), ...schedule.defines];
    if (variant.publicKey === 'eeprom') defines.push('-DBEARS_KEY_IN_EEPROM=1');
    return {
      sources: [
        ...sourcesOf(neededBy(scheme, schedule.paths), defines),
        ...(schedule.assembly?.(scheme) ?? sourcesOf(['threebears/entry.s'], defines)),
        ...macSources(variant),
        keccakSource(variant),
      ],
      defines,
      entryPoints: ENTRY_POINTS.filter(
        (name) => name !== 'bears_mac' || variant.mac !== 'streaming',
      ),
      wiped: { keygen: 'bears_keygen', encaps: 'bears_encaps', decaps: 'bears_decaps' },
    };
  },
  host: (scheme) => ({
    sources: [...neededBy(scheme, KEM_SOURCES), 'keccak/portable.c', 'threebears/mac/portable.c'],
    defines: [...parameterDefines(scheme), ...SCHEDULES.stored.defines],
    kem: BEARS_KEM,
    entryPoints: ENTRY_POINTS,
  }),
};
