/**
 * Vector files may lie beside the repository, and are never copied into it. The tests regenerate
 * what inputs they can, and keep a digest of the files' answers to those, so they run either way.
 */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { toHex } from '../../web/core/base/bytes';
import type { Buffers, KemOperation } from '../../web/core/run/kem/operations';
import { ROOT } from './assets';

export type Hex<Name extends string = string> = Readonly<Record<Name, string>>;
export type Runner = (op: KemOperation, inputs: Buffers) => Buffers;

export interface Vector {
  readonly op: KemOperation;
  readonly inputs: Hex;
}

export interface VectorSet {
  readonly regenerated: readonly Vector[];
  /** SHA-256 of the file's answers to `regenerated`, each in the order pk, sk, ct, ss. */
  readonly digest: string;
  /** Empty without the file. */
  readonly inFile: readonly (Vector & { readonly what: string; readonly outputs: Hex })[];
}

export function readVectors<T>(file: string): T | undefined {
  const path = join(ROOT, '..', 'shared', 'vectors', file);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as T) : undefined;
}

export const fromHex = (hex: string): Uint8Array => Uint8Array.from(Buffer.from(hex, 'hex'));

export function hexOf(buffers: Buffers): Hex {
  return Object.fromEntries(Object.entries(buffers).map(([name, bytes]) => [name, toHex(bytes)]));
}

export function vector(op: KemOperation, inputs: Buffers): Vector {
  return { op, inputs: hexOf(inputs) };
}

export function expectVectors({ regenerated, digest, inFile }: VectorSet, run: Runner): void {
  const answers = new Map<string, Hex>();
  const answerTo = ({ op, inputs }: Vector): Hex => {
    const named = Object.entries(inputs).sort();
    const key = String([op, named]);
    const buffers = Object.fromEntries(named.map(([name, hex]) => [name, fromHex(hex)]));
    const answer = answers.get(key) ?? hexOf(run(op, buffers));
    answers.set(key, answer);
    return answer;
  };
  for (const known of inFile) expect(answerTo(known), known.what).toEqual(known.outputs);
  const joined = regenerated.map(answerTo).flatMap(({ pk, sk, ct, ss }) => [pk, sk, ct, ss]);
  const found = createHash('sha256').update(joined.join(''), 'hex').digest('hex');
  expect(found, 'the digest of the answers').toBe(digest);
}
