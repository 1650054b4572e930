import { expect } from 'vitest';
import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import type { OperationName } from '../../web/core/run/kem/operations';
import { completeInputs } from '../../web/core/run/kem/seed';
import type { Span } from '../../web/core/run/phases';
import { finish } from '../../web/core/run/sliced';
import { protocolOnChip } from '../../web/core/schemes/threebears/views/protocol';
import type { Entry } from '../../web/core/schemes/threebears/views/protocol/data';
import { storyOf } from '../../web/core/schemes/threebears/views/protocol/story';
import { image } from './assets';

export function record(id: string, op: OperationName): RecordedRun {
  return finish(recordOperation(image(id), op, completeInputs(image(id).host, op, 'views')));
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
  const { steps } = storyOf(run);
  const starts = steps.map(({ start }) => start);
  const phases = run.result.spans.filter(({ depth }) => depth === 0);
  expect(starts).toEqual(expect.arrayContaining(phases.map(({ startCycle }) => startCycle)));
  for (const { start, end } of steps) {
    for (const cycle of [start - 1, start, start + 900, (start + end) >> 1, end - 1, end]) {
      const data = protocolOnChip(run, cycle);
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
  for (const { bytes } of scene.aside.outputs) {
    expect(Object.values(run.result.hostOutputs)).toContainEqual(bytes);
  }
}
