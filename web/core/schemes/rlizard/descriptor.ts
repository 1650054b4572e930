/** RLizard.KEM, category 1. See docs/designs/rlizard.md. */
import type { Family } from '../../run/kem/family';
import { withKernels } from '../../run/kem/kernel';
import {
  BYTE_UNIT,
  layOut,
  totalBytes,
  type Account,
  type Finished,
  type Scheme,
  type Story,
} from '../../run/kem/scheme';
import type { Phase } from '../../run/phases';
import { KECCAK_KERNEL, KECCAK_PHASE } from '../keccak/kernel';
import {
  checkedAccount,
  coefficientFlips,
  polynomialsOf,
  WIPE_PHASE,
} from '../../run/kem/descriptor-parts';
import { RLIZARD_CITATION, RLIZARD_REPORTED } from './reported';

const DEGREE = 1024;
const WEIGHT = 128;
const HASH_BYTES = 32;

const polynomial = polynomialsOf(DEGREE);

const PUBLIC_KEY = layOut([
  polynomial(
    'a',
    16,
    '1,024 random numbers of 10 bits, each at the top of a big-endian 16-bit word. RLizard sends them whole, where others send a seed.',
  ),
  polynomial(
    'b',
    16,
    "Noise minus a times Alice's secret, in the same form. Her secret has just 128 terms, each +1 or −1.",
  ),
]);

const CAPSULE = layOut([
  polynomial(
    'c₁',
    8,
    "a times Bob's secret, rounded from 10 bits to 8. The rounding takes the place of added noise.",
  ),
  polynomial(
    'c₂',
    8,
    "b times Bob's secret, rounded likewise. The top bit of each coefficient carries a bit of his message δ.",
  ),
  {
    label: 'd',
    description: 'A hash of the first 32 bytes of δ, by SHA-512.',
    unit: BYTE_UNIT,
    bytes: HASH_BYTES,
  },
]);

const PHASES: readonly Phase[] = [
  KECCAK_PHASE,
  { symbol: 'sha512_compress', label: 'SHA-512 block', short: 'SHA-512', work: 'hashing' },
  { symbol: 'subtract_key_product', label: 'Multiply a by s', short: 'a·s', work: 'arithmetic' },
  {
    symbol: 'rounded_key_product',
    label: 'Multiply a or b, from EEPROM, by r',
    short: 'key·r',
    work: 'arithmetic',
  },
  { symbol: 'add_capsule_product', label: 'Multiply c₁ by s', short: 'c₁·s', work: 'arithmetic' },
  { symbol: 'sample_uniform', label: 'Sample a', short: 'a', work: 'other' },
  { symbol: 'sample_private_secret', label: 'Sample the secret s', short: 's', work: 'other' },
  { symbol: 'sample_error', label: 'Sample noise', short: 'noise', work: 'other' },
  { symbol: 'draw_delta', label: 'Draw the message δ', short: 'δ', work: 'other' },
  { symbol: 'sample_ephemeral_secret', label: 'Derive r from δ', short: 'r', work: 'other' },
  { symbol: 'hash_g', label: 'Hash with G', short: 'G', work: 'other' },
  WIPE_PHASE,
];

/** A word is big-endian, so its six unused bits are the lowest of its second byte. */
function isUnusedBit(bit: number): boolean {
  return bit % 16 >= 8 && bit % 16 < 14;
}

function account(finished: Finished): Account {
  const { match, changed, opensAsSent } = finished;
  if (match && changed.pk.length > 0 && changed.pk.every(isUnusedBit)) {
    return {
      kind: 'harmless',
      why: 'Each 16-bit word of the key holds a 10-bit number. Bob does not read the other six bits, and RLizard does not hash the key.',
    };
  }
  const onlyHash = opensAsSent && changed.ct.every((bit) => bit >= 8 * CAPSULE[2].start);
  const why = "Alice read Bob's message correctly, but its hash was not the one that arrived";
  return checkedAccount(finished, onlyHash ? why : undefined);
}

const STORY: Story = {
  running: {
    keygen:
      "Alice draws a polynomial, a sparse secret and noise. Most of her time goes on expanding her coins with SHAKE256, which is this project's choice and no part of RLizard.",
    encaps:
      "Bob reads Alice's key from EEPROM, multiplies it by a sparse secret, and hides a random message in the rounded result.",
    decaps:
      "Alice reads Bob's message through the noise, then makes his capsule again from her key in EEPROM to check it.",
  },
  account,
  suggested: coefficientFlips(CAPSULE[1]),
};

const RLIZARD: Scheme = {
  name: 'rlizard',
  label: 'RLizard',
  family: 'rlizard',
  status: 'NIST round 1 only; not a standard',
  cca: true,
  level: 'Category 1',
  rival: true,
  ...withKernels(KECCAK_KERNEL),
  bytes: {
    pk: totalBytes(PUBLIC_KEY),
    // The secret's positions, the rejection secret, and the number of +1 terms.
    sk: 2 * WEIGHT + DEGREE / 8 + 1,
    ct: totalBytes(CAPSULE),
    ss: HASH_BYTES,
    keygenCoins: 32,
    encapsCoins: 32,
  },
  fields: { pk: PUBLIC_KEY, ct: CAPSULE },
  privateKey: { isCoins: false, rejectionSeedAt: 2 * WEIGHT },
  decapsNeedsPublicKey: true,
  phases: PHASES,
  story: STORY,
  digests: {
    firstRecord: 'd48101beb7a0ca67f7f2d0601f9a2da063c748ad5b9120fcc0eea5e89607ed20',
    hundredRecords: '9eb4dfe837912abb2c4a59893048fc4a64f05e3063fbafa01a8175ea69bb1de2',
  },
  digestSource:
    "Neither digest is official: both come from this project's TypeScript model of RLizard, which shares no code with the firmware.",
};

export const RLIZARD_FAMILY: Family = {
  label: 'RLizard',
  schemes: [RLIZARD],
  reported: RLIZARD_REPORTED,
  citation: RLIZARD_CITATION,
};
