/** A scheme is data: its sizes, the fields of what it sends, and the phases of its work. */
import { InputError, quoted } from '../errors';
import type { Phase } from '../measure/phases';
import { DIGIT_BITS, ELEMENT_BYTES } from '../model/field';
import { MATRIX_SEED_BYTES, NIBBLE_BYTES, type BearsParameters } from '../model/threebears';

/** A run of bytes in a public key or capsule. A message's fields cover it in order. */
export interface Field {
  readonly label: string;
  readonly description: string;
  /** What its bits are grouped into. */
  readonly unit: { readonly name: string; readonly bits: number };
  readonly start: number;
  readonly bytes: number;
}

/** SHA-256 digests of NIST's known-answer records, as text. */
export interface KnownAnswerDigests {
  /** Of record 0, as PQClean published it. */
  readonly firstRecord: string;
  /** Of records 0 to 99, from a reference implementation that reproduces the published one. */
  readonly hundredRecords: string;
}

export interface Scheme {
  readonly name: string;
  readonly label: string;
  readonly parameters: BearsParameters;
  readonly bytes: Readonly<
    Record<'pk' | 'sk' | 'ct' | 'ss' | 'keygenCoins' | 'encapsCoins', number>
  >;
  readonly fields: Readonly<Record<'pk' | 'ct', readonly Field[]>>;
  readonly phases: readonly Phase[];
  /** Probes that fire once in an operation, and whose values its result keeps. */
  readonly keptProbes: readonly string[];
  readonly digests: KnownAnswerDigests;
}

const BEARS_PHASES: readonly Phase[] = [
  { symbol: 'keccak_f1600', label: 'Keccak permutation', short: 'Keccak', work: 'hashing' },
  { symbol: 'bears_mac', label: 'Multiply-accumulate', short: 'MAC', work: 'arithmetic' },
  { symbol: 'bears_hash', label: 'Hash', work: 'other' },
  { symbol: 'sample_noise', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'sample_matrix_entry', label: 'Expand a matrix entry', short: 'matrix', work: 'other' },
  { symbol: 'element_reduce', label: 'Reduce modulo N', work: 'other' },
  { symbol: 'melas_encode', label: 'Add check bits', work: 'other' },
  { symbol: 'rounding_recover', label: 'Read the nibbles', work: 'other' },
  { symbol: 'melas_correct', label: 'Correct errors', work: 'other' },
  { symbol: 'wipe_dead_stack', label: 'Wipe the stack', work: 'other' },
];

function layOut(parts: readonly Omit<Field, 'start'>[]): Field[] {
  let end = 0;
  return parts.map((part) => ({ ...part, start: (end += part.bytes) - part.bytes }));
}

function totalBytes(fields: readonly Field[]): number {
  return fields.reduce((sum, field) => sum + field.bytes, 0);
}

function threeBears(
  name: string,
  label: string,
  parameters: BearsParameters,
  digests: KnownAnswerDigests,
): Scheme {
  const vector = (letter: string, description: string): Omit<Field, 'start'>[] =>
    Array.from({ length: parameters.dimension }, (_, i) => ({
      label: `${letter}${'₀₁₂₃'[i]}`,
      description,
      unit: { name: 'digit', bits: DIGIT_BITS },
      bytes: ELEMENT_BYTES,
    }));
  const pk = layOut([
    {
      label: 'seed',
      description: 'The matrix seed. Both sides expand it into the same public matrix.',
      unit: { name: 'byte', bits: 8 },
      bytes: MATRIX_SEED_BYTES,
    },
    ...vector('A', "A 3120-bit number: a row of the matrix times Alice's secret, plus noise."),
  ]);
  const ct = layOut([
    ...vector('B', "A 3120-bit number: a column of the matrix times Bob's secret, plus noise."),
    {
      label: 'nibbles',
      description:
        'Four bits for each of 256 message bits and 18 check bits, masked by a number that only Alice and Bob can compute.',
      unit: { name: 'nibble', bits: 4 },
      bytes: NIBBLE_BYTES,
    },
  ]);
  return {
    name,
    label,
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
    phases: BEARS_PHASES,
    keptProbes: ['word-sent', 'word-received', 'word-corrected', 'verdict'],
    digests,
  };
}

export const SCHEMES: readonly Scheme[] = [
  threeBears(
    'babybear',
    'BabyBear',
    { dimension: 2, variance128: 72, cca: true },
    {
      firstRecord: 'b8442ffaad8e74c6ebfd75d02e13f8db017a7a6dd8458f5d1a5011de6057d775',
      hundredRecords: '99eb74b462ed50157f3a9ce59df9de5783e1828c942b989ff49c82b3cd761335',
    },
  ),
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

export function schemeNamed(name: string): Scheme {
  const scheme = SCHEMES.find((candidate) => candidate.name === name);
  if (scheme) return scheme;
  const known = SCHEMES.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no scheme ${quoted(name)}. Choose from ${known}.`);
}
