/** X25519 (RFC 7748), as a KEM by ephemeral-static Diffie-Hellman. */
import type { Family } from '../../run/kem/family';
import { withKernels } from '../../run/kem/kernel';
import {
  BYTE_UNIT,
  layOut,
  type Account,
  type Field,
  type Finished,
  type Message,
  type Scheme,
  type Story,
} from '../../run/kem/scheme';
import type { Phase } from '../../run/phases';
import { WIPE_PHASE } from '../../run/kem/descriptor-parts';
import { X25519_BYTES, X25519_KERNEL } from './kernel';
import { X25519_REPORTED } from './reported';

/** The bit of a point that RFC 7748 says to ignore. */
export const IGNORED_BIT = 8 * X25519_BYTES - 1;

function point(label: string, owner: string): Omit<Field, 'start'> {
  return {
    label,
    description: `The u-coordinate of ${owner} secret multiple of the base point, a 255-bit number. The last bit is ignored.`,
    unit: BYTE_UNIT,
    bytes: X25519_BYTES,
  };
}

export const POINTS: Readonly<Record<Message, Omit<Field, 'start'>>> = {
  pk: point('aG', "Alice's"),
  ct: point('bG', "Bob's"),
};

export const CURVE_PHASES: readonly Phase[] = [
  { symbol: 'x25519_ladder', label: 'Montgomery ladder', short: 'ladder', work: 'arithmetic' },
  { symbol: 'x25519_invert', label: 'Invert modulo p', short: 'invert', work: 'arithmetic' },
];

function describeZeroSecrets({ results: { encaps, decaps } }: Finished): string | undefined {
  const [bob, alice] = [encaps, decaps].map(({ outputs }) =>
    outputs.ss.every((byte) => byte === 0),
  );
  if (bob && alice) return 'Both secrets are all zeros. Each side was sent a point';
  if (bob) return "Bob's secret is all zeros. He was sent a point";
  return alice ? "Alice's secret is all zeros. She was sent a point" : undefined;
}

function account(finished: Finished): Account {
  const { match, changed, capsuleSwapped } = finished;
  const zero = describeZeroSecrets(finished);
  if (zero) {
    return {
      kind: 'exposed',
      why: `${zero} of small order, which every private key multiplies to zero. RFC 7748 lets a program refuse that result, and this one does not.`,
    };
  }
  const bits = [...changed.pk, ...changed.ct];
  if (match && bits.length === 0) {
    return {
      kind: 'clean',
      why: "It never crossed the wire. Each side multiplied the other's point by its own secret, and a times bG equals b times aG.",
    };
  }
  if (match) {
    const why = bits.every((bit) => bit === IGNORED_BIT)
      ? "RFC 7748 ignores a point's last bit, so the point was still the same."
      : 'What arrived is not what was sent, but it gives the same product. X25519 cannot tell some points apart.';
    return { kind: 'harmless', why };
  }
  if (capsuleSwapped) {
    return {
      kind: 'foreign',
      why: "Any 32 bytes are a point, so neither Alice nor this page can tell a valid capsule from a damaged one. If someone made it, she shares her secret with them, and not with this page's Bob.",
    };
  }
  const why = finished.opensAsSent
    ? "Alice multiplied a point that was not Bob's. Any 32 bytes are a point, so nothing tells her."
    : 'Any 32 bytes are a point, so nothing told Bob that he multiplied the wrong one.';
  return { kind: 'broken', why };
}

const STORY: Story = {
  running: {
    keygen: "Alice multiplies the curve's base point by her private key.",
    encaps:
      "Bob multiplies the base point by a secret of his own to make the capsule, then Alice's point by the same secret.",
    decaps: "Alice multiplies Bob's point by her private key.",
  },
  account,
  suggested: {
    title: 'One bit of bG',
    means: 'The last bit is not part of the point. Any other makes it a different point.',
    flips: [
      { label: 'First', name: "First bit of Bob's point", message: 'ct', bits: [0] },
      { label: 'Last', name: "Last bit of Bob's point", message: 'ct', bits: [IGNORED_BIT] },
    ],
  },
};

const X25519: Scheme = {
  name: 'x25519',
  label: 'X25519',
  family: 'x25519',
  status: 'standard (RFC 7748), but not post-quantum',
  classical: true,
  cca: false,
  level: 'Pre-quantum',
  rival: true,
  ...withKernels(X25519_KERNEL),
  bytes: {
    pk: X25519_BYTES,
    sk: X25519_BYTES,
    ct: X25519_BYTES,
    ss: X25519_BYTES,
    keygenCoins: X25519_BYTES,
    encapsCoins: X25519_BYTES,
  },
  fields: { pk: layOut([POINTS.pk]), ct: layOut([POINTS.ct]) },
  privateKey: { isCoins: true },
  capsuleIsPublicKey: true,
  phases: [...CURVE_PHASES, WIPE_PHASE],
  story: STORY,
  digests: {
    firstRecord: 'f4d21ca83061e8e2112e0010227cb2323f2f41ec208e7757b004c3f9359b7261',
    hundredRecords: '6141480d349d615c8324f223ea486a4f59507ec10a2d67d60a92a74d570b1b4f',
  },
  digestSource:
    'Both digests come from @noble/curves, an independent implementation, given the same records.',
};

export const X25519_FAMILY: Family = {
  label: 'X25519',
  schemes: [X25519],
  reported: X25519_REPORTED,
};
