import fc from 'fast-check';
import { expect, it } from 'vitest';
import { linearScale, logTicks, roundAxis, wholeTicks } from '../../web/ui/parts/scales';

it('puts what is outside a scale on its edge, in both directions', () => {
  const y = linearScale([0, 50], [200, 100]);
  expect([-Infinity, 10, 99].map(y)).toEqual([200, 180, 100]);
  expect([0, 150, 300].map(y.invert)).toEqual([50, 25, 0]);
});

it('widens an axis to round values, even around a single one', () => {
  expect(roundAxis(0, 93)).toEqual({ min: 0, max: 100, ticks: [0, 20, 40, 60, 80, 100] });
  expect(roundAxis(0, 0)).toMatchObject({ min: 0, max: 1 });
});

it.each([
  [0, 1400, 10, [0, 200, 400, 600, 800, 1000, 1200, 1400]],
  [7, 10, 12, [7, 8, 9, 10]],
  [0, 0, 5, [0]],
])('names whole numbers from %i to %i', (from, to, room, expected) => {
  expect(wholeTicks(from, to, room)).toEqual(expected);
});

it('never crowds whole ticks, or lets one stray', () => {
  const sizes = [fc.nat(1e9), fc.integer({ min: 1, max: 1e9 }), fc.nat(30)] as const;
  fc.assert(
    fc.property(...sizes, (from, width, room) => {
      const ticks = wholeTicks(from, from + width, room);
      expect(ticks.length).toBeLessThanOrEqual(Math.max(1, room) + 1);
      for (const tick of ticks)
        expect(Number.isInteger(tick) && from <= tick && tick <= from + width).toBe(true);
    }),
    { seed: 1 },
  );
});

it.each([
  [350, 9000, [500, 700, 1000, 2000, 3000, 5000, 7000]],
  [800, 200_000, [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000]],
  [3100, 4300, [3200, 3400, 3600, 3800, 4000, 4200]],
])('spreads ticks over a logarithmic axis from %i to %i', (from, to, expected) => {
  expect(logTicks(from, to, 9)).toEqual(expected);
});
