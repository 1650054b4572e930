/** ML-KEM-512, 768 and 1024, as in FIPS 203. */
import { sha3_512 } from '@noble/hashes/sha3.js';
import { equalBytes } from '../../base/bytes';
import { plural } from '../../base/format';
import type { Family } from '../../run/kem/family';
import { withKernels } from '../../run/kem/kernel';
import {
  BYTE_UNIT,
  layOut,
  totalBytes,
  type Field,
  type Finished,
  type KnownAnswerDigests,
  type Scheme,
  type Story,
} from '../../run/kem/scheme';
import type { Phase } from '../../run/phases';
import { KECCAK_KERNEL, KECCAK_LANES_PHASE } from '../keccak/kernel';
import {
  checkedAccount,
  coefficientFlips,
  polynomialsOf,
  WIPE_PHASE,
} from '../../run/kem/descriptor-parts';
import { COEFFICIENTS } from './model/ntt';
import { entryNames } from './model/vectors';
import { ML_KEM_CITATION, ML_KEM_REPORTED } from './reported';
import { streamingTwinOf } from './streaming';

const SEED_BYTES = 32;

/** FIPS 203, Table 2, and the digests of the set's known-answer records. */
interface ParameterSet {
  /** How many polynomials a vector has. */
  readonly k: number;
  /** The bits that each coefficient of u and of v is rounded to. */
  readonly du: number;
  readonly dv: number;
  readonly category: number;
  readonly digests: KnownAnswerDigests;
}

const polynomial = polynomialsOf(COEFFICIENTS);

function publicKeyOf({ k }: ParameterSet): readonly Field[] {
  return layOut([
    ...entryNames('t', k).map((label) =>
      polynomial(
        label,
        12,
        "256 numbers below 3,329, in the NTT domain: a row of the matrix times Alice's secret, plus noise.",
      ),
    ),
    {
      label: 'seed',
      description:
        'The matrix seed ρ. Both sides expand it into the same public matrix, in a time that depends on it.',
      unit: BYTE_UNIT,
      bytes: SEED_BYTES,
    },
  ]);
}

function capsuleOf({ k, du, dv }: ParameterSet): readonly Field[] {
  return layOut([
    ...entryNames('u', k).map((label) =>
      polynomial(
        label,
        du,
        `256 numbers rounded to ${du} bits: a column of the matrix times Bob's secret, plus noise.`,
      ),
    ),
    polynomial(
      'v',
      dv,
      `${dv} bits for each of 256 message bits, masked by a polynomial that only Alice and Bob can compute.`,
    ),
  ]);
}

/** The seed is d ‖ z. The key holds z, and the matrix seed that is hashed from d and the rank. */
function isFromSeed(k: number, seed: Uint8Array, sk: Uint8Array): boolean {
  const rho = sha3_512(Uint8Array.of(...seed.subarray(0, SEED_BYTES), k)).subarray(0, SEED_BYTES);
  return (
    equalBytes(rho, sk.subarray(-3 * SEED_BYTES, -2 * SEED_BYTES)) &&
    equalBytes(seed.subarray(SEED_BYTES), sk.subarray(-SEED_BYTES))
  );
}

const PHASES: readonly Phase[] = [
  KECCAK_LANES_PHASE,
  { symbol: 'mlkem_ntt', label: 'NTT', work: 'arithmetic' },
  { symbol: 'mlkem_inverse_ntt', label: 'Inverse NTT', short: 'NTT⁻¹', work: 'arithmetic' },
  { symbol: 'mlkem_scale', label: 'Scale by a constant', short: 'scale', work: 'arithmetic' },
  {
    symbol: 'mlkem_add_sampled_product',
    label: 'Multiply by a block of the matrix',
    short: 'multiply',
    work: 'arithmetic',
  },
  {
    symbol: 'mlkem_add_packed_product',
    label: 'Multiply by part of a key',
    short: 'multiply',
    work: 'arithmetic',
  },
  {
    symbol: 'mlkem_add_matrix_product',
    label: 'Expand a matrix entry and multiply',
    short: 'matrix',
    work: 'other',
  },
  { symbol: 'mlkem_sample_secret', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'mlkem_add_error', label: 'Sample and add noise', short: 'noise', work: 'other' },
  { symbol: 'mlkem_hash_key', label: 'Hash the public key', short: 'H', work: 'other' },
  { symbol: 'mlkem_derive_seeds', label: 'Derive two seeds', short: 'G', work: 'other' },
  { symbol: 'mlkem_rejection_secret', label: 'Hash a decoy secret', short: 'J', work: 'other' },
  { symbol: 'mlkem_key_is_reduced', label: 'Check the public key', work: 'other' },
  { symbol: 'mlkem_encode_key', label: 'Pack part of a key', work: 'other' },
  { symbol: 'mlkem_encode_u', label: 'Compress part of u', work: 'other' },
  { symbol: 'mlkem_encode_v', label: 'Compress v', work: 'other' },
  { symbol: 'mlkem_decode_u', label: 'Decompress part of u', work: 'other' },
  { symbol: 'mlkem_add_message', label: 'Add the message', work: 'other' },
  { symbol: 'mlkem_subtract_from_v', label: 'Unmask v', work: 'other' },
  { symbol: 'mlkem_encode_message', label: 'Read the message', work: 'other' },
  WIPE_PHASE,
];

