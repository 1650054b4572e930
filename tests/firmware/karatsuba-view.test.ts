import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromLittleEndian } from '../../web/core/base/bytes';
import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import type { Firmware } from '../../web/core/run/kem/operation-run';
import { completeInputs } from '../../web/core/run/kem/seed';
import {
  childPlaces,
  levelOnePlaces,
} from '../../web/core/schemes/threebears/model/algorithm2-memory';
import { flattenTree } from '../../web/core/schemes/threebears/model/algorithm2-tree';
import { REAL_SHAPE } from '../../web/core/schemes/threebears/model/shape';
import { finish } from '../../web/core/run/sliced';
import { macsOf } from '../../web/core/schemes/threebears/views/macs';
import {
  chipRecord,
  karatsubaOnChip,
} from '../../web/core/schemes/threebears/views/karatsuba/chip';
import { image } from '../support/assets';
import { ADDS_ONE_TOO_MANY, damagedHs } from '../support/damaged-hs';
import { EDGE_CASES, macCases, macInputs, type MacCase } from '../support/mac-cases';

const hs = image('hs-bbear');

function seededMac(firmware: Firmware): RecordedRun {
  return finish(recordOperation(firmware, 'mac', completeInputs(hs.host, 'mac', 'tree')));
}

const run = seededMac(hs);
const end = run.result.cycles;
const viewAt = (cycle: number) => karatsubaOnChip(run, 0, cycle);

describe('each of the 39 nodes holds a true product, and the result is right,', () => {
  function check(macCase: MacCase): void {
    const recorded = finish(recordOperation(hs, 'mac', macInputs(macCase)));
    const nodes = flattenTree(chipRecord(macsOf(recorded)[0], recorded).products);
    expect(nodes.filter((node) => node.end <= end && node.z === node.a * node.b)).toHaveLength(39);
    expect(karatsubaOnChip(recorded, 0, end), macCase.what).toMatchObject({
      focus: { kind: 'result', residue: macCase.resultModN, isRight: true },
      disagreement: undefined,
    });
  }

  it('at the edges', () => EDGE_CASES.forEach(check));

  it('along carry chains', () => fc.assert(fc.property(macCases, check), { seed: 5, numRuns: 10 }));
});

describe('the Karatsuba view', () => {
  const marks = ['line', 'node', 'difference', 'recombine', 'product'].flatMap(
    (name) => run.events.named(name).cycles,
  );
  const cycles = [
    ...[0, end, ...marks.flatMap((cycle) => [cycle, cycle + 1])],
    ...fc.sample(fc.noBias(fc.integer({ min: 0, max: end })), { seed: 6, numRuns: 150 }),
  ].sort((x, y) => x - y);

  it('agrees with the model, and counts the word products passed, at any cycle', () => {
    for (const cycle of cycles) {
      const view = viewAt(run.history.seek(cycle));
      expect(view.disagreement).toBeUndefined();
      expect(view.sentence).toMatch(/^[^?]{20,200}\.$/);
      const passed = run.events.named('word-product').countUpTo(run.history.seek(cycle));
      expect(view.cost.wordProductsSoFar).toBe(passed);
      const path = view.tree.filter(({ progress }) => progress === 'active');
      expect(path.map(({ level }) => level)).toEqual([1, 2, 3].slice(0, path.length));
    }
  });

  it('draws each kept number where SRAM has it, at any cycle', () => {
    let checked = 0;
    for (const cycle of cycles) {
      const { rows, address = 0 } = viewAt(run.history.seek(cycle)).scratch;
      const data = run.history.dataAt(cycle);
      for (const { name, offset, bytes, value } of rows.flat()) {
        if (value === undefined) continue;
        const stored = fromLittleEndian(data.subarray(address + offset, address + offset + bytes));
        expect(stored, `${name} at cycle ${cycle}`).toBe(BigInt.asUintN(8 * bytes, value));
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(cycles.length);
  });

  it('gives the figures that the kernel states for itself', () => {
    const { cost, scratch, focus } = viewAt(run.events.named('node').cycles[0]);
    expect(cost.wordProducts).toEqual([98 * 98, 7203, 5478, 4188]);
    expect(scratch).toMatchObject({ bytes: 4 * (52 + 50 + 100), stackBytes: 873 });
    // A node is timed up to its last probe, which leaves out closing its frame and returning.
    const { total, products } = (focus.kind === 'node' && focus.cycles) || {
      total: 0,
      products: 0,
    };
    const epilogue = 186_983 - total;
    expect(epilogue).toBeGreaterThan(0);
    expect(epilogue).toBeLessThan(20);
    expect(products).toBe(54_852 + 2 * 60_707 - 3 * epilogue);
  });

  it("lays out the toy's memory by the rule that the chip follows", () => {
    const { products } = chipRecord(macsOf(run)[0], run);
    for (const { places } of products) expect(places).toEqual(levelOnePlaces(REAL_SHAPE));
    for (const { model, places, children } of flattenTree(products)) {
      if (children.length === 0) continue;
      expect(children.map((child) => child.places)).toEqual(childPlaces(REAL_SHAPE, model, places));
    }
  });

  it('follows each MAC of a whole operation', () => {
    const keygen = finish(recordOperation(hs, 'keygen', completeInputs(hs.host, 'keygen', 'tree')));
    expect(macsOf(keygen)).toHaveLength(4);
    macsOf(keygen).forEach(({ startCycle, endCycle }, i) => {
      expect(karatsubaOnChip(keygen, i, startCycle).cost.wordProductsSoFar).toBe(0);
      expect(structuredClone(karatsubaOnChip(keygen, i, endCycle))).toMatchObject({
        focus: { isRight: true },
        scratch: { stackBytes: 873 },
        disagreement: undefined,
      });
    });
  });
});

describe('on a damaged image, the view', () => {
  it('names the first wrong node once it ends, and the wrong result', () => {
    const damaged = seededMac(damagedHs(...ADDS_ONE_TOO_MANY));
    const firstSum = damaged.events.named('product').cycles[3];
    expect(karatsubaOnChip(damaged, 0, firstSum - 1).disagreement).toBeUndefined();
    const view = karatsubaOnChip(damaged, 0, firstSum);
    expect(view.disagreement).toBe('Level 2, node 1 of 9 gave a z that is not a·b.');
    expect(view.tree.filter((node) => node.isTrueProduct === false)).toHaveLength(1);
    expect(karatsubaOnChip(damaged, 0, damaged.result.cycles)).toMatchObject({
      focus: { isRight: false },
      sentence: expect.stringContaining('The result is wrong'),
    });
  });

  it('notices a wrong variable between the products', () => {
    const damaged = seededMac(damagedHs('hs_final_reduction', 'ret'));
    expect(karatsubaOnChip(damaged, 0, damaged.result.cycles).disagreement).toContain('line 20');
  });

  it('draws a run that breaks off', () => {
    const broken = seededMac(damagedHs('copy_words', '.word 0xffff'));
    const { cycles: last, stop } = broken.result;
    expect(stop).toBe('fault');
    expect(karatsubaOnChip(broken, 0, last - 1).tree.at(-1)?.start).toBeUndefined();
    expect(karatsubaOnChip(broken, 0, last).focus).toMatchObject({ isRight: false });
  });
});
