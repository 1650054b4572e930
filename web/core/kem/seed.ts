/** How a seed becomes inputs. Links depend on this, so it never changes. */
import { shake256 } from '@noble/hashes/sha3.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { fromLittleEndian } from '../bytes';
import { InputError } from '../errors';
import { ELEMENT_BYTES, reduce, toAligned } from '../model/field';
import { capsuleFor, type ExchangeInputs } from './exchange';
import type { HostBuild } from './host';
import { KECCAK_STATE_BYTES, X25519_BYTES, type Buffers, type OperationName } from './operations';
import type { Scheme } from './scheme';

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

export function elementFromSeed(seed: string, label: string): bigint {
  return reduce(fromLittleEndian(bytesFromSeed(seed, label, ELEMENT_BYTES)));
}

export function keygenCoins(scheme: Scheme, seed: string): Uint8Array {
  return bytesFromSeed(seed, 'keygen', scheme.bytes.keygenCoins);
}

export function encapsCoins(scheme: Scheme, seed: string): Uint8Array {
  return bytesFromSeed(seed, 'encaps', scheme.bytes.encapsCoins);
}

/** The seed's exchange, with any of `sk`, `pk` and `ct` given in place of its own. */
export function exchangeFromSeed(
  scheme: Scheme,
  seed: string,
  given: Partial<Buffers> = {},
): ExchangeInputs {
  const { isCoins, publicKeyAt } = scheme.privateKey;
  const { sk } = given;
  const pk =
    publicKeyAt === undefined ? given.pk : sk?.slice(publicKeyAt, publicKeyAt + scheme.bytes.pk);
  return {
    keygenCoins: sk && isCoins ? sk : keygenCoins(scheme, seed),
    encapsCoins: encapsCoins(scheme, seed),
    keys: sk && !isCoins ? { sk, ...(pk && { pk }) } : undefined,
    pk: { replacement: given.pk },
    ct: { replacement: given.ct },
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
): Buffers {
  const { scheme } = host;
  const exchange = exchangeFromSeed(scheme, seed, given);
  const keys = (): Buffers => ({
    ...host.run('keygen', { coins: exchange.keygenCoins }),
    ...exchange.keys,
    ...(given.pk && { pk: given.pk }),
  });
  const seeded = (name: string, bytes: number): Uint8Array =>
    given[name] ?? bytesFromSeed(seed, name, bytes);
  const operand = (name: string): Uint8Array =>
    given[name] ?? toAligned(elementFromSeed(seed, name));
  switch (op) {
    case 'keygen':
      return { coins: given.coins ?? exchange.keygenCoins };
    case 'encaps':
      return { pk: given.pk ?? keys().pk, coins: given.coins ?? exchange.encapsCoins };
    case 'decaps': {
      const { pk, sk } = keys();
      const ct = given.ct ?? capsuleFor(host, { pk, coins: exchange.encapsCoins });
      return scheme.decapsNeedsPublicKey ? { sk, ct, pk } : { sk, ct };
    }
    case 'mac':
      return { r: operand('r'), a: operand('a'), b: operand('b') };
    case 'keccak':
      return { state: seeded('state', KECCAK_STATE_BYTES) };
    case 'x25519':
      return { scalar: seeded('scalar', X25519_BYTES), point: seeded('point', X25519_BYTES) };
  }
}
