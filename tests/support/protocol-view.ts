import { expect } from 'vitest';
import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import type { OperationName } from '../../web/core/run/kem/operations';
import { completeInputs, type Flips } from '../../web/core/run/kem/seed';
import type { Span } from '../../web/core/run/phases';
import { finish } from '../../web/core/run/sliced';
import { canPaint } from '../../web/core/run/walk/painter';
import { ML_KEM_TELLERS } from '../../web/core/schemes/ml-kem/views/protocol/tellers';
import type { Entry, ProtocolData, ProtocolScene } from '../../web/core/schemes/protocol/data';
import { storyOf } from '../../web/core/schemes/protocol/painter';
import type { Step } from '../../web/core/schemes/protocol/story';
import { PAINTERS } from '../../web/core/schemes/scene';
import { BEARS_TELLERS } from '../../web/core/schemes/threebears/views/protocol/tellers';
import { image } from './assets';

export function record(id: string, op: OperationName, flips?: Partial<Flips>): RecordedRun {
  const inputsWith = (some?: Partial<Flips>) =>
    completeInputs(image(id).host, op, 'views', {}, { pk: [], ct: [], ...some });
  const run = finish(recordOperation(image(id), op, inputsWith(flips)));
  return { ...run, unflipped: flips && inputsWith() };
}

export function protocolOnChip(run: RecordedRun, cycle: number): ProtocolData {
  return PAINTERS.protocol!.paint(run, cycle) as ProtocolData;
}

export function stepsOf(run: RecordedRun): readonly Step[] {
  return storyOf(run, [...BEARS_TELLERS, ...ML_KEM_TELLERS]).steps;
}

export function sceneAt<Kind extends ProtocolScene['kind']>(
  run: RecordedRun,
  cycle: number,
  kind: Kind,
) {
  const { scene } = protocolOnChip(run, cycle);
  expect(scene.kind).toBe(kind);
  return scene as Extract<ProtocolScene, { kind: Kind }>;
}

/** The view when every bit has been read. */
export function marginsOf(run: RecordedRun) {
  return sceneAt(run, stepsOf(run).find(({ kind }) => kind === 'read')!.end, 'margins');
}

export function spansOf(run: RecordedRun, symbol: string): Span[] {
  return run.result.spans.filter(({ phase }) => phase.symbol === symbol);
}

/** The entries of the equations on show, by name. */
export function entriesAt(run: RecordedRun, cycle: number): Record<string, Entry> {
  const { scene } = protocolOnChip(run, cycle);
  const parts = scene.kind === 'board' ? scene.board.equations.flat() : [];
  const entries = parts.flatMap((part) => (typeof part === 'string' ? [] : part.rows.flat()));
  return Object.fromEntries(entries.map((entry) => [entry.name, entry]));
}

/** Every step agrees with the model and has a sentence, and the operation ends with the host's answer. */
export function expectSoundThroughout(run: RecordedRun): void {
  expect(canPaint(PAINTERS.protocol!, run)).toBe(true);
  const steps = stepsOf(run);
  const untold = run.result.spans.filter(
    ({ phase, startCycle }) =>
      phase.work !== 'other' &&
      !steps.some(({ start, end }) => start <= startCycle && startCycle < end),
  );
  expect(untold).toEqual([]);
  for (const [i, { start, end }] of steps.entries()) {
    expect(start).toBeGreaterThanOrEqual(steps[i - 1]?.end ?? 0);
    const cycles = [start - 1, start, Math.min(start + 900, end), (start + end) >> 1, end - 1, end];
    for (const cycle of cycles) {
      const data = protocolOnChip(run, cycle);
      const sponge =
        data.scene.kind === 'board'
          ? data.scene.aside
          : 'sponge' in data.scene && data.scene.sponge;
      if (sponge && sponge.kind === 'sponge') {
        expect(sponge.position).toBeGreaterThanOrEqual(0);
        expect(sponge.position).toBeLessThanOrEqual(sponge.rate);
      }
      expect(data.sentence).toMatch(/^.{20,200}\.$/);
      expect(data.sentence).not.toMatch(/undefined|NaN|\?|disagrees/);
      const checks = JSON.stringify(data, (_, value) => (ArrayBuffer.isView(value) ? 0 : value));
      expect(checks).not.toContain('"agrees":false');
    }
  }
  const { scene } = structuredClone(protocolOnChip(run, run.result.cycles));
  if (scene.kind !== 'board' || scene.aside.kind !== 'results') throw new Error('No results.');
  expect(scene.board.buffers.filter(({ holds }) => holds)).toEqual([]);
  expect(scene.aside.wiped.done).toBe(scene.aside.wiped.total);
  expect(scene.aside.outputs.length > 0).toBe(run.result.status === 0);
  for (const { bytes } of scene.aside.outputs) {
    expect(Object.values(run.result.hostOutputs)).toContainEqual(bytes);
  }
}
