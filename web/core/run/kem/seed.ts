/** How a seed becomes inputs. Links depend on this, so it never changes. */
import { shake256 } from '@noble/hashes/sha3.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { recordOf } from '../../base/collections';
import { InputError } from '../../base/errors';
import { isKemOperation } from './entry-points';
import { inputsWithin, type ExchangeInputs } from './exchange';
import type { HostBuild } from './host';
import { kernelOf, type Buffers, type OperationName } from './operations';
import { isKeygenCoins, type Message, type Scheme } from './scheme';

export const DEFAULT_SEED = 'goldilocks';
export const MAX_SEED_CHARACTERS = 256;

export function requireSeed(seed: string): string {
  if (seed.length > MAX_SEED_CHARACTERS) {
    throw new InputError(`The seed is too long: the limit is ${MAX_SEED_CHARACTERS} characters.`);
  }
  return seed;
}

/** SHAKE256 of `label:seed`. NFC makes "é" one seed however a keyboard composes it. */
export function bytesFromSeed(seed: string, label: string, length: number): Uint8Array {
  return shake256(utf8ToBytes(`${label}:${requireSeed(seed).normalize('NFC')}`), { dkLen: length });
}

export function keygenCoins(scheme: Scheme, seed: string): Uint8Array {
  return bytesFromSeed(seed, 'keygen', scheme.bytes.keygenCoins);
}

export function encapsCoins(scheme: Scheme, seed: string): Uint8Array {
  return bytesFromSeed(seed, 'encaps', scheme.bytes.encapsCoins);
}

/** The bits of each message that are inverted on the wire. */
export type Flips = Readonly<Record<Message, readonly number[]>>;

export const NO_FLIPS: Flips = { pk: [], ct: [] };

/** The seed's exchange, with any of `sk`, `pk` and `ct` given in place of its own. */
export function exchangeFromSeed(
  scheme: Scheme,
  seed: string,
  given: Partial<Buffers> = {},
  flips?: Flips,
): ExchangeInputs {
  const { publicKeyAt, startsWithCoins } = scheme.privateKey;
  const { sk } = given;
  const isCoins = sk !== undefined && isKeygenCoins(scheme, sk);
  const pk =
    publicKeyAt === undefined ? given.pk : sk?.slice(publicKeyAt, publicKeyAt + scheme.bytes.pk);
  return {
    keygenCoins:
      sk && (isCoins || startsWithCoins)
        ? sk.slice(0, scheme.bytes.keygenCoins)
        : keygenCoins(scheme, seed),
    encapsCoins: encapsCoins(scheme, seed),
    keys: sk && !isCoins ? { sk, ...(pk && { pk }) } : undefined,
    pk: { replacement: given.pk, flips: flips?.pk },
    ct: { replacement: given.ct, flips: flips?.ct },
  };
}

/**
 * One operation's inputs. Those not given are what the seed's exchange would have at that point:
 * the host build makes the key or capsule, from any earlier input that is given.
 */
export function completeInputs(
  host: HostBuild,
  op: OperationName,
  seed: string,
  given: Partial<Buffers> = {},
  flips?: Flips,
): Buffers {
  const inputs = isKemOperation(op)
    ? inputsWithin(host, exchangeFromSeed(host.scheme, seed, given, flips), op)
    : kernelOf(host.scheme, op).inputsFrom(seed);
  if (flips && isKemOperation(op)) return inputs;
  // Outside an exchange there is no wire, so a given key is also the one that decapsulation reads.
  // A private key is in `inputs` already, expanded if it was given as a seed.
  return recordOf(Object.keys(inputs), (name) =>
    name === 'sk' ? inputs.sk : (given[name] ?? inputs[name]),
  );
}
