import { plural } from '../../base/format';
import { withKernels } from '../../run/kem/kernel';
import {
  BYTE_UNIT,
  layOut,
  totalBytes,
  type Field,
  type KnownAnswerDigests,
  type Scheme,
  type Story,
} from '../../run/kem/scheme';
import type { Phase } from '../../run/phases';
import { KECCAK_KERNEL, KECCAK_LANES_PHASE, KECCAK_PHASE } from '../keccak/kernel';
import { WIPE_PHASE } from '../../run/kem/descriptor-parts';
import { nameOf } from '../protocol/names';
import { bearsAccount } from './explain-outcome';
import { MAC_KERNEL } from './mac-kernel';
import { DIGIT_BITS, ELEMENT_BYTES } from './model/field';
import {
  hasFec,
  MATRIX_SEED_BYTES,
  roundedBytesOf,
  type BearsParameters,
} from './model/threebears';
import { sureErrorBits } from './outcome';

export interface BearsScheme extends Scheme {
  readonly family: 'threebears';
  readonly parameters: BearsParameters;
}

export function isThreeBears(scheme: Scheme): scheme is BearsScheme {
  return scheme.family === 'threebears';
}

/** For code that only ThreeBears' images reach. */
export function bearsParameters(scheme: Scheme): BearsParameters {
  if (isThreeBears(scheme)) return scheme.parameters;
  throw new Error(`${scheme.label} is not one of ThreeBears' schemes.`);
}

export const BEARS_PHASES: readonly Phase[] = [
  KECCAK_PHASE,
  { symbol: 'bears_mac', label: 'Multiply-accumulate', short: 'MAC', work: 'arithmetic' },
  { symbol: 'bears_hash', label: 'Hash', work: 'other' },
  { symbol: 'sample_noise', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'sample_matrix_entry', label: 'Expand a matrix entry', short: 'matrix', work: 'other' },
  { symbol: 'element_reduce', label: 'Reduce modulo N', work: 'other' },
  { symbol: 'tiny_mac', label: 'Multiply a stream in', short: 'stream', work: 'other' },
  { symbol: 'tiny_row', label: 'Multiply ten bytes by noise', short: 'row', work: 'arithmetic' },
  {
    symbol: 'tiny_noise_row',
    label: 'Multiply eight digits by noise',
    short: 'row',
    work: 'arithmetic',
  },
  { symbol: 'stream_pack', label: 'Sample and pack noise', short: 'noise', work: 'other' },
  { symbol: 'tiny_add_noise', label: 'Sample and add noise', short: 'noise', work: 'other' },
  { symbol: 'tiny_reduce', label: 'Reduce the sum modulo N', work: 'other' },
  { symbol: 'melas_encode', label: 'Add check bits', work: 'other' },
  { symbol: 'rounding_recover', label: 'Read the nibbles', work: 'other' },
  { symbol: 'melas_correct', label: 'Correct errors', work: 'other' },
  WIPE_PHASE,
  // The fast images.
  KECCAK_LANES_PHASE,
  { symbol: 'add_noise_product', label: 'Multiply by noise', short: 'product', work: 'arithmetic' },
  { symbol: 'expand_noise_windows', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'expand_noise_element', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'expand_matrix_entry', label: 'Expand a matrix entry', short: 'matrix', work: 'other' },
  { symbol: 'sum_reduce', label: 'Reduce modulo N', work: 'other' },
  { symbol: 'nibbles_recover', label: 'Read the nibbles', work: 'other' },
  { symbol: 'choose_secret', label: 'Hash', work: 'other' },
];

function storyOf(parameters: BearsParameters, fields: Scheme['fields']): Story {
  return {
    running: {
      keygen:
        'Alice expands her private key into a matrix and noise, and multiplies them into a public key.',
      encaps:
        "Bob multiplies Alice's key by noise of his own, and hides a random message in the result.",
      decaps:
        "Alice multiplies Bob's capsule by her secret, which lets her read his message through the noise.",
    },
    suggested: {
      title: 'Sure errors',
      means:
        "Flipping a nibble's top bit always inverts the one message bit that the nibble carries.",
      flips: [1, 2, 3].map((count) => ({
        label: String(count),
        name: plural(count, 'sure error'),
        message: 'ct',
        bits: sureErrorBits({ fields }, count),
      })),
    },
    account: (finished) => bearsAccount(parameters, finished),
  };
}

/** NIST's categories, as the designer claims them for round 2. */
const LEVEL_OF_DIMENSION: Readonly<Partial<Record<number, string>>> = {
  2: 'Category 2',
  3: 'Category 4',
  4: 'Category 5',
};

