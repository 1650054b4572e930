/** What the model says an operation's values should be, from its inputs alone. */
import { concatBytes } from '@noble/hashes/utils.js';
import { equalBytes } from '../../../../base/bytes';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Buffers } from '../../../../run/kem/operations';
import type { Known } from '../../../protocol/ledger';
import { nameOf } from '../../../protocol/names';
import {
  decode,
  decompress,
  hashG,
  hashH,
  hashJ,
  KEY_BITS,
  keyEntry,
  matrixEntry,
  noise,
  Pke,
  POLYNOMIAL_BYTES,
  SEED_BYTES,
  type Polynomial,
} from '../../model/ml-kem';
import { Q } from '../../model/ntt';

export type Element = Known<Polynomial>;

const NONE = new Uint8Array();

function seedAt(bytes: Uint8Array, index: number): Uint8Array {
  return bytes.subarray(index * SEED_BYTES, (index + 1) * SEED_BYTES);
}

export class Reference {
  readonly pke: Pke;
  /** Whether the private key is just d ‖ z ‖ H(ek), from which the rest is made again. */
  readonly hasShortKey: boolean;
  /** ρ ‖ σ, if the operation knows d. */
  readonly keySeeds: Uint8Array = NONE;
  readonly ek: Uint8Array;
  /** The secret vector, encoded. */
  readonly dk: Uint8Array = NONE;
  readonly z: Uint8Array = NONE;
  readonly message: Uint8Array = NONE;
  /** K ‖ r. */
  readonly capsuleSeeds: Uint8Array = NONE;
  /** The capsule for `message`. */
  readonly capsule: Uint8Array = NONE;
  readonly rejects: boolean = false;
  /** Empty if the operation should refuse its input. */
  readonly outputs: Buffers;

  private readonly inputs: Buffers;

  constructor({ firmware: { host }, result: { op, inputs } }: RecordedRun) {
    const pke = (this.pke = new Pke(host.scheme));
    const vectorBytes = pke.k * POLYNOMIAL_BYTES;
    this.inputs = inputs;
    this.hasShortKey = Boolean(host.scheme.streams);
    let storedHash: Uint8Array | undefined;
    if (op === 'encaps') {
      this.ek = inputs.pk;
    } else if (op === 'decaps' && !this.hasShortKey) {
      const { sk } = inputs;
      [this.dk, this.ek] = [sk.subarray(0, vectorBytes), sk.subarray(vectorBytes, -2 * SEED_BYTES)];
      [storedHash, this.z] = [0, 1].map((i) => seedAt(sk.subarray(-2 * SEED_BYTES), i));
    } else {
      const seeds = op === 'keygen' ? inputs.coins : inputs.sk;
      this.keySeeds = hashG(seedAt(seeds, 0), Uint8Array.of(pke.k));
      this.z = seedAt(seeds, 1);
      ({ ek: this.ek, dk: this.dk } = pke.keygen(seedAt(this.keySeeds, 0), this.sigma));
    }
    const hash = op === 'decaps' && this.hasShortKey ? seedAt(inputs.sk, 2) : hashH(this.ek);
    if (op === 'keygen') {
      const parts = this.hasShortKey ? [inputs.coins, hash] : [this.dk, this.ek, hash, this.z];
      this.outputs = { pk: this.ek, sk: concatBytes(...parts) };
      return;
    }

    this.message = op === 'encaps' ? inputs.coins : pke.decrypt(this.dk, inputs.ct);
    this.capsuleSeeds = hashG(this.message, hash);
    this.capsule = pke.encrypt(this.ek, this.message, seedAt(this.capsuleSeeds, 1));
    const ss = seedAt(this.capsuleSeeds, 0);
    if (op === 'encaps') {
      this.outputs = this.tooLarge ? {} : { ct: this.capsule, ss };
      return;
    }
    this.rejects = !equalBytes(this.capsule, inputs.ct);
    const refuses = storedHash !== undefined && !equalBytes(storedHash, hash);
    this.outputs = refuses ? {} : { ss: this.rejects ? hashJ(this.z, inputs.ct) : ss };
  }

  get sigma(): Uint8Array {
    return seedAt(this.keySeeds, 1);
  }

  /** The first number of the public key that fails the modulus check. */
  get tooLarge(): { index: number; value: number } | undefined {
    const values = decode(this.ek.subarray(0, -SEED_BYTES), KEY_BITS);
    const index = values.findIndex((value) => value >= Q);
    return index < 0 ? undefined : { index, value: values[index] };
  }

  matrixEntry(row: number, column: number): Element {
    const expected = matrixEntry(this.ek.subarray(-SEED_BYTES), row, column);
    return { name: nameOf('A', row, column), expected };
  }

  /** A seed's noise is its secret vector, then k errors, then the error of v. */
  noise(ofKey: boolean, nonce: number): Element & { readonly eta: number } {
    const { k, eta1 } = this.pke;
    const eta = ofKey || nonce < k ? eta1 : 2;
    const expected = noise(ofKey ? this.sigma : seedAt(this.capsuleSeeds, 1), nonce, eta);
    const [secret, error] = ofKey ? ['s', 'e'] : ['y', 'e′'];
    const name =
      nonce < k ? nameOf(secret, nonce) : nonce < 2 * k ? nameOf(error, nonce - k) : 'e″';
    return { name, expected, eta };
  }

  /** Part of the public key's t or of the private key's s. */
  keyEntry(letter: 's' | 't', index: number): Element {
    const expected = keyEntry(letter === 's' ? this.dk : this.ek, index);
    return { name: nameOf(letter, index), expected };
  }

  /** Part of the capsule that arrived: u up to k, and then v. */
  arrived(index: number): Element {
    const { pke } = this;
    const isV = index === pke.k;
    const expected = decompress(pke.part(this.inputs.ct, index), isV ? pke.dv : pke.du);
    return { name: isV ? 'v' : nameOf('u', index), expected };
  }
}
