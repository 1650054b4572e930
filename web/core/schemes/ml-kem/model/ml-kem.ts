/** ML-KEM as FIPS 203 states it, on plain arrays: the model that the Protocol view checks the chip against. */
import { sha3_256, sha3_512, shake128, shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { bitIn } from '../../../base/bytes';
import { countUp, sum } from '../../../base/numbers';
import type { Scheme } from '../../../run/kem/scheme';
import { COEFFICIENTS, LAYERS, layersOf, Q, residue, wiringOf } from './ntt';
import { rankOf } from './vectors';

/** 256 coefficients in [0, q). */
export type Polynomial = readonly number[];

export const SEED_BYTES = 32;
export const KEY_BITS = 12;
export const POLYNOMIAL_BYTES = (COEFFICIENTS * KEY_BITS) / 8;
export const ZERO: Polynomial = Array<number>(COEFFICIENTS).fill(0);

/** 1 / 128 modulo q. */
const INVERSE_OF_128 = 3303;

export function add(f: Polynomial, g: Polynomial): Polynomial {
  return f.map((value, i) => residue(value + g[i]));
}

export function scale(f: Polynomial, factor: number): Polynomial {
  return f.map((value) => residue(value * factor));
}

export function ntt(f: Polynomial): Polynomial {
  return layersOf(f, false)[LAYERS];
}

/** Algorithm 10 without its last line, which divides by 128. */
export function unscaledInverseNtt(f: Polynomial): Polynomial {
  return layersOf(f, true)[LAYERS];
}

/** Algorithms 11 and 12. The last layer's ζ and −ζ are the moduli of its two pairs. */
export function multiply(f: Polynomial, g: Polynomial): Polynomial {
  return countUp(COEFFICIENTS / 2).flatMap((pair) => {
    const gamma = wiringOf(LAYERS - 1, pair, false).zeta * (pair % 2 ? -1 : 1);
    const [a, b, c, d] = [f[2 * pair], f[2 * pair + 1], g[2 * pair], g[2 * pair + 1]];
    return [residue(a * c + b * d * gamma), residue(a * d + b * c)];
  });
}

/** ByteDecode, for any number of values and with no reduction. */
export function decode(bytes: Uint8Array, bits: number): number[] {
  return countUp(Math.floor((8 * bytes.length) / bits)).map((i) =>
    sum(countUp(bits).map((bit) => bitIn(bytes, i * bits + bit) << bit)),
  );
}

function encode(values: readonly number[], bits: number): Uint8Array {
  const bitAt = (at: number): number => (values[Math.floor(at / bits)] >> (at % bits)) & 1;
  return Uint8Array.from({ length: (values.length * bits) / 8 }, (_, i) =>
    sum(countUp(8).map((bit) => bitAt(8 * i + bit) << bit)),
  );
}

export function compress(f: Polynomial, bits: number): Uint8Array {
  return encode(
    f.map((value) => Math.round((value * 2 ** bits) / Q)),
    bits,
  );
}

export function decompress(bytes: Uint8Array, bits: number): Polynomial {
  return decode(bytes, bits).map((value) => Math.round((value * Q) / 2 ** bits));
}

/** Polynomial `index` of a key. */
export function keyEntry(key: Uint8Array, index: number): Polynomial {
  const start = index * POLYNOMIAL_BYTES;
  return decode(key.subarray(start, start + POLYNOMIAL_BYTES), KEY_BITS).map(residue);
}

/** Algorithm 7, which gives an entry in the NTT domain. */
export function matrixEntry(rho: Uint8Array, row: number, column: number): Polynomial {
  const sponge = shake128.create().update(concatBytes(rho, Uint8Array.of(column, row)));
  const values: number[] = [];
  while (values.length < COEFFICIENTS)
    values.push(...decode(sponge.xof(168), KEY_BITS).filter((value) => value < Q));
  return values.slice(0, COEFFICIENTS);
}

/** Algorithm 8. */
export function noise(seed: Uint8Array, nonce: number, eta: number): Polynomial {
  const bytes = shake256(concatBytes(seed, Uint8Array.of(nonce)), { dkLen: 64 * eta });
  const ones = decode(bytes, eta).map((bits) => sum(countUp(eta).map((bit) => (bits >> bit) & 1)));
  return countUp(COEFFICIENTS).map((i) => residue(ones[2 * i] - ones[2 * i + 1]));
}

export const hashH = sha3_256;

export function hashG(...parts: Uint8Array[]): Uint8Array {
  return sha3_512(concatBytes(...parts));
}

export function hashJ(z: Uint8Array, ct: Uint8Array): Uint8Array {
  return shake256(concatBytes(z, ct), { dkLen: SEED_BYTES });
}

/** The inner encryption, K-PKE, of one parameter set. */
export class Pke {
  readonly k: number;
  readonly eta1: number;
  readonly du: number;
  readonly dv: number;
  private readonly indices: readonly number[];

  constructor(scheme: Scheme) {
    this.k = rankOf(scheme);
    this.eta1 = this.k === 2 ? 3 : 2;
    this.du = scheme.fields.ct[0].unit.bits;
    this.dv = scheme.fields.ct[this.k].unit.bits;
    this.indices = countUp(this.k);
  }

  /** Algorithm 13, from the two seeds. Gives the public key and the encoded secret. */
  keygen(rho: Uint8Array, sigma: Uint8Array): { ek: Uint8Array; dk: Uint8Array } {
    const drawn = (nonce: number): Polynomial => ntt(noise(sigma, nonce, this.eta1));
    const s = this.indices.map(drawn);
    const t = this.indices.map((i) =>
      add(
        this.dot(s, (j) => matrixEntry(rho, i, j)),
        drawn(this.k + i),
      ),
    );
    const encoded = (vector: Polynomial[]): Uint8Array => encode(vector.flat(), KEY_BITS);
    return { ek: concatBytes(encoded(t), rho), dk: encoded(s) };
  }

  /** Algorithm 14. */
  encrypt(ek: Uint8Array, message: Uint8Array, r: Uint8Array): Uint8Array {
    const rho = ek.subarray(-SEED_BYTES);
    const y = this.indices.map((j) => ntt(noise(r, j, this.eta1)));
    const noisy = (i: number, other: (j: number) => Polynomial): Polynomial =>
      add(inverseNtt(this.dot(y, other)), noise(r, this.k + i, 2));
    const u = this.indices.map((i) => noisy(i, (j) => matrixEntry(rho, j, i)));
    const v = add(
      noisy(this.k, (j) => keyEntry(ek, j)),
      decompress(message, 1),
    );
    return concatBytes(compress(u.flat(), this.du), compress(v, this.dv));
  }

  /** Part `index` of a capsule: u up to k, and then v. */
  part(ct: Uint8Array, index: number): Uint8Array {
    const bytes = (COEFFICIENTS * this.du) / 8;
    return ct.subarray(index * bytes, (index + 1) * bytes);
  }

  /** sᵀ u, which Algorithm 15 takes from v. */
  mask(dk: Uint8Array, ct: Uint8Array): Polynomial {
    const u = this.indices.map((j) => ntt(decompress(this.part(ct, j), this.du)));
    return inverseNtt(this.dot(u, (j) => keyEntry(dk, j)));
  }

  /** Algorithm 15. */
  decrypt(dk: Uint8Array, ct: Uint8Array): Uint8Array {
    const v = decompress(this.part(ct, this.k), this.dv);
    return compress(add(v, scale(this.mask(dk, ct), -1)), 1);
  }

  private dot(vector: readonly Polynomial[], other: (j: number) => Polynomial): Polynomial {
    return vector.reduce((total, entry, j) => add(total, multiply(other(j), entry)), ZERO);
  }
}

function inverseNtt(f: Polynomial): Polynomial {
  return scale(unscaledInverseNtt(f), INVERSE_OF_128);
}
