/** Each of the paper's images runs known-answer record 0 once. Its answer is checked, and then its cost. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { runExchange } from '../../web/core/run/kem/exchange';
import { judgeRecords, recordInputs } from '../../web/core/run/kem/known-answers';
import type { OperationName } from '../../web/core/run/kem/operations';
import { PAPER_IMAGES, REJECTION_HASH_CYCLES } from '../../web/core/schemes/threebears/paper';
import type { OperationResult } from '../../web/core/run/kem/results';
import { completeInputs } from '../../web/core/run/kem/seed';
import { summariseWork } from '../../web/core/run/phases';
import { IMAGES, PAPER, runOnChip } from '../support/assets';
import { DIGESTS, TABLE_1, TABLE_2 } from '../support/published';

const COLUMNS = ['mac', 'keygen', 'encaps', 'decaps'] as const;
const HASH_ALLOWANCE_CYCLES = 1_314_000;

it("quotes the paper's tables rightly, and has an image for each row", () => {
  expect(PAPER_IMAGES.map(({ id }) => id)).toEqual(Object.keys(TABLE_1));
  expect(IMAGES.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys(TABLE_1)));
  expect(REJECTION_HASH_CYCLES).toBe(HASH_ALLOWANCE_CYCLES);
  for (const { id, reported } of PAPER_IMAGES) {
    const { cycles, ramBytes, codeBytes, flashBytes } = reported;
    expect(COLUMNS.map((op) => cycles[op])).toEqual(TABLE_1[id]);
    expect([
      ...COLUMNS.flatMap((op) => [ramBytes[op], codeBytes[op]]),
      Math.max(...Object.values(ramBytes)),
      flashBytes,
    ]).toEqual(TABLE_2[id]);
  }
});

const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

it.each(IMAGES)('$id has the hash and sizes in the manifest, and no allocator', (image) => {
  const { flashBytes, staticRamBytes, elf } = image.program;
  expect(image).toMatchObject({
    sha256: sha256(readFileSync(image.path)),
    flashBytes,
    staticRamBytes,
  });
  const names = elf.symbols.map(({ name }) => name);
  expect(names).toContain('crypto_kem_dec');
  expect(names.filter((name) => /^(malloc|calloc|realloc|free|__brkval)$/.test(name))).toEqual([]);
});

describe.each(PAPER)('$id', (image) => {
  const { id, host, program } = image;
  const { cca } = host.scheme.parameters;
  const [record] = recordInputs(host.scheme, 1);
  const results = {} as Record<OperationName, OperationResult>;

  beforeAll(async () => {
    Object.assign(results, await runExchange(record, (op, inputs) => runOnChip(image, op, inputs)));
    for (const op of ['mac', 'keccak'] as const) {
      results[op] = runOnChip(image, op, completeInputs(host, op, 'cost'));
    }
  }, 120_000);

  it('gives the published record 0', () => {
    const { keygen, encaps, decaps } = results;
    const outputs = { keygen: keygen.outputs, encaps: encaps.outputs, decaps: decaps.outputs };
    const digest = DIGESTS[image.scheme].firstRecord;
    expect(judgeRecords([record], [outputs], digest)).toEqual({ digest, passed: true });
  });

  it('is as the manifest describes it', () => {
    for (const op of host.scheme.operations) {
      expect(results[op]).toMatchObject({ ...image.recorded[op], matchesHost: true });
    }
  });

  describe('against the paper', () => {
    it.each(COLUMNS)('%s takes at most 1.05 times the cycles and the RAM', (op) => {
      const column = COLUMNS.indexOf(op);
      const allowance = cca && op === 'decaps' ? HASH_ALLOWANCE_CYCLES : 0;
      expect(results[op].cycles).toBeLessThanOrEqual(1.05 * TABLE_1[id][column] + allowance);
      expect(results[op].ramBytes).toBeLessThanOrEqual(1.05 * TABLE_2[id][2 * column]);
    });

    it('takes at most 1.25 times the flash', () => {
      expect(program.flashBytes).toBeLessThanOrEqual(1.25 * TABLE_2[id][9]);
    });

    it('permutes in at most 142,000 cycles', () => {
      expect(results.keccak.cycles).toBeLessThanOrEqual(142_000);
    });

    it("does as many MACs and permutations as the paper's Table 1 implies", () => {
      const count = (op: OperationName): number[] => {
        const { arithmetic, hashing } = summariseWork(results[op].spans, results[op].cycles);
        return [arithmetic.calls, hashing.calls];
      };
      const stored = image.noise === 'stored';
      expect(count('keygen')).toEqual([4, stored ? 25 : 31]);
      expect(count('encaps')).toEqual([6, (stored ? 28 : 40) + (cca ? 0 : 1)]);
      // ME samples each of the four entries of a and b a second time, in three permutations each.
      // Nine more hash the capsule.
      const ccaPermutations = 41 + (stored ? 0 : 4 * 3) + 9;
      expect(count('decaps')).toEqual(cca ? [10, ccaPermutations] : [2, 8]);
    });
  });
});
