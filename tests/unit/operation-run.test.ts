import { describe, expect, it } from 'vitest';
import { describeFailure, OperationRun } from '../../web/core/kem/operation-run';
import { operationOf } from '../../web/core/kem/operations';
import { completeInputs } from '../../web/core/kem/seed';
import { loadProgram } from '../../web/core/avr/program';
import { N, toAligned } from '../../web/core/model/field';
import { image, runOnChip } from '../support/assets';
import { patchedElf } from '../support/patch';

const firmware = image('hs-bbear');
const { host } = firmware;
const inputs = completeInputs(host, 'mac', 'run');

it('gives the same result in slices as in one go', () => {
  const running = new OperationRun(firmware, 'mac', inputs);
  let result;
  while (!(result = running.advance(9973))) expect(running.progress.cycles).toBeGreaterThan(0);
  const whole = runOnChip(firmware, 'mac', inputs);
  expect({ ...result, hostMilliseconds: 0 }).toEqual({ ...whole, hostMilliseconds: 0 });
  expect(whole).toMatchObject({ matchesHost: true, bufferBytes: 3 * 392 });
});

it('stops at the cycle limit', () => {
  const result = new OperationRun(firmware, 'mac', inputs, 1000).advance(1e6)!;
  expect(result).toMatchObject({ stop: 'cycle-limit', matchesHost: false });
  expect(describeFailure(result)).toContain('cycle limit');
});

describe('the comparison with the host', () => {
  it("takes any aligned value below 2N with the MAC's residue", () => {
    const { agree } = operationOf(host.scheme, 'mac');
    const verdicts = [5n, N + 5n, 2n * N + 5n, 6n].map((r) => agree(toAligned(r), toAligned(5n)));
    expect(verdicts).toEqual([true, true, false, false]);
  });

  // With b = 0, leaving r alone is the right answer.
  it.each([
    ['ret', true],
    ['movw r30, r22; ld r0, Z; com r0; st Z, r0; ret', false],
  ])('notices whether `%s` leaves its inputs alone', (source, matchesHost) => {
    const program = loadProgram(patchedElf(firmware, 'bears_mac', source), 'patched');
    const result = runOnChip({ program, host }, 'mac', { ...inputs, b: toAligned(0n) });
    expect(result).toMatchObject({ stop: 'returned', matchesHost });
  });
});
