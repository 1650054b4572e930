/** The inputs on which an entry point is compared with the host build. */
import { flipBits } from '../../base/bytes';
import { ROLES } from '../../base/keys/read-bytes';
import type { HostBuild } from '../../run/kem/host';
import { kernelOf, type OperationName, isKemOperation } from '../../run/kem/operations';
import { completeInputs } from '../../run/kem/seed';
import type { Case } from '../../run/kem/kernel';

/** The descriptor's suggested flips are those whose effect is certain, so they make good cases. */
function tamperedCases(host: HostBuild, op: 'encaps' | 'decaps', seed: string): Case[] {
  const message = op === 'encaps' ? 'pk' : 'ct';
  const noun = ROLES[message];
  const inputs = completeInputs(host, op, seed);
  const flipped = (name: string, bits: readonly number[]): Case => ({
    name,
    inputs: { ...inputs, [message]: flipBits(inputs[message], bits) },
  });
  const suggested = (host.scheme.story.suggested?.flips ?? [])
    .filter((flips) => flips.message === message)
    .map(({ name, label, bits }) => flipped(`the ${noun} is changed (${name ?? label})`, bits));
  if (op === 'encaps') return suggested;
  return [
    flipped('the capsule is genuine', []),
    flipped("the capsule's first bit is flipped", [0]),
    ...suggested,
  ];
}

export function casesFor(host: HostBuild, op: OperationName, seed: string): Case[] {
  if (!isKemOperation(op)) return kernelOf(host.scheme, op).cases(seed);
  if (op === 'decaps') return tamperedCases(host, op, seed);
  const coins = new Uint8Array(host.scheme.bytes[`${op}Coins`]).fill(0xff);
  return [
    { name: 'the coins are random', inputs: completeInputs(host, op, seed) },
    { name: 'the coins are all ones', inputs: completeInputs(host, op, seed, { coins }) },
    ...(op === 'encaps' ? tamperedCases(host, op, seed) : []),
  ];
}