/** What Alice's chip read, if its probes tell. */
function describeRejection({ results, changed, opensAsSent }: Finished): string | undefined {
  if (changed.pk.length > 0 && !opensAsSent) {
    return "Bob's noise comes from a hash of the key that he received. Alice made the capsule again with her own key and got another";
  }
  const sent = results.encaps.probed['message-sent']?.message;
  const received = results.decaps.probed['message-received']?.message;
  if (sent === undefined || received === undefined) return undefined;
  const wrongBits = (sent ^ received).toString(2).replaceAll('0', '').length;
  const reading =
    wrongBits === 0
      ? "Alice read all of Bob's message correctly. But the"
      : `Alice misread ${plural(wrongBits, 'bit')} of Bob's 256, and ML-KEM corrects none. The`;
  return `${reading} capsule that she made again was not the one that arrived`;
}

const STORY: Story = {
  running: {
    keygen:
      'Alice expands her coins into a matrix and noise, and multiplies them into a public key with the NTT.',
    encaps:
      "Bob checks Alice's key, multiplies it by noise of his own, and hides a random message in the result.",
    decaps:
      "Alice reads Bob's message through the noise, then makes his capsule again to check it.",
  },
  account: (finished) => checkedAccount(finished, describeRejection(finished)),
  refusal: {
    encaps:
      "A 12-bit number in the public key is 3,329 or more, so it fails FIPS 203's modulus check.",
    decaps:
      "The public key inside the private key does not have the hash stored beside it, so it fails FIPS 203's hash check.",
  },
};

function schemeOf(set: ParameterSet): Scheme {
  const { k, category, digests } = set;
  const [pk, ct] = [publicKeyOf(set), capsuleOf(set)];
  // The private key is the secret vector, the public key, its hash, and the rejection seed.
  const publicKeyAt = totalBytes(pk) - SEED_BYTES;
  return {
    name: `ml-kem-${k * COEFFICIENTS}`,
    label: `ML-KEM-${k * COEFFICIENTS}`,
    family: 'ml-kem',
    status: 'standard (FIPS 203)',
    cca: true,
    level: `Category ${category}`,
    // Its designers advise ML-KEM-768 for 128 bits of security, as it leaves a margin.
    rival: category <= 3,
    ...withKernels(KECCAK_KERNEL),
    bytes: {
      pk: totalBytes(pk),
      sk: publicKeyAt + totalBytes(pk) + 2 * SEED_BYTES,
      ct: totalBytes(ct),
      ss: SEED_BYTES,
      keygenCoins: 2 * SEED_BYTES,
      encapsCoins: SEED_BYTES,
    },
    fields: { pk, ct },
    privateKey: {
      isCoins: false,
      isFromSeed: (seed, sk) => isFromSeed(k, seed, sk),
      publicKeyAt,
      rejectionSeedAt: publicKeyAt + totalBytes(pk) + SEED_BYTES,
    },
    // The larger sets draw a secret by adding an error to zeros, which is a phase already.
    phases: PHASES.filter(({ symbol }) => k === 2 || symbol !== 'mlkem_sample_secret'),
    keptProbes: ['message-sent', 'message-received', 'verdict'],
    story: { ...STORY, suggested: coefficientFlips(ct[k]) },
    digests,
    digestSource:
      'Both digests come from @noble/post-quantum, an independent implementation, given the same records.',
  };
}

const SETS: readonly ParameterSet[] = [
  {
    k: 2,
    du: 10,
    dv: 4,
    category: 1,
    digests: {
      firstRecord: 'c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782',
      hundredRecords: '2c35820a8ee23b2396618f50d96d8a26fa3753b59004b110a0a7ed0e6b787c96',
    },
  },
  {
    k: 3,
    du: 10,
    dv: 4,
    category: 3,
    digests: {
      firstRecord: '5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3',
      hundredRecords: 'b7c1b3d52737d9ee25380340e29f1a95a17024e779cfbeb86c811d7ed9657872',
    },
  },
  {
    k: 4,
    du: 11,
    dv: 5,
    category: 5,
    digests: {
      firstRecord: 'f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6',
      hundredRecords: '22fdf189e4385d59cd45732bed4224b340507c9dc76a95d445c7f907ca284ed6',
    },
  },
];

const PLAIN = SETS.map(schemeOf);

export const ML_KEM_FAMILY: Family = {
  label: 'ML-KEM',
  schemes: [...PLAIN, ...PLAIN.map(streamingTwinOf)],
  reported: ML_KEM_REPORTED,
  citation: ML_KEM_CITATION,
};
