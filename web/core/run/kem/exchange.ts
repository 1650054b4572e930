import { equalBytes, flipBits } from '../../base/bytes';
import { InputError } from '../../base/errors';
import type { HostAnswer, HostBuild } from './host';
import type { Buffers, KemOperation } from './operations';
import { succeeded, type ExchangeResults, type OperationResult } from './results';

/** In one message. */
export const MAX_FLIPS = 64;

/** What happens to a message between the two chips: it may be swapped, then have bits flipped. */
export interface Interference {
  readonly replacement?: Uint8Array;
  readonly flips?: readonly number[];
}

export interface ExchangeInputs {
  readonly keygenCoins: Uint8Array;
  readonly encapsCoins: Uint8Array;
  /** What Alice uses in place of the keys that she has just made. */
  readonly keys?: Buffers;
  readonly pk?: Interference;
  readonly ct?: Interference;
}

/** Runs one operation on a chip, here or in a worker. */
export type OperationRunner = (
  op: KemOperation,
  inputs: Buffers,
) => OperationResult | Promise<OperationResult>;

export function deliver(sent: Uint8Array, interference: Interference | undefined): Uint8Array {
  return flipBits(interference?.replacement ?? sent, interference?.flips ?? []);
}

/** Alice makes a key, Bob encapsulates to it, and Alice decapsulates. */
export async function runExchange(
  inputs: ExchangeInputs,
  run: OperationRunner,
): Promise<ExchangeResults> {
  const keygen = await run('keygen', { coins: inputs.keygenCoins });
  if (!succeeded(keygen)) return { keygen };
  const { pk, sk } = { ...keygen.outputs, ...inputs.keys };
  const encaps = await run('encaps', {
    pk: deliver(pk, inputs.pk),
    coins: inputs.encapsCoins,
  });
  if (!succeeded(encaps)) return { keygen, encaps };
  const decaps = await run('decaps', { ct: deliver(encaps.outputs.ct, inputs.ct), sk, pk });
  return { keygen, encaps, decaps };
}

/** Undefined until all three operations have succeeded. */
export function secretsMatch({ encaps, decaps }: ExchangeResults): boolean | undefined {
  if (!encaps || !decaps || !succeeded(decaps)) return undefined;
  return equalBytes(encaps.outputs.ss, decaps.outputs.ss);
}

/** The whole exchange on the host build. Alice has no answer if Bob refuses her key. */
export function exchangeOnHost(
  host: HostBuild,
  inputs: ExchangeInputs,
): { bob: HostAnswer; alice?: HostAnswer; match: boolean } {
  const { pk, sk } = { ...host.run('keygen', { coins: inputs.keygenCoins }), ...inputs.keys };
  const bob = host.call('encaps', { pk: deliver(pk, inputs.pk), coins: inputs.encapsCoins });
  if (bob.status !== 0) return { bob, match: false };
  const alice = host.call('decaps', { ct: deliver(bob.outputs.ct, inputs.ct), sk, pk });
  return { bob, alice, match: alice.status === 0 && equalBytes(alice.outputs.ss, bob.outputs.ss) };
}

/** The capsule that the host build makes, as an input for decapsulation. */
function capsuleFor(host: HostBuild, inputs: Buffers): Uint8Array {
  const { status, outputs } = host.call('encaps', inputs);
  if (status === 0) return outputs.ct;
  throw new InputError('Encapsulation refuses this public key, so there is no capsule to open.');
}

/** What one operation of an exchange receives. The host build stands in for those before it. */
export function inputsWithin(host: HostBuild, exchange: ExchangeInputs, op: KemOperation): Buffers {
  const keygen = { coins: exchange.keygenCoins };
  if (op === 'keygen') return keygen;
  const { pk, sk } = { ...host.run('keygen', keygen), ...exchange.keys };
  const encaps = { pk: deliver(pk, exchange.pk), coins: exchange.encapsCoins };
  if (op === 'encaps') return encaps;
  const ct = deliver(exchange.ct?.replacement ?? capsuleFor(host, encaps), exchange.ct);
  return host.scheme.decapsNeedsPublicKey ? { ct, sk, pk } : { ct, sk };
}
