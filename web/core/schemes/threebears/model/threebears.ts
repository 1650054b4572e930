/** Round-2 ThreeBears in BigInt: a third implementation, to check the chip and the host against. */
import { cshake256 } from '@noble/hashes/sha3-addons.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { equalBytes, fromLittleEndian, toLittleEndian } from '../../../base/bytes';
import { countUp } from '../../../base/numbers';
import { DIGIT_BITS, DIGITS, ELEMENT_BYTES, reduce, star } from './field';
import { locateErrors, melasEncode, MESSAGE_BITS, WORD_BITS } from './melas';

export interface BearsParameters {
  readonly dimension: number;
  /** 128 times the variance of a noise digit. */
  readonly variance128: number;
  readonly cca: boolean;
  /** False to leave out the Melas code, as half of the 2017 draft's sets do. */
  readonly fec?: boolean;
  /** How many top bits of a digit the capsule keeps. Only the noise lab keeps other than a nibble. */
  readonly roundingBits?: number;
}

export const NIBBLE_BITS = 4;

export function hasFec({ fec }: Pick<BearsParameters, 'fec'>): boolean {
  return fec !== false;
}

/** The length of the code word, which is also the number of the capsule's nibbles. */
export function wordBitsOf(parameters: Pick<BearsParameters, 'fec'>): number {
  return hasFec(parameters) ? WORD_BITS : MESSAGE_BITS;
}

/** The length of the capsule's rounded digits, which are packed end to end. */
export function roundedBytesOf(parameters: Pick<BearsParameters, 'fec' | 'roundingBits'>): number {
  return Math.ceil(((parameters.roundingBits ?? NIBBLE_BITS) * wordBitsOf(parameters)) / 8);
}

export const MATRIX_SEED_BYTES = 24;
export const Purpose = { Uniform: 0, Keygen: 1, Encaps: 2, Reject: 3 } as const;

/** The digit of C that carries bit `i` of the code word: from both ends inward. */
export function digitOfBit(i: number): number {
  return i % 2 === 0 ? i / 2 : DIGITS - (i + 1) / 2;
}

function topBitsOfDigit(element: bigint, digit: number, bits: number): number {
  return Number(BigInt.asUintN(bits, element >> BigInt(DIGIT_BITS * (digit + 1) - bits)));
}

export function nibbleAt(nibbles: Uint8Array, i: number): number {
  return (nibbles[i >> 1] >> (4 * (i & 1))) & 15;
}

export class BearsModel {
  readonly wordBits: number;
  private readonly indices: number[];
  private readonly roundingBits: number;

  constructor(private readonly parameters: BearsParameters) {
    this.wordBits = wordBitsOf(parameters);
    this.roundingBits = parameters.roundingBits ?? NIBBLE_BITS;
    this.indices = countUp(parameters.dimension);
  }

  hash(purpose: number, length: number, ...data: Uint8Array[]): Uint8Array {
    const { dimension, variance128, cca } = this.parameters;
    const prefix = [
      1,
      40,
      24,
      32,
      0,
      32,
      10,
      56,
      1,
      dimension,
      variance128 - 1,
      this.roundingBits,
      this.wordBits - MESSAGE_BITS,
      +cca,
      0,
      purpose,
    ];
    const options = { personalization: utf8ToBytes('ThreeBears'), dkLen: length };
    return cshake256(concatBytes(Uint8Array.from(prefix), ...data), options);
  }

  matrixEntry(seed: Uint8Array, row: number, column: number): bigint {
    const index = Uint8Array.of(this.parameters.dimension * column + row);
    return reduce(fromLittleEndian(this.hash(Purpose.Uniform, ELEMENT_BYTES, seed, index)));
  }

  noise(purpose: number, seed: Uint8Array, index: number): bigint {
    const digits = Array.from(this.hash(purpose, DIGITS, seed, Uint8Array.of(index)), (byte) => {
      let digit = 0;
      for (
        let left = this.parameters.variance128, s = byte;
        left > 0;
        left -= 64, s = (4 * s) % 256
      ) {
        const width = Math.min(left, 64);
        digit += Math.floor((s + width) / 256) + Math.floor((s - width) / 256);
      }
      return BigInt(digit);
    });
    return reduce(digits.reduceRight((sum, digit) => (sum << BigInt(DIGIT_BITS)) + digit, 0n));
  }

  keygen(sk: Uint8Array): Uint8Array {
    const seed = this.hash(Purpose.Keygen, MATRIX_SEED_BYTES, sk);
    const vector = this.noisyProduct(Purpose.Keygen, sk, (i, j) => this.matrixEntry(seed, i, j));
    return concatBytes(seed, vector);
  }

