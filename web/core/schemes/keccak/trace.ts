/** Runs one permutation, and notes the state as each round starts. */
import { toHex } from '../../base/bytes';
import { InputError, printable } from '../../base/errors';
import { readProbe } from '../../program/probes';
import { runOperation, type Firmware } from '../../run/kem/operation-run';
import type { Buffers } from '../../run/kem/operations';
import type { OperationResult } from '../../run/kem/results';
import type { Run } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { bytesOf, ROUNDS } from './model';
import { interleaves, ROUND_PROBE, stateAtRound } from './readings';

interface RoundStep {
  readonly probe: 'round';
  readonly cycle: number;
  readonly values: Readonly<Record<'round' | 'stage' | 'state', string>>;
}

export function* traceKeccak(
  firmware: Firmware,
  inputs: Buffers,
  maxCycles: number,
): Sliced<{ steps: readonly RoundStep[]; result: OperationResult }> {
  const { program } = firmware;
  const refusal = (reason: string): InputError =>
    new InputError(
      `${printable(program.name)} ${reason}, so its rounds cannot be traced. "threebears run --op keccak" measures it.`,
    );
  const steps: RoundStep[] = [];
  const attach = ({ machine, callerSp }: Run): void => {
    const probes = program.probes.filter(({ name }) => name === ROUND_PROBE);
    if (probes.length === 0) throw refusal(`has no "${ROUND_PROBE}" probe`);
    for (const probe of probes) {
      machine.watch(probe.pcBytes, () => {
        const { data, cycles } = machine.cpu;
        const state = stateAtRound(program, probe, data, callerSp);
        if (!state || !probe.fields.has('round')) {
          throw refusal(`has a "${ROUND_PROBE}" probe that does not give the round and its lanes`);
        }
        if (steps.length === ROUNDS) throw refusal(`starts more than ${ROUNDS} rounds`);
        const round = `${readProbe(probe, data).round}`;
        const stage = interleaves(probe) ? 'theta' : 'start';
        const values = { round, stage, state: toHex(bytesOf(state)) };
        steps.push({ probe: 'round', cycle: cycles, values });
      });
    }
  };
  return { result: yield* runOperation(firmware, 'keccak', inputs, { maxCycles, attach }), steps };
}
