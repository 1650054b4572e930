/** Test vectors that may lie beside the repository. Without them, their tests are skipped. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { toHex } from '../../web/core/bytes';
import type { Buffers, OperationName } from '../../web/core/kem/operations';
import { ROOT } from './assets';
import type { MacCase } from './mac-cases';

type Hex<Name extends string> = Readonly<Record<Name, string>>;

export interface KemVectors {
  readonly records: readonly Hex<'pk' | 'sk' | 'ct' | 'ss' | 'coins'>[];
  readonly oddCapsules: readonly Hex<'what' | 'sk' | 'ct' | 'ss'>[];
  readonly oddPublicKeys: readonly Hex<'what' | 'pk' | 'coins' | 'ct' | 'ss'>[];
}

export function readVectors<T>(file: string): T | undefined {
  const path = join(ROOT, '..', 'shared', 'vectors', file);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as T) : undefined;
}

/** By scheme name. */
export const KEM_VECTORS = readVectors<Record<string, KemVectors>>('threebears.json');

export const MAC_VECTORS = readVectors<Hex<'what' | 'r' | 'a' | 'b' | 'resultModN'>[]>(
  'mac.json',
)?.map((vector): MacCase => ({
  what: vector.what,
  r: BigInt(`0x${vector.r}`),
  a: BigInt(`0x${vector.a}`),
  b: BigInt(`0x${vector.b}`),
  resultModN: BigInt(`0x${vector.resultModN}`),
}));

export function expectKemVectors(
  schemeName: string,
  run: (op: OperationName, inputs: Buffers) => Buffers,
): void {
  const vectors = KEM_VECTORS?.[schemeName];
  if (!vectors) throw new Error(`There are no vectors for ${schemeName}.`);
  const runHex = (op: OperationName, inputs: Hex<string>): Hex<string> => {
    const buffers = Object.entries(inputs).map(([name, hex]) => [name, Buffer.from(hex, 'hex')]);
    const outputs = Object.entries(run(op, Object.fromEntries(buffers) as Buffers));
    return Object.fromEntries(outputs.map(([name, bytes]) => [name, toHex(bytes)]));
  };
  for (const { pk, sk, ct, ss, coins } of vectors.records) {
    expect(runHex('keygen', { coins: sk })).toEqual({ pk, sk });
    expect(runHex('encaps', { pk, coins })).toEqual({ ct, ss });
    expect(runHex('decaps', { ct, sk })).toEqual({ ss });
  }
  for (const { what, sk, ct, ss } of vectors.oddCapsules) {
    expect(runHex('decaps', { ct, sk }), what).toEqual({ ss });
  }
  for (const { what, pk, coins, ct, ss } of vectors.oddPublicKeys) {
    expect(runHex('encaps', { pk, coins }), what).toEqual({ ct, ss });
  }
}
