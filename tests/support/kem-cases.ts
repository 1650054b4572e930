/** Ordinary and hostile inputs for a scheme, with the BigInt model's answer to each. */
import { flipBits, fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import type { Buffers, KemOperation } from '../../web/core/run/kem/operations';
import type { Scheme } from '../../web/core/schemes/schemes';
import { encapsCoins, keygenCoins } from '../../web/core/run/kem/seed';
import { ELEMENT_BYTES, N } from '../../web/core/schemes/threebears/model/field';
import { BearsModel, MATRIX_SEED_BYTES } from '../../web/core/schemes/threebears/model/threebears';

export interface KemCase {
  readonly what: string;
  readonly op: KemOperation;
  readonly inputs: Buffers;
  /** Undefined where the scheme fixes no answer: without CCA, a word that is past correcting. */
  readonly expected: Buffers | undefined;
}

/** Inverts bits of the code word for certain, through the top bits of their nibbles. */
export function withErrors(ct: Uint8Array, wordBits: readonly number[]): Uint8Array {
  // The nibbles are what follows the last whole element.
  const firstNibbleBit = 8 * (ct.length - (ct.length % ELEMENT_BYTES));
  return flipBits(
    ct,
    wordBits.map((bit) => firstNibbleBit + 4 * bit + 3),
  );
}

export function withElement(message: Uint8Array, offset: number, value: bigint): Uint8Array {
  const copy = message.slice();
  copy.set(toLittleEndian(value, ELEMENT_BYTES), offset);
  return copy;
}

export function kemCases(scheme: Scheme): KemCase[] {
  const model = new BearsModel(scheme.parameters);
  const keygen = (what: string, sk: Uint8Array): KemCase => ({
    what,
    op: 'keygen',
    inputs: { coins: sk },
    expected: { pk: model.keygen(sk), sk },
  });
  const encaps = (what: string, pk: Uint8Array, coins: Uint8Array): KemCase => ({
    what,
    op: 'encaps',
    inputs: { pk, coins },
    expected: model.encaps(pk, coins),
  });
  const decaps = (what: string, sk: Uint8Array, ct: Uint8Array): KemCase => {
    const ss = model.decaps(sk, ct);
    return { what, op: 'decaps', inputs: { sk, ct }, expected: ss && { ss } };
  };

  const [sk, coins] = [keygenCoins(scheme, 'cases'), encapsCoins(scheme, 'cases')];
  const pk = model.keygen(sk);
  const { ct } = model.encaps(pk, coins);
  const zeroSk = new Uint8Array(sk.length);
  const oddPk = withElement(pk.slice().fill(0xff, MATRIX_SEED_BYTES), MATRIX_SEED_BYTES, N);
  const nearB = fromLittleEndian(ct.subarray(0, ELEMENT_BYTES)) ^ 1n;
  return [
    keygen('an ordinary seed', sk),
    keygen('a seed of zeros', zeroSk),
    encaps('an ordinary key', pk, coins),
    encaps('a key whose elements are N and all ones', oddPk, new Uint8Array(coins.length)),
    decaps('an intact capsule', sk, ct),
    decaps('one error', sk, withErrors(ct, [0])),
    decaps('two errors', sk, withErrors(ct, [255, model.wordBits - 1])),
    decaps('three errors', sk, withErrors(ct, [7, 100, 201])),
    decaps('B off by one', sk, withElement(ct, 0, nearB)),
    // A B of zero makes the nibbles alone the word, so the answer is fixed even without CCA.
    decaps('a non-canonical B, under another key', zeroSk, zeroCapsuleWithN(scheme)),
  ];
}

function zeroCapsuleWithN(scheme: Scheme): Uint8Array {
  return withElement(new Uint8Array(scheme.bytes.ct), 0, N);
}
