/** X25519's published answers, and the points that implementations get wrong. */
import { x25519 } from '@noble/curves/ed25519.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import { toLittleEndian } from '../../web/core/base/bytes';
import { bytesFromSeed } from '../../web/core/run/kem/seed';

export const P = 2n ** 255n - 19n;

export interface CurveCase {
  readonly what: string;
  readonly scalar: Uint8Array;
  readonly point: Uint8Array;
  readonly out: Uint8Array;
}

const encoded = (value: bigint): Uint8Array => toLittleEndian(value, 32);

function published(what: string, ...hex: [string, string, string]): CurveCase {
  const [scalar, point, out] = hex.map((text) => hexToBytes(text.padEnd(64, '0')));
  return { what: `RFC 7748, ${what}`, scalar, point, out };
}

export const RFC_CASES: readonly CurveCase[] = [
  published(
    'Section 5.2, first vector',
    'a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4',
    'e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c',
    'c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552',
  ),
  published(
    'Section 5.2, second vector, whose point has its top bit set',
    '4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d',
    'e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493',
    '95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957',
  ),
  published(
    'Section 5.2, one iteration',
    '09',
    '09',
    '422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079',
  ),
  published(
    "Section 6.1, Alice's public key",
    '77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a',
    '09',
    '8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a',
  ),
  published(
    'Section 6.1, the shared secret',
    '5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb',
    '8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a',
    '4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742',
  ),
];

function byNoble(what: string, scalar: Uint8Array, point: Uint8Array): CurveCase {
  return { what, scalar, point, out: x25519.scalarMult(scalar, point) };
}

export function seededCase(seed: string): CurveCase {
  return byNoble(seed, bytesFromSeed(seed, 'scalar', 32), bytesFromSeed(seed, 'point', 32));
}

const ANY_SCALAR = bytesFromSeed('edge', 'scalar', 32);

export const EDGE_CASES: readonly CurveCase[] = [
  byNoble('all ones', encoded(2n ** 256n - 1n), encoded(2n ** 256n - 1n)),
  byNoble('a scalar of 0, and u = p + 9', encoded(0n), encoded(P + 9n)),
  byNoble('u = p − 2', ANY_SCALAR, encoded(P - 2n)),
];

/** A clamped scalar is a multiple of 8, so each of these gives 0. */
export const LOW_ORDER_CASES: readonly CurveCase[] = [
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  P + 1n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
  0n,
  1n,
  P - 1n,
  P,
].map((u) => ({
  what: `the low-order point ${u}`,
  scalar: ANY_SCALAR,
  point: encoded(u),
  out: encoded(0n),
}));
