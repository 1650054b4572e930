import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromLittleEndian } from '../../web/core/base/bytes';
import { recordOperation, valuesAt, type RecordedRun } from '../../web/core/run/history/recording';
import type { Firmware } from '../../web/core/run/kem/operation-run';
import { keygenCoins } from '../../web/core/run/kem/seed';
import { traceAlgorithm1 } from '../../web/core/schemes/threebears/model/algorithm1';
import { reduce, star } from '../../web/core/schemes/threebears/model/field';
import { REAL_SHAPE } from '../../web/core/schemes/threebears/model/shape';
import { finish } from '../../web/core/run/sliced';
import { elementFromSeed } from '../../web/core/schemes/threebears/seed';
import { macsOf } from '../../web/core/schemes/threebears/views/macs';
import { tripleMacOnChip } from '../../web/core/schemes/threebears/views/triple-mac/chip';
import type { TripleMacData } from '../../web/core/schemes/threebears/views/triple-mac/data';
import { image } from '../support/assets';
import { EDGE_CASES, macCases, macInputs, type MacCase } from '../support/mac-cases';

const ME = image('me-bbear');
const [r, a, b] = ['r', 'a', 'b'].map((name) => elementFromSeed('tripleMAC', name));
const RANDOM: MacCase = { what: 'random', r, a, b, resultModN: reduce(r + star(a, b)) };

function record(macCase: MacCase, firmware: Firmware = ME): RecordedRun {
  return finish(recordOperation(firmware, 'mac', macInputs(macCase)));
}

const run = record(RANDOM);
const viewAt = (cycle: number) => tripleMacOnChip(run, 0, cycle);
const columns = run.events.named('column').cycles;
const wordProducts = run.events.named('word-product').cycles;
const valuesOf = ({ accumulators }: TripleMacData) =>
  accumulators.map(({ bytes }) => bytes.map(({ value }) => value));

describe("the ME kernel's probes", () => {
  const check = (macCase: MacCase) => {
    const recorded = record(macCase);
    const events = recorded.events.named('column');
    const probed = events.cycles.map((_, n) => valuesAt(recorded, events.at(n)!));
    const modelled = traceAlgorithm1(REAL_SHAPE, macCase)
      .filter(({ line }) => line === 22)
      .map(({ i, z: [Z0, Z1, Z2] }) => ({ i: BigInt(i), Z0, Z1, Z2 }));
    expect(probed).toHaveLength(49);
    expect(probed, macCase.what).toEqual(modelled);
  };

  it("hold Algorithm 1's accumulators at every column, at the edges", () => {
    EDGE_CASES.forEach(check);
  });

  it('hold them on random operands and along carry chains', () => {
    check(RANDOM);
    fc.assert(fc.property(macCases, check), { seed: 14, numRuns: 6, endOnFailure: true });
  });
});

