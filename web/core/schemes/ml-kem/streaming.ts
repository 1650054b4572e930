/** Streaming ML-KEM: the standard's messages and secrets, from a private key of 96 bytes. */
import { equalBytes } from '../../base/bytes';
import { CALLBACK_PHASES } from '../../run/kem/callbacks';
import type { KnownAnswerDigests, Scheme } from '../../run/kem/scheme';
import type { Phase } from '../../run/phases';

/** d ‖ z ‖ H(pk). */
const KEY_BYTES = 96;

const OWN_PHASES: readonly Phase[] = [
  {
    symbol: 'mlkem_transform_piece',
    label: 'NTT of an eighth of the noise',
    short: 'NTT',
    work: 'arithmetic',
  },
  {
    symbol: 'mlkem_multiply_piece',
    label: 'Multiply two eighths',
    short: 'multiply',
    work: 'arithmetic',
  },
  {
    symbol: 'mlkem_add_piece',
    label: 'Add an eighth to the sum',
    short: 'add',
    work: 'arithmetic',
  },
  { symbol: 'add_term', label: 'Add one term to the sum', short: 'term', work: 'other' },
  { symbol: 'mlkem_sample_packed', label: 'Sample packed noise', short: 'noise', work: 'other' },
  { symbol: 'examine_key', label: 'Hash and check the public key', short: 'H', work: 'other' },
  {
    symbol: 'add_capsule_term',
    label: 'Multiply part of u by the secret',
    short: 'u',
    work: 'other',
  },
  { symbol: 'absorb_u', label: 'Compress and hash part of u', short: 'J', work: 'other' },
  ...CALLBACK_PHASES,
];

/** The plain scheme's phases that work on a whole key, capsule or vector. */
const UNUSED_PHASE = /_(product|secret|hash_key|is_reduced)$/;

/** By the plain scheme's name. Its records, but with the short private key. */
const DIGESTS: Readonly<Record<string, KnownAnswerDigests>> = {
  'ml-kem-512': {
    firstRecord: 'ea9bb04b067d338af3ce70d032fce764c17de297edbcc18dcb5cde10b71f61e2',
    hundredRecords: '70abf6b17429f7d77050986eedb6f4c41925d53800aab088703d2d0f1a2fb13d',
  },
  'ml-kem-768': {
    firstRecord: '46699b3cc9f7c6f6b7ae7d313892264f2aa663ad28b1b5e21a5ebcf145bc1eae',
    hundredRecords: 'f6ddfbe750a5f731a7877a636224f203d0901192eb828feb796a855c9804f6c0',
  },
  'ml-kem-1024': {
    firstRecord: '31033b54d34d3ae49e25925f2a7a99db4851b14ea2f5040e64cd066ff5263221',
    hundredRecords: 'f905c7dc37e96fb9204adbb244d6594486f04c0c4c8db27c9b4c09319023d470',
  },
};

export function streamingTwinOf(plain: Scheme): Scheme {
  const { name, label, bytes, phases, story } = plain;
  return {
    ...plain,
    name: `${name}-stream`,
    label: `${label} streaming`,
    commonName: label,
    algorithm: label,
    status: 'the messages and secrets of FIPS 203, from a private key that is kept as its seed',
    streams: true,
    bytes: { ...bytes, sk: KEY_BYTES },
    privateKey: {
      isCoins: false,
      startsWithCoins: true,
      rejectionSeedAt: KEY_BYTES / 3,
      isFromSeed: (seed, sk) => equalBytes(seed, sk.subarray(0, seed.length)),
    },
    phases: [...phases.filter(({ symbol }) => !UNUSED_PHASE.test(symbol)), ...OWN_PHASES],
    story: {
      ...story,
      running: {
        keygen:
          'Alice makes her public key one polynomial at a time, and sends each on as soon as it is made.',
        encaps:
          "Bob reads Alice's key in pieces to check it, and sends his capsule out in pieces as he makes it.",
        decaps:
          "Alice reads Bob's message as the capsule passes by, then makes the capsule again and compares the two by their hashes.",
      },
      refusal: { encaps: story.refusal?.encaps },
    },
    digests: DIGESTS[name],
    digestSource: `${plain.digestSource} Each private key is cut down to its 96 bytes.`,
  };
}
