/** ML-KEM's three parameter sets, with @noble/post-quantum as the reference for each. */
import { ml_kem1024, ml_kem512, ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { judgeRecords, RECORD_COUNT, recordInputs } from '../../web/core/run/kem/known-answers';
import type { Buffers } from '../../web/core/run/kem/operations';
import type { Scheme } from '../../web/core/run/kem/scheme';

/** `slowSeed` gives a matrix with an entry that needs a fourth block of SHAKE128. */
export const ML_KEM_SETS = [
  { id: 'ml-kem-512', k: 2, noble: ml_kem512, slowSeed: 'spread-26' },
  { id: 'ml-kem-768', k: 3, noble: ml_kem768, slowSeed: 'spread-6' },
  { id: 'ml-kem-1024', k: 4, noble: ml_kem1024, slowSeed: 'spread-17' },
] as const;

export type MlKemSet = (typeof ML_KEM_SETS)[number];

type Coins = Readonly<Record<'keygenCoins' | 'encapsCoins', Uint8Array>>;

export function nobleExchange({ noble }: MlKemSet, coins: Coins): Buffers {
  const { publicKey: pk, secretKey: sk } = noble.keygen(coins.keygenCoins);
  const { cipherText: ct, sharedSecret: ss } = noble.encapsulate(pk, coins.encapsCoins);
  return { pk, sk, ct, ss };
}

/** The streaming form's private key, d ‖ z ‖ H(pk), from the coins and the standard's key. */
export function shortKeyOf(coins: Uint8Array, whole: Uint8Array): Uint8Array {
  return Uint8Array.of(...coins, ...whole.subarray(-64, -32));
}

/** What a scheme's known-answer digests must be, if `exchange` gives the right answers. */
export function digestsOf(scheme: Scheme, exchange: (coins: Coins) => Buffers): Scheme['digests'] {
  const records = recordInputs(scheme, RECORD_COUNT);
  const outputs = records.map(exchange).map((all) => ({ keygen: all, encaps: all, decaps: all }));
  return {
    firstRecord: judgeRecords(records.slice(0, 1), outputs, '').digest,
    hundredRecords: judgeRecords(records, outputs, '').digest,
  };
}

/** Sets 12-bit value number `index`. */
export function withValue(key: Uint8Array, index: number, value: number): Uint8Array {
  const copy = key.slice();
  const [view, at, shift] = [new DataView(copy.buffer), (3 * index) >> 1, 4 * (index % 2)];
  view.setUint16(at, (view.getUint16(at, true) & ~(0xfff << shift)) | (value << shift), true);
  return copy;
}
