/** The two KEMs with X25519, composed again from @noble and the BigInt model of BabyBear. */
import { x25519 } from '@noble/curves/ed25519.js';
import { sha3_256 } from '@noble/hashes/sha3.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';

export interface ReferenceKem {
  keygen(coins: Uint8Array): { pk: Uint8Array; sk: Uint8Array };
  encaps(pk: Uint8Array, coins: Uint8Array): { ct: Uint8Array; ss: Uint8Array };
  decaps(sk: Uint8Array, ct: Uint8Array): { ss: Uint8Array };
}

export const DIFFIE_HELLMAN: ReferenceKem = {
  keygen: (coins) => ({ pk: x25519.getPublicKey(coins), sk: coins }),
  encaps: (pk, coins) => ({ ct: x25519.getPublicKey(coins), ss: x25519.scalarMult(coins, pk) }),
  decaps: (sk, ct) => ({ ss: x25519.scalarMult(sk, ct) }),
};

const bears = new BearsModel({ dimension: 2, variance128: 72, cca: true });
const bearsHalf = (joined: Uint8Array): Uint8Array => joined.slice(0, -32);
const curveHalf = (joined: Uint8Array): Uint8Array => joined.slice(-32);

function combine(...parts: Uint8Array[]): Uint8Array {
  return sha3_256(concatBytes(utf8ToBytes('babybear-x25519'), ...parts));
}

export const HYBRID: ReferenceKem = {
  keygen(coins) {
    const point = x25519.getPublicKey(curveHalf(coins));
    const pk = concatBytes(bears.keygen(bearsHalf(coins)), point);
    return { pk, sk: concatBytes(coins, point) };
  },
  encaps(pk, coins) {
    const first = bears.encaps(bearsHalf(pk), bearsHalf(coins));
    const second = DIFFIE_HELLMAN.encaps(curveHalf(pk), curveHalf(coins));
    const ct = concatBytes(first.ct, second.ct);
    return { ct, ss: combine(first.ss, second.ss, ct, curveHalf(pk)) };
  },
  decaps(sk, ct) {
    const coins = sk.slice(0, -32);
    const first = bears.decaps(bearsHalf(coins), bearsHalf(ct));
    if (!first) throw new Error('The model cannot decode this capsule.');
    const second = x25519.scalarMult(curveHalf(coins), curveHalf(ct));
    return { ss: combine(first, second, ct, curveHalf(sk)) };
  },
};
