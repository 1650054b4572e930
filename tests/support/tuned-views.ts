/** What must hold of the tuned designs' views, for any image and operation that has one. */
import { expect } from 'vitest';
import { sum } from '../../web/core/base/numbers';
import type { RecordedRun } from '../../web/core/run/history/recording';
import type { DataOf } from '../../web/core/schemes/scene';
import { chipSession, type Session } from '../../web/core/schemes/session';
import type { RamRun, RamUse } from '../../web/core/schemes/threebears/views/stream/data';

export type TunedView = 'toom' | 'table' | 'stream';

export function dataAt<View extends TunedView>(
  session: Session,
  view: View,
  cycle: number,
): DataOf<View> {
  const { picture } = session.sceneAt(session.walk.snap(cycle), view);
  expect(picture.view).toBe(view);
  return picture.data as DataOf<View>;
}

export function bytesOf(runs: readonly RamRun[], ...uses: RamUse[]): number {
  return sum(
    runs.filter(({ use }) => uses.length === 0 || uses.includes(use)).map(({ bytes }) => bytes),
  );
}

/** Auto shows the view in each product, which agrees with the model and whose cycles add up. */
export function expectExplained(run: RecordedRun, view: TunedView): Session {
  const session = chipSession(run);
  const products = session.episodes[view] ?? [];
  expect(products.length).toBeGreaterThan(0);
  for (const { start, end } of products) {
    expect(session.sceneAt(start, 'auto').picture.view).toBe(view);
    for (const share of [0, 0.003, 0.4, 0.999, 1]) {
      const data = dataAt(session, view, start + share * (end - start));
      expect(data.disagreement).toBeUndefined();
      expect(data.sentence).toMatch(/^[A-Z].*\d.*\.$/);
      expect(data.sentence).not.toMatch(/undefined|NaN/);
      const cycles = 'cost' in data ? data.cost.cycles : data.cycles;
      expect(sum(Object.values(cycles))).toBe(end - start);
      if (!('ram' in data)) continue;
      const { stackBytes } = run.result;
      expect([bytesOf(data.ram.now), bytesOf(data.ram.deepest)]).toEqual([stackBytes, stackBytes]);
      expect(bytesOf(data.ram.deepest, 'free')).toBe(0);
      expect(bytesOf(data.ram.deepest, 'hash', 'packed', 'seed', 'chunk', 'carries')).toBe(346);
      expect(bytesOf(data.ram.deepest, 'saved')).toBeLessThan(50);
    }
  }
  return session;
}