  encaps(pk: Uint8Array, coins: Uint8Array): { ct: Uint8Array; ss: Uint8Array } {
    const seed = pk.subarray(0, MATRIX_SEED_BYTES);
    const both = concatBytes(seed, coins);
    const vector = this.noisyProduct(Purpose.Encaps, both, (i, j) => this.matrixEntry(seed, j, i));
    const c = reduce(
      this.noise(Purpose.Encaps, both, 2 * this.parameters.dimension) +
        this.innerProduct(Purpose.Encaps, both, (j) =>
          vectorElement(pk.subarray(MATRIX_SEED_BYTES), j),
        ),
    );
    const message = this.parameters.cca ? coins : this.hash(Purpose.Encaps, 32, both);
    const ct = concatBytes(vector, this.hide(c, message));
    return { ct, ss: this.hash(Purpose.Encaps, 32, seed, message) };
  }

  /** The nibbles that carry a message under the mask `c`. */
  hide(c: bigint, message: Uint8Array): Uint8Array {
    const word = this.encode(fromLittleEndian(message));
    const kept = this.roundingBits;
    let rounded = 0n;
    for (let i = 0; i < this.wordBits; i++) {
      const turn = ((word >> BigInt(i)) & 1n) << BigInt(kept - 1);
      const sent = BigInt.asUintN(kept, BigInt(topBitsOfDigit(c, digitOfBit(i), kept)) + turn);
      rounded |= sent << BigInt(kept * i);
    }
    return toLittleEndian(rounded, roundedBytesOf(this.parameters));
  }

  encode(message: bigint): bigint {
    return hasFec(this.parameters) ? melasEncode(message) : message;
  }

  /** The bits that the decoder blames. Without a code every word looks right. */
  errorsIn(word: bigint): number[] | undefined {
    return hasFec(this.parameters) ? locateErrors(word) : [];
  }

  /** Alice's C, which is almost Bob's. */
  mask(sk: Uint8Array, ct: Uint8Array): bigint {
    return this.innerProduct(Purpose.Keygen, sk, (j) => vectorElement(ct, j));
  }

  /** The code word as it arrives, before any correction. */
  receivedWord(sk: Uint8Array, ct: Uint8Array): bigint {
    const c = this.mask(sk, ct);
    const kept = this.roundingBits;
    const rounded = fromLittleEndian(ct.subarray(-roundedBytesOf(this.parameters)));
    let word = 0n;
    for (let i = 0; i < this.wordBits; i++) {
      const sent = Number(BigInt.asUintN(kept, rounded >> BigInt(kept * i)));
      const turn = 2 * sent - topBitsOfDigit(c, digitOfBit(i), kept + 1) + 2 ** (kept - 1);
      word |= BigInt((turn >> kept) & 1) << BigInt(i);
    }
    return word;
  }

  /** Undefined without CCA when the word is past correcting: the secret is then merely wrong. */
  decaps(sk: Uint8Array, ct: Uint8Array): Uint8Array | undefined {
    const word = this.receivedWord(sk, ct);
    const errors = this.errorsIn(word);
    const corrected = (errors ?? []).reduce((value, bit) => value ^ (1n << BigInt(bit)), word);
    const message = toLittleEndian(corrected, 32);
    const pk = this.keygen(sk);
    if (!this.parameters.cca) {
      return errors && this.hash(Purpose.Encaps, 32, pk.subarray(0, MATRIX_SEED_BYTES), message);
    }
    const again = this.encaps(pk, message);
    if (equalBytes(again.ct, ct)) return again.ss;
    return this.rejectionSecret(sk, ct);
  }

  rejectionKey(sk: Uint8Array): Uint8Array {
    return this.hash(Purpose.Keygen, 40, sk, Uint8Array.of(0xff));
  }

  rejectionSecret(sk: Uint8Array, ct: Uint8Array): Uint8Array {
    return this.hash(Purpose.Reject, 32, this.rejectionKey(sk), ct);
  }

  private innerProduct(purpose: number, seed: Uint8Array, other: (j: number) => bigint): bigint {
    return reduce(
      this.indices.reduce((sum, j) => sum + star(other(j), this.noise(purpose, seed, j)), 0n),
    );
  }

  private noisyProduct(
    purpose: number,
    seed: Uint8Array,
    matrix: (i: number, j: number) => bigint,
  ): Uint8Array {
    const rows = this.indices.map((i) => {
      const error = this.noise(purpose, seed, this.parameters.dimension + i);
      return reduce(error + this.innerProduct(purpose, seed, (j) => matrix(i, j)));
    });
    return concatBytes(...rows.map((row) => toLittleEndian(row, ELEMENT_BYTES)));
  }
}

export function vectorElement(vector: Uint8Array, j: number): bigint {
  return fromLittleEndian(vector.subarray(j * ELEMENT_BYTES, (j + 1) * ELEMENT_BYTES));
}
