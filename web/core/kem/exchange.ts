import { equalBytes, flipBits } from '../bytes';
import type { HostBuild } from './host';
import type { OperationResult } from './operation-run';
import type { Buffers, KemOperation } from './operations';

/** What happens to a message between the two chips: it may be swapped, then have bits flipped. */
export interface Interference {
  readonly replacement?: Uint8Array;
  readonly flips?: readonly number[];
}

export interface ExchangeInputs {
  readonly keygenCoins: Uint8Array;
  readonly encapsCoins: Uint8Array;
  readonly pk?: Interference;
  readonly ct?: Interference;
}

/** An exchange ends early if an operation does not return. */
export type ExchangeResults = Partial<Record<KemOperation, OperationResult>>;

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
  if (keygen.stop !== 'returned') return { keygen };
  const encaps = await run('encaps', {
    pk: deliver(keygen.outputs.pk, inputs.pk),
    coins: inputs.encapsCoins,
  });
  if (encaps.stop !== 'returned') return { keygen, encaps };
  const decaps = await run('decaps', {
    ct: deliver(encaps.outputs.ct, inputs.ct),
    sk: keygen.outputs.sk,
  });
  return { keygen, encaps, decaps };
}

/** Undefined until all three operations have returned. */
export function secretsMatch({ encaps, decaps }: ExchangeResults): boolean | undefined {
  if (!encaps || decaps?.stop !== 'returned') return undefined;
  return equalBytes(encaps.outputs.ss, decaps.outputs.ss);
}

/** What one operation of an exchange receives. The host build stands in for those before it. */
export function inputsWithin(host: HostBuild, exchange: ExchangeInputs, op: KemOperation): Buffers {
  const keygen = { coins: exchange.keygenCoins };
  if (op === 'keygen') return keygen;
  const { pk, sk } = host.run('keygen', keygen);
  const encaps = { pk: deliver(pk, exchange.pk), coins: exchange.encapsCoins };
  if (op === 'encaps') return encaps;
  return { ct: deliver(host.run('encaps', encaps).ct, exchange.ct), sk };
}
