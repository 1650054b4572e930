/** Exchange's explanation without a chip, and models of what it should find. */
import { shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { ml_kem512 } from '@noble/post-quantum/ml-kem.js';
import { equalBytes } from '../../web/core/base/bytes';
import { runExchange, type ExchangeInputs } from '../../web/core/run/kem/exchange';
import { explainExchange } from '../../web/core/run/kem/explain-exchange';
import type { HostBuild } from '../../web/core/run/kem/host';
import type { OperationResult } from '../../web/core/run/kem/results';
import type { Scheme } from '../../web/core/run/kem/scheme';
import { BABYBEAR, bearsParameters } from '../../web/core/schemes/threebears/descriptor';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { DIFFIE_HELLMAN, HYBRID } from './curve-kems';
import { shortKeyOf } from './ml-kem-sets';
import * as rlizard from './rlizard-model';

/** The host build stands in for chips without probes. */
export async function explainOnHost(host: HostBuild, exchange: ExchangeInputs) {
  const results = await runExchange(
    exchange,
    (op, inputs) =>
      ({ op, stop: 'returned', inputs, probed: {}, ...host.call(op, inputs) }) as OperationResult,
  );
  return explainExchange(host, exchange, results);
}

type Keys = Record<'pk' | 'sk', Uint8Array>;

interface Model {
  keygen(coins: Uint8Array): Keys;
  /** Undefined if it refuses the key. */
  encaps(pk: Uint8Array, coins: Uint8Array): Record<'ct' | 'ss', Uint8Array> | undefined;
  decaps(keys: Keys, ct: Uint8Array): { ss: Uint8Array; rejected: boolean };
}

function bears(scheme: Scheme): Model {
  const model = new BearsModel(bearsParameters(scheme));
  return {
    keygen: (sk) => ({ pk: model.keygen(sk), sk }),
    encaps: (pk, coins) => model.encaps(pk, coins),
    decaps({ sk }, ct) {
      const ss = model.decaps(sk, ct) ?? new Uint8Array();
      return { ss, rejected: equalBytes(ss, model.rejectionSecret(sk, ct)) };
    },
  };
}

function mlKem512({ streams }: Scheme): Model {
  return {
    keygen(coins) {
      const { publicKey, secretKey } = ml_kem512.keygen(coins);
      return { pk: publicKey, sk: streams ? shortKeyOf(coins, secretKey) : secretKey };
    },
    encaps(pk, coins) {
      try {
        const { cipherText, sharedSecret } = ml_kem512.encapsulate(pk, coins);
        return { ct: cipherText, ss: sharedSecret };
      } catch {
        return undefined;
      }
    },
    decaps({ sk }, ct) {
      const whole = streams ? ml_kem512.keygen(sk.slice(0, 64)).secretKey : sk;
      const ss = ml_kem512.decapsulate(ct, whole);
      const decoy = shake256(concatBytes(whole.subarray(-32), ct), { dkLen: 32 });
      return { ss, rejected: equalBytes(ss, decoy) };
    },
  };
}

const MODELS: Readonly<Record<string, (scheme: Scheme) => Model>> = {
  threebears: bears,
  'ml-kem': mlKem512,
  rlizard: () => ({
    ...rlizard,
    decaps({ sk, pk }, ct) {
      const { ss } = rlizard.decaps(sk, pk, ct);
      const otherSeed = sk.slice().fill(0, 2 * rlizard.WEIGHT, -1);
      return { ss, rejected: !equalBytes(ss, rlizard.decaps(otherSeed, pk, ct).ss) };
    },
  }),
  x25519: () => ({
    ...DIFFIE_HELLMAN,
    decaps: ({ sk }, ct) => ({ ...DIFFIE_HELLMAN.decaps(sk, ct), rejected: false }),
  }),
  hybrid: () => ({
    ...HYBRID,
    decaps: ({ sk, pk }, ct) => ({
      ...HYBRID.decaps(sk, ct),
      rejected: bears(BABYBEAR).decaps({ sk: sk.slice(0, 40), pk }, ct.slice(0, -32)).rejected,
    }),
  }),
};

export function modelOf(scheme: Scheme): Model {
  return MODELS[scheme.family](scheme);
}
