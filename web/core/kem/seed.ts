/** How a seed becomes inputs. Links depend on this, so it never changes. */
import { shake256 } from '@noble/hashes/sha3.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { fromLittleEndian } from '../bytes';
import { InputError } from '../errors';
import { ELEMENT_BYTES, reduce, toAligned } from '../model/field';
import type { HostBuild } from './host';
import { KECCAK_STATE_BYTES, type Buffers, type OperationName } from './operations';
import type { Scheme } from './schemes';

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
  const sk = given.sk ?? keygenCoins(scheme, seed);
  const pk = (): Uint8Array => given.pk ?? host.run('keygen', { coins: sk }).pk;
  const operand = (name: string): Uint8Array =>
    given[name] ?? toAligned(elementFromSeed(seed, name));
  switch (op) {
    case 'keygen':
      return { coins: given.coins ?? sk };
    case 'encaps':
      return { pk: pk(), coins: given.coins ?? encapsCoins(scheme, seed) };
    case 'decaps':
      return {
        sk,
        ct: given.ct ?? host.run('encaps', { pk: pk(), coins: encapsCoins(scheme, seed) }).ct,
      };
    case 'mac':
      return { r: operand('r'), a: operand('a'), b: operand('b') };
    case 'keccak':
      return { state: given.state ?? bytesFromSeed(seed, 'state', KECCAK_STATE_BYTES) };
  }
}