describe('the tripleMAC view on the chip', () => {
  it('agrees with the model at arbitrary cycles of a key generation', () => {
    const coins = keygenCoins(ME.host.scheme, 'tripleMAC');
    const keygen = finish(recordOperation(ME, 'keygen', { coins }));
    macsOf(keygen).forEach(({ startCycle, endCycle }, macIndex) => {
      const cycles = fc.noBias(fc.integer({ min: startCycle, max: endCycle }));
      for (const cycle of [startCycle, ...fc.sample(cycles, { seed: 15, numRuns: 20 }), endCycle]) {
        const view = structuredClone(tripleMacOnChip(keygen, macIndex, cycle));
        expect(view.agrees, `cycle ${cycle}`).toBe(true);
        expect(view.sentence).toMatch(/^.{20,199}\.$/);
      }
    });
  });

  it('agrees at every line of the last column and the reduction, and ends on r + a ⋆ b', () => {
    for (const cycle of run.events.named('line').cycles.filter((at) => at > columns[47])) {
      expect(viewAt(cycle)).toMatchObject({
        agrees: true,
        sentence: expect.stringMatching(/^.{20,199}\.$/),
      });
    }
    const end = viewAt(run.result.cycles);
    expect(end.verdict).toEqual({ result: RANDOM.resultModN, expected: RANDOM.resultModN });
    expect(new Set(end.r.states)).toEqual(new Set(['final']));
  });

  it('follows the bytes between registers and stack, so that none jumps at a probe', () => {
    const lines = run.events.named('line').cycles;
    for (const cycle of lines.filter((at) => columns[2] < at && at <= columns[3])) {
      // The last instruction before a line only stores a byte or ends a loop.
      const [before, after] = [viewAt(run.history.instructionBefore(cycle)), viewAt(cycle)];
      const lowNine = (view: TripleMacData) => valuesOf(view).map((bytes) => bytes.slice(0, 9));
      expect(lowNine(before)).toEqual(lowNine(after));
      after.accumulators.forEach(({ value }, z) => {
        expect(fromLittleEndian(Uint8Array.from(valuesOf(after)[z]))).toBe(
          BigInt.asUintN(80, value),
        );
      });
    }
  });

  it('has bytes 0-8 in r2-r10 during line 8, and bytes 1-9 during line 16', () => {
    const registers = [2, 3, 4, 5, 6, 7, 8, 9, 10];
    const places = (cycle: number, z: number) =>
      viewAt(cycle + 30).accumulators[z].bytes.map((byte) => byte.register ?? byte.place);
    expect(places(wordProducts[0], 0)).toEqual([...registers, 'idle']);
    expect(places(wordProducts[0], 1)).toEqual(Array(10).fill('stack'));
    expect(places(wordProducts[3], 1)).toEqual(['stack', ...registers]);
  });

  it('accounts for each accumulator in the sums of a column', () => {
    const { carries, added, folded, totals } = viewAt(columns[20]).sums!;
    const sum = (...lines: number[]) => lines.reduce((total, line) => total + added[line]!, 0n);
    const wordOf = (value: bigint, n: number) => BigInt.asUintN(32, value >> BigInt(32 * n));
    expect(totals).toEqual([
      carries[0] + sum(8, 12, 18, 10, 17) + wordOf(r, 20),
      carries[1] + sum(9, 16, 10, 17) + wordOf(r >> 1560n, 20),
      sum(10, 17),
    ]);
    expect(folded[20]).toEqual({ z2: totals[2], word: wordOf(r, 20) });
  });

  it('finds 16 byte products that make up the word product, and true carries, in all six loops', () => {
    const lines = new Set<number>();
    for (const cycle of wordProducts.slice(0, 294).filter((_, n) => n < 6 || n % 8 === 0)) {
      const { byteLevel, step } = viewAt(cycle);
      const { products, chains } = byteLevel!;
      lines.add(step.line);
      expect(products.map(({ row, column }) => `${row}${column}`).join(' ')).toBe(
        '03 01 02 00 13 11 12 10 23 21 22 20 33 31 32 30',
      );
      expect(
        products.reduce(
          (sum, p) => sum + (BigInt(p.product) << BigInt(8 * (p.row + p.column))),
          0n,
        ),
      ).toBe(BigInt.asUintN(32, step.term!.aFactor) * BigInt.asUintN(32, step.term!.bFactor));
      expect(chains).toHaveLength([8, 16].includes(step.line) ? 9 : 10);
      for (const { subtracts, sums } of chains) {
        const sign = subtracts ? -1 : 1;
        for (const { before, operand, carryIn, after, carryOut } of sums) {
          expect(before + sign * (operand + carryIn)).toBe(after + sign * 256 * carryOut);
        }
      }
    }
    expect(lines.size).toBe(6);
  });

  it('reports the disagreement when one ADC of the kernel has lost its carry', () => {
    const flash = ME.program.flash.slice();
    const loop = run.events.named('word-product').probes[0].pcBytes / 2;
    const [ADD, ADC] = [0x0c00, 0x1c00];
    flash[flash.findIndex((opcode, pc) => pc > loop && (opcode & 0xfc00) === ADC)] ^= ADC ^ ADD;
    const damaged = record(RANDOM, { ...ME, program: { ...ME.program, flash } });

    expect(tripleMacOnChip(damaged, 0, wordProducts[0]).agrees).toBe(true);
    const { agrees, accumulators } = tripleMacOnChip(damaged, 0, columns[20]);
    expect(agrees).toBe(false);
    expect(accumulators.map(({ value, expected }) => value === expected)).toEqual([
      false,
      true,
      true,
    ]);
    const end = tripleMacOnChip(damaged, 0, damaged.result.cycles);
    expect(end.verdict?.result).not.toBe(RANDOM.resultModN);
    expect(end.sentence).toContain('wrong');
  });
});
