import { describe, expect, it } from 'vitest';
import { countUp } from '../../web/core/base/numbers';
import { recordOperation } from '../../web/core/run/history/recording';
import { completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import type { Grain } from '../../web/core/run/walk/walk';
import type { Session } from '../../web/core/schemes/session';
import { bearsParameters } from '../../web/core/schemes/threebears/descriptor';
import { signedDigits } from '../../web/core/schemes/threebears/model/digits';
import { N, toAligned } from '../../web/core/schemes/threebears/model/field';
import { BearsModel, Purpose } from '../../web/core/schemes/threebears/model/threebears';
import { RAM_USES } from '../../web/core/schemes/threebears/views/stream/data';
import { image } from '../support/assets';
import { recordSeeded } from '../support/recordings';
import { bytesOf, dataAt, expectExplained, type TunedView } from '../support/tuned-views';

/** The digits of the private key's first noise element, which decapsulation multiplies by first. */
function firstNoiseOf(id: string): Int16Array {
  const { host } = image(id);
  const { sk } = completeInputs(host, 'decaps', DEFAULT_SEED);
  return signedDigits(new BearsModel(bearsParameters(host.scheme)).noise(Purpose.Keygen, sk, 0));
}

/** Where a grain stops in the first product, after its start. */
function stopsOf({ walk, episodes }: Session, view: TunedView, grain: Grain): number[] {
  const [{ start, end }] = episodes[view] ?? [];
  const stops = [];
  for (let at = start; at < end;) stops.push((at = walk.next(at, grain)));
  return stops;
}

describe('Toom-Cook', () => {
  const session = expectExplained(recordSeeded('tuned-mac-bbear', 'mac'), 'toom');

  it('measures what is saved and what is paid', () => {
    expect(dataAt(session, 'toom', 0).cost).toMatchObject({
      byteProducts: [390 ** 2, 9 * 80 ** 2, 27 * 40 ** 2, 81 * 20 ** 2],
      multiplications: 243 * 10 ** 2,
      leaves: 81,
      cycles: { leaves: 81 * 2100 },
      stackBytes: image('tuned-mac-bbear').recorded.mac.stackBytes,
    });
  });

  it('stops after each step, and shows a value only once the chip has made it', () => {
    const stops = stopsOf(session, 'toom', 'toom-step');
    expect(stops).toHaveLength(1 + 5 + 9 + 5 + 2);
    for (const stop of stops) {
      const [before, after] = [stop - 20, stop].map((cycle) => dataAt(session, 'toom', cycle));
      expect(before.lines.at(-1)?.value, after.title).toBeUndefined();
      expect(after.lines.every(({ holds }) => holds)).toBe(true);
    }
    expect(dataAt(session, 'toom', stops[13]).title).toBe('At +4: 80 × 80 bytes');
    expect(dataAt(session, 'toom', stops[16]).lines.map(({ formula }) => formula)).toContain(
      '16a₀ − 8a₁ + 4a₂ − 2a₃ + a₄',
    );
  });

  it.each([
    ['zero', 0n],
    ['the largest operand', 2n * N - 1n],
  ])('follows %s, whose pieces are at their limits', (_, value) => {
    const [r, a, b] = [value, value, value].map(toAligned);
    expectExplained(finish(recordOperation(image('tuned-mac-bbear'), 'mac', { r, a, b })), 'toom');
  });

  it('draws the uneven tree of the MAC that shares its leaves with X25519', () => {
    const shared = expectExplained(recordSeeded('hybrid-shared', 'mac'), 'toom');
    const { levels, cost } = dataAt(shared, 'toom', 0);
    expect(levels.map(({ sizes }) => sizes)).toEqual([[80], [32, 48], [16, 32], [16]]);
    expect([cost.leaves, cost.multiplications]).toEqual([9 * 17, 9 * 17 * 3 * 8 ** 2]);
  });
});

describe('Table', () => {
  const id = 'fast-bbear-eph';
  const session = expectExplained(recordSeeded(id, 'decaps'), 'table');

  it("picks each entry by the key's own digits", () => {
    const noise = firstNoiseOf(id);
    const terms = new Set<number>();
    for (const stop of stopsOf(session, 'table', 'row').slice(800, 1000)) {
      const { digits, entries, pick, madeBytes, cost } = dataAt(session, 'table', stop);
      if (!pick) continue;
      terms.add(pick.term);
      expect(digits.join()).toBe(noise.join());
      expect(entries[pick.entry].multiples).toEqual([noise[pick.term], noise[pick.term + 156]]);
      // A row reads only what the sliding table still keeps.
      expect(pick.column).toBeGreaterThanOrEqual(madeBytes - cost.keptBytes);
      expect(pick.column + 25).toBeLessThanOrEqual(madeBytes);
    }
    expect([...terms].sort((x, y) => x - y)).toEqual(countUp(156));
  });

  it('measures the table', () => {
    expect(dataAt(session, 'table', 0).cost).toMatchObject({ tableBytes: 24 * 98 + 400 });
  });
});

describe('Stream', () => {
  const id = 'tiny-bbear-eph';
  const run = recordSeeded(id, 'decaps');
  const session = expectExplained(run, 'stream');

  it("meets the capsule's bytes with the key's digits, each digit once in a row", () => {
    const { ct } = completeInputs(image(id).host, 'decaps', DEFAULT_SEED);
    const rows = stopsOf(session, 'stream', 'row')
      .slice(0, -1)
      .map((stop) => dataAt(session, 'stream', stop));
    const chunks = countUp(39).map((i) =>
      Buffer.from(ct.slice(10 * i, 10 * i + 10))
        .reverse()
        .toString('hex'),
    );
    expect(rows.map(({ chunk }) => chunk)).toEqual(chunks.map((hex) => BigInt(`0x${hex}`)));
    expect(rows[0].digits).toEqual(firstNoiseOf(id));

    const met = stopsOf(session, 'stream', 'digits')
      .slice(0, 14)
      .flatMap((stop) => {
        const { from = 0, to = 0 } = dataAt(session, 'stream', stop).meeting ?? {};
        return countUp(to - from, from);
      });
    expect(met).toEqual(countUp(312));
  });

  it('accounts for every byte, with the sizes that the C declares', () => {
    const { deepest, deepestCycle } = dataAt(session, 'stream', 0).ram;
    expect(bytesOf(deepest)).toBe(image(id).recorded.decaps.stackBytes);
    expect(Object.fromEntries(RAM_USES.map((use) => [use, bytesOf(deepest, use)]))).toMatchObject({
      sum: 392 + 3,
      hash: 200 + 1,
      packed: 312 / 3,
      seed: 24,
      chunk: 10,
      carries: 3 + 4,
    });
    expect(dataAt(session, 'stream', deepestCycle).ram.now).toEqual(deepest);
  });

  it('counts as in use just what lies above the stack pointer, in a product or not', () => {
    for (const cycle of [
      ...countUp(40),
      ...countUp(23).map((i) => i * 97_001),
      run.result.cycles,
    ]) {
      const { now } = dataAt(session, 'stream', cycle).ram;
      run.history.seek(cycle);
      expect(bytesOf(now) - bytesOf(now, 'free')).toBe(
        run.callerSp - run.history.machine.stack.pointer,
      );
    }
  });
});
