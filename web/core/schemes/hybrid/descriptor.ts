/** BabyBear and X25519 side by side, with a combiner of our own. See docs/designs/x25519.md. */
import { equalBytes } from '../../base/bytes';
import { LOST_IN_ROUNDING } from '../../run/kem/descriptor-parts';
import type { Family } from '../../run/kem/family';
import { withKernels } from '../../run/kem/kernel';
import { KECCAK_KERNEL } from '../keccak/kernel';
import { MAC_KERNEL } from '../threebears/mac-kernel';
import { X25519_BYTES, X25519_KERNEL } from '../x25519/kernel';
import {
  layOut,
  totalBytes,
  type Account,
  type Field,
  type Finished,
  type Message,
  type Scheme,
  type Story,
} from '../../run/kem/scheme';
import { BEARS_PHASES, BEARS_SCHEMES } from '../threebears/descriptor';
import { BearsModel } from '../threebears/model/threebears';
import { CURVE_PHASES, IGNORED_BIT, POINTS } from '../x25519/descriptor';

/** CCA BabyBear. */
export const [HYBRID_BEARS] = BEARS_SCHEMES;

/** The combiner hides which secret BabyBear gave, so the model opens that half again. */
function bearsRejects({ results: { decaps } }: Finished): boolean {
  const model = new BearsModel(HYBRID_BEARS.parameters);
  const sk = decaps.inputs.sk.subarray(0, HYBRID_BEARS.bytes.sk);
  const ct = decaps.inputs.ct.subarray(0, HYBRID_BEARS.bytes.ct);
  return equalBytes(model.decaps(sk, ct) ?? new Uint8Array(), model.rejectionSecret(sk, ct));
}

function account(finished: Finished): Account {
  const { match, changed } = finished;
  const pointChanged = (['pk', 'ct'] as const).some((message) =>
    changed[message].some((bit) => bit >= 8 * HYBRID_BEARS.bytes[message]),
  );
  if (bearsRejects(finished)) {
    const point = pointChanged
      ? 'An X25519 point was changed too, which nothing checks.'
      : 'The X25519 secret cannot make up for it.';
    return {
      kind: 'rejected',
      why: `The BabyBear capsule that Alice made again was not the one that arrived, so a decoy went into the combiner. ${point}`,
    };
  }
  if (match && changed.pk.length > 0) return { kind: 'harmless', why: LOST_IN_ROUNDING };
  if (match) {
    return {
      kind: 'clean',
      why: 'It never crossed the wire. Both halves agreed, and an attacker would have to break both to find their hash.',
    };
  }
  if (changed.ct.some((bit) => bit < 8 * HYBRID_BEARS.bytes.ct)) {
    return {
      kind: 'foreign',
      why: "BabyBear's half passed her check, so it is valid for her key. X25519's half has no check. If both are one sender's, she shares her secret with them, and not with this page's Bob.",
    };
  }
  const why = pointChanged
    ? 'But the combiner hashes every bit of both X25519 points, and Alice and Bob gave it different ones.'
    : "X25519's does not.";
  return { kind: 'broken', why: `BabyBear's half still agrees. ${why}` };
}

function fieldsOf(message: Message): Field[] {
  return layOut([
    ...HYBRID_BEARS.fields[message],
    {
      ...POINTS[message],
      description: `X25519's half. ${POINTS[message].description} The combiner hashes it all the same.`,
    },
  ]);
}

const FIELDS = { pk: fieldsOf('pk'), ct: fieldsOf('ct') };
const KEYGEN_COINS_BYTES = HYBRID_BEARS.bytes.keygenCoins + X25519_BYTES;

const STORY: Story = {
  running: {
    keygen: 'Alice makes a BabyBear key and an X25519 key, and joins them.',
    encaps: 'Bob makes a secret with each half of the key, and hashes the two into one.',
    decaps: 'Alice opens each half of the capsule, and hashes the two secrets into one.',
  },
  account,
  suggested: {
    title: 'One bit',
    means:
      "Either half spoils the secret. Even the last bit of Bob's point does, which X25519 alone ignores.",
    flips: [
      { label: 'BabyBear', name: "First bit of BabyBear's capsule", message: 'ct', bits: [0] },
      {
        label: 'X25519',
        name: "Last bit of Bob's point",
        message: 'ct',
        bits: [8 * HYBRID_BEARS.bytes.ct + IGNORED_BIT],
      },
    ],
  },
};

const BABYBEAR_X25519: Scheme = {
  name: 'babybear-x25519',
  label: 'BabyBear + X25519',
  family: 'hybrid',
  status: 'not a standard: the combiner is our own',
  cca: true,
  level: 'Hybrid',
  rival: true,
  ...withKernels(MAC_KERNEL, KECCAK_KERNEL, X25519_KERNEL),
  bytes: {
    pk: totalBytes(FIELDS.pk),
    sk: KEYGEN_COINS_BYTES + X25519_BYTES,
    ct: totalBytes(FIELDS.ct),
    ss: 32,
    keygenCoins: KEYGEN_COINS_BYTES,
    encapsCoins: HYBRID_BEARS.bytes.encapsCoins + X25519_BYTES,
  },
  fields: FIELDS,
  // The coins, then the X25519 public key.
  privateKey: { isCoins: false, publicParts: [{ start: KEYGEN_COINS_BYTES, bytes: X25519_BYTES }] },
  phases: [
    ...BEARS_PHASES,
    ...CURVE_PHASES,
    { symbol: 'hybrid_combine', label: 'Combine the secrets', short: 'combine', work: 'other' },
  ],
  story: STORY,
  digests: {
    firstRecord: '20b34c74c9878aab976365e76e560062c79453998c8de9089da87306db448177',
    hundredRecords: '1b8f2196c66ec34049e5347f326975c160c09f24b04871e38d6f6e0e4dcf2fd2',
  },
  digestSource:
    "Both digests come from a second composition, of this project's BigInt model of BabyBear with @noble's X25519 and SHA3-256.",
};

export const HYBRID_FAMILY: Family = { label: 'Hybrid', schemes: [BABYBEAR_X25519] };