export function threeBears(
  name: string,
  label: string,
  parameters: BearsParameters,
  digests?: KnownAnswerDigests,
): BearsScheme {
  const vector = (letter: string, description: string): Omit<Field, 'start'>[] =>
    Array.from({ length: parameters.dimension }, (_, i) => ({
      label: nameOf(letter, i),
      description,
      unit: { name: 'digit', bits: DIGIT_BITS },
      bytes: ELEMENT_BYTES,
    }));
  const pk = layOut([
    {
      label: 'seed',
      description: 'The matrix seed. Both sides expand it into the same public matrix.',
      unit: BYTE_UNIT,
      bytes: MATRIX_SEED_BYTES,
    },
    ...vector('A', "A 3120-bit number: a row of the matrix times Alice's secret, plus noise."),
  ]);
  const ct = layOut([
    ...vector('B', "A 3120-bit number: a column of the matrix times Bob's secret, plus noise."),
    {
      label: 'nibbles',
      description: `Four bits for each of 256 message bits${hasFec(parameters) ? ' and 18 check bits' : ''}, masked by a number that only Alice and Bob can compute.`,
      unit: { name: 'nibble', bits: 4 },
      bytes: roundedBytesOf(parameters),
    },
  ]);
  return {
    name,
    label,
    family: 'threebears',
    commonName: 'ThreeBears',
    status: "not a standard: it left NIST's process after round 2",
    cca: parameters.cca,
    level: LEVEL_OF_DIMENSION[parameters.dimension],
    ...withKernels(MAC_KERNEL, KECCAK_KERNEL),
    parameters,
    bytes: {
      pk: totalBytes(pk),
      sk: 40,
      ct: totalBytes(ct),
      ss: 32,
      keygenCoins: 40,
      encapsCoins: 32,
    },
    fields: { pk, ct },
    privateKey: { isCoins: true },
    phases: BEARS_PHASES,
    keptProbes: ['word-sent', 'word-received', 'word-corrected', 'verdict'],
    story: storyOf(parameters, { pk, ct }),
    digests,
    digestSource:
      "The first record's digest is the one that PQClean published. That of all 100 comes from a reference implementation that reproduces it.",
  };
}

export const BABYBEAR: BearsScheme = {
  ...threeBears(
    'babybear',
    'BabyBear',
    { dimension: 2, variance128: 72, cca: true },
    {
      firstRecord: 'b8442ffaad8e74c6ebfd75d02e13f8db017a7a6dd8458f5d1a5011de6057d775',
      hundredRecords: '99eb74b462ed50157f3a9ce59df9de5783e1828c942b989ff49c82b3cd761335',
    },
  ),
  rival: true,
};

/** Round 2's six. */
export const BEARS_SCHEMES: readonly BearsScheme[] = [
  BABYBEAR,
  threeBears(
    'babybear-ephem',
    'BabyBearEphem',
    { dimension: 2, variance128: 128, cca: false },
    {
      firstRecord: '1caf1dc65c7b2923c936ed464574694a8983ed5508dadfc554fd98e1095652e9',
      hundredRecords: '5576131b203730579d911621e50b2b00db2e379980fbba051e07e82477ad5e28',
    },
  ),
  threeBears(
    'mamabear',
    'MamaBear',
    { dimension: 3, variance128: 52, cca: true },
    {
      firstRecord: '2161de5015dc0477106b71ba17498982f77fae127fce724496c8a587803b1839',
      hundredRecords: '84bd920f77a9d63f4e1ff7da54b6c94c2e16701fcc73f29a4fc1dd00f6bc4095',
    },
  ),
  threeBears(
    'mamabear-ephem',
    'MamaBearEphem',
    { dimension: 3, variance128: 112, cca: false },
    {
      firstRecord: 'ef94f0f6471a1276efd9e019195489661c2356027fc2e8163e3718a1df027123',
      hundredRecords: '1496e486ac4c4d1d73ca9da3d07aaf03c99bd929e4b1647dfe15586156508fd2',
    },
  ),
  threeBears(
    'papabear',
    'PapaBear',
    { dimension: 4, variance128: 40, cca: true },
    {
      firstRecord: '60212e4433ee326c375b00996e1f524b37a8a12fba16aa51c420315a20dbd708',
      hundredRecords: 'bb393e467fb4d413e74ddfee71c7c04e6b42391a1a5bfd8545f270f1e8bd782d',
    },
  ),
  threeBears(
    'papabear-ephem',
    'PapaBearEphem',
    { dimension: 4, variance128: 96, cca: false },
    {
      firstRecord: 'afe40a1172ab5f4f87135297e0a7c67047d21c87f33ab518864c030820c3674d',
      hundredRecords: 'c7060ec6778aef84c322c58c47430393e59e7f695de782e301cd245309edfeae',
    },
  ),
];

/** The 2017 draft's CCA BabyBear, which has no error correction, as parameters of round 2. */
export const BABYBEAR_NO_FEC: BearsScheme = {
  ...threeBears('babybear-no-fec', 'BabyBear without FEC', {
    dimension: 2,
    variance128: 48,
    cca: true,
    fec: false,
  }),
  status: "not a standard: the 2017 draft's parameters in the round-2 scheme",
  // The draft's claim for these parameters. Nobody has made one for them in round 2's scheme.
  level: 'Draft class II',
  digests: {
    firstRecord: '1c3c0586f217e9b64d7f584bc063755ba80d212361e8a4441b97e3ae0d1a1a7c',
    hundredRecords: 'ab37a5669eb6476b2098b5946462d446f275e605998e292e4395aa367018ad75',
  },
  digestSource:
    "No official vectors exist for this set. Both digests come from this project's BigInt model, which shares no code with the firmware.",
};

/** Two images that are built alike, but for the Melas code and the variance. */
export const COST_IMAGES = { withCode: 'hs-bbear', without: 'hs-bbear-no-fec' } as const;
