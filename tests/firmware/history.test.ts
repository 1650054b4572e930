import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { callOf } from '../../web/core/run/kem/calls';
import { operationOf } from '../../web/core/run/kem/operations';
import { Run } from '../../web/core/run/run';
import { image } from '../support/assets';
import { recordSeeded } from '../support/recordings';

describe('the history of a decapsulation', () => {
  const run = recordSeeded('hs-bbear-eph', 'decaps');
  const { history } = run;
  const cycles = fc.sample(fc.integer({ min: 0, max: history.endCycle }), { seed: 3, numRuns: 40 });
  const state = () => {
    const { data, pc, cycles } = history.machine.cpu;
    return {
      data: Buffer.from(data).toString('hex'),
      pc,
      cycles,
      frames: [...history.calls.frames],
    };
  };

  it('gives, in any order, the states that one straight run passes through', () => {
    const { program, host } = run.firmware;
    const call = callOf(operationOf(host.scheme, 'decaps'), run.result.inputs);
    const straight = new Run(program, call).machine;
    const expected = new Map<number, object>();
    for (const cycle of [0, ...cycles.toSorted((a, b) => a - b), history.endCycle]) {
      straight.run(cycle);
      const { data, pc, cycles } = straight.cpu;
      expected.set(cycle, { data: Buffer.from(data).toString('hex'), pc, cycles });
    }
    for (const cycle of [history.endCycle, 0, ...cycles]) {
      history.seek(cycle);
      expect(state()).toMatchObject(expected.get(cycle)!);
    }
  });

  it('restores the exact state on stepping forward and back, across checkpoints too', () => {
    for (const cycle of [0, 49_990, 100_000, ...cycles.slice(0, 5)]) {
      const visited = [];
      for (let at = history.seek(cycle); visited.length < 12; at = history.seek(at + 1))
        visited.push(state());
      for (const earlier of visited.reverse()) {
        history.seek(history.instructionBefore(history.machine.cpu.cycles));
        expect(state()).toEqual(earlier);
      }
    }
  });

  it('has a stack curve that reaches the measured peak and no higher', () => {
    expect(Math.max(...run.stackCurve)).toBe(image('hs-bbear-eph').recorded.decaps.stackBytes);
  });

  it('stays within the run when asked to go past either end', () => {
    expect([history.seek(-5), history.instructionBefore(0), history.seek(1e12)]).toEqual([
      0,
      0,
      run.result.cycles,
    ]);
  });
});
