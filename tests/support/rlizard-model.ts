/** RLizard.KEM from its definition, on @noble's hashes. It shares nothing with the firmware. */
import { sha512 } from '@noble/hashes/sha2.js';
import { tuplehash256 } from '@noble/hashes/sha3-addons.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';

export const DEGREE = 1024;
export const WEIGHT = 128;

export type Term = readonly [position: number, sign: number];

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function wordsOf(bytes: Uint8Array, littleEndian: boolean): number[] {
  const view = viewOf(bytes);
  return Array.from({ length: bytes.length / 2 }, (_, i) => view.getUint16(2 * i, littleEndian));
}

export function bigEndian(words: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(2 * words.length);
  const view = viewOf(bytes);
  words.forEach((word, i) => view.setUint16(2 * i, word));
  return bytes;
}

function hashG(...parts: Uint8Array[]): Uint8Array {
  const digest = sha512(concatBytes(...parts));
  return Uint8Array.from({ length: 32 }, (_, i) => digest[i ^ 7]);
}

function randomStream(domain: number, coins: Uint8Array): (bytes: number) => Uint8Array {
  const shake = shake256.create().update(Uint8Array.of(domain, ...coins));
  return (bytes) => shake.xof(bytes);
}

/** Over the integers, modulo x^1024 + 1. */
export function product(f: ArrayLike<number>, terms: Iterable<Term>): number[] {
  const out = new Int32Array(DEGREE);
  for (const [t, sign] of terms) {
    for (let j = 0; j < DEGREE - t; j++) out[t + j] += sign * f[j];
    for (let j = DEGREE - t; j < DEGREE; j++) out[t + j - DEGREE] -= sign * f[j];
  }
  return [...out];
}

function drawPrivateSecret(read: (bytes: number) => Uint8Array): Term[] {
  const signs = new Map<number, number>();
  let words = wordsOf(read(32), true);
  const next = (): number => words.shift() ?? NaN;
  while (signs.size < WEIGHT) {
    const position = next() % DEGREE;
    if (!signs.has(position)) signs.set(position, next() & 2 ? 1 : -1);
    if (words.length <= 1) words = wordsOf(read(32), true);
  }
  return [...signs];
}

export function keygen(coins: Uint8Array): Record<'pk' | 'sk', Uint8Array> {
  const read = randomStream(1, coins);
  const a = wordsOf(read(2 * DEGREE), true).map((word) => word % 1024);
  const s = drawPrivateSecret(read);
  const k = read(128);
  const noise = wordsOf(read(4 * DEGREE), true);
  const b = product(a, s).map((as, i) => {
    const size = [190, 437, 504].filter((threshold) => noise[2 * i] % 512 > threshold).length;
    return ((noise[2 * i + 1] % 2 ? size : -size) - as) & 1023;
  });
  const positions = (sign: number): number[] =>
    s.flatMap((term) => (term[1] === sign ? [term[0]] : [])).sort((x, y) => sign * (x - y));
  return {
    pk: bigEndian([...a, ...b].map((coefficient) => 64 * coefficient)),
    sk: Uint8Array.of(...bigEndian([...positions(1), ...positions(-1)]), ...k, positions(1).length),
  };
}

export function ephemeralSecret(delta: Uint8Array): { terms: Term[]; blocks: number } {
  const signs = new Map<number, number>();
  let blocks = 0;
  for (let block = delta; signs.size < WEIGHT; blocks++) {
    block = tuplehash256([block], { dkLen: 128 });
    for (let n = 0; n < 80 && signs.size < WEIGHT; n++) {
      const word = viewOf(block).getBigUint64(8 * Math.floor(n / 5), true);
      const field = Number((word >> BigInt(12 * (n % 5))) & 0xfffn);
      if (!signs.has(field % DEGREE)) signs.set(field % DEGREE, field & 0x800 ? 1 : -1);
    }
  }
  return { terms: [...signs], blocks };
}

function encrypt(pk: Uint8Array, delta: Uint8Array): Uint8Array {
  const key = wordsOf(pk, false).map((word) => word >> 6);
  const { terms } = ephemeralSecret(delta);
  const round = (x: number): number => ((x + 2) & 1023) >> 2;
  const bit = (i: number): number => (delta[i >> 3] >> (i % 8)) & 1;
  return Uint8Array.from([
    ...product(key.slice(0, DEGREE), terms).map(round),
    ...product(key.slice(DEGREE), terms).map((br, i) => round(br + 512 * bit(i))),
    ...hashG(delta.subarray(0, 32)),
  ]);
}

export function deltaOf(coins: Uint8Array): Uint8Array {
  return randomStream(2, coins)(128);
}

export function encaps(pk: Uint8Array, coins: Uint8Array): Record<'ct' | 'ss', Uint8Array> {
  const delta = deltaOf(coins);
  const ct = encrypt(pk, delta);
  return { ct, ss: hashG(ct, delta) };
}

export function decaps(sk: Uint8Array, pk: Uint8Array, ct: Uint8Array): Record<'ss', Uint8Array> {
  const s = wordsOf(sk.subarray(0, 256), false).map((position, i): Term => [
    position % DEGREE,
    i < sk[384] ? 1 : -1,
  ]);
  const delta = new Uint8Array(128);
  product(ct, s).forEach((c1s, i) => {
    const w = (ct[DEGREE + i] + c1s) & 255;
    if (w >= 64 && w < 192) delta[i >> 3] |= 1 << (i % 8);
  });
  const accepted = encrypt(pk, delta).every((byte, i) => byte === ct[i]);
  return { ss: hashG(ct, accepted ? delta : sk.subarray(256, 384)) };
}
