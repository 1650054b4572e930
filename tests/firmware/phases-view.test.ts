import { expect, it } from 'vitest';
import { summariseWork } from '../../web/core/run/phases';
import { phasesOnChip } from '../../web/core/run/views/phases';
import { chipSession } from '../../web/core/schemes/session';
import { recordSeeded } from '../support/recordings';

const run = recordSeeded('tiny-bbear-eph', 'decaps');
const session = chipSession(run);

it("steps an image without the paper's kernels by phase and by its own grains", () => {
  expect(session.walk.grains).toEqual([
    'operation',
    'phase',
    'product',
    'row',
    'digits',
    'round',
    'keccak-step',
    'instruction',
  ]);
  expect(session.walk.lanes[0].between(0, session.walk.end)).not.toHaveLength(0);
});

it('names the call that has just begun', () => {
  const { picture, sentence } = session.sceneAt(session.walk.next(0, 'phase'), 'phases');
  expect(picture.view).toBe('phases');
  expect(sentence).toMatch(/call 1 of \d+, with 0 of its/);
});

it.each(['auto', 'limbs', 'karatsuba'] as const)('gives way to Protocol for %s', (view) => {
  expect(session.sceneAt(0, view).picture.view).toBe('protocol');
});

it('counts a kernel that wraps another once', () => {
  const { result } = recordSeeded('tiny-bbear', 'keccak');
  expect(summariseWork(result.spans, result.cycles).hashing).toEqual({
    calls: 1,
    cycles: result.cycles,
  });
});

it('counts each cycle in one row, though phases nest', () => {
  const { rows, otherCycles, endCycle } = phasesOnChip(run, 0);
  const labels = ['', ...rows.map(({ label }) => label)];
  const owners = new Uint8Array(endCycle);
  // An inner call starts later, and so is written over the one around it.
  for (const span of run.result.spans)
    owners.fill(labels.indexOf(span.phase.label), span.startCycle, span.endCycle);
  const counts = labels.map(() => 0);
  for (let cycle = 0; cycle < endCycle; cycle++) counts[owners[cycle]]++;
  expect(rows.some(({ cycles, ownCycles }) => ownCycles < cycles)).toBe(true);
  expect([otherCycles, ...rows.map(({ ownCycles }) => ownCycles)]).toEqual(counts);
});
