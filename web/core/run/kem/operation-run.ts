/** One operation on the chip, measured and checked against the host build. */
import { readProbe, type ProbeValues } from '../../program/probes';
import type { Program } from '../../program/program';
import type { ImageEntry } from '../manifest';
import { reachableCodeBytes } from '../../program/code-size';
import { PhaseRecorder } from '../phases';
import { DEFAULT_MAX_CYCLES, Run } from '../run';
import type { Sliced } from '../sliced';
import { callbackCyclesIn } from './callbacks';
import { agreesWithHost, answerOf, callOf, operationIn } from './calls';
import type { HostBuild } from './host';
import {
  inputsOf,
  OPERATION_LABELS,
  outputsOf,
  type Buffers,
  type OperationName,
} from './operations';
import type { OperationProgress, OperationResult } from './results';

/** A program, and the host build that it is checked against. */
export interface Firmware {
  readonly program: Program;
  readonly host: HostBuild;
  /** The prebuilt image that it is, or is a copy of. */
  readonly image?: ImageEntry;
}

export interface OperationOptions {
  readonly maxCycles?: number;
  /** Called at cycle 0, to add observers and listeners. */
  readonly attach?: (run: Run) => void;
}

/** The latest values at each probe of these names. It fills in as the run goes on. */
function keepProbes(
  { program, machine }: Run,
  names: readonly string[],
): OperationResult['probed'] {
  const probed: Record<string, ProbeValues> = {};
  for (const probe of program.probes.filter(({ name }) => names.includes(name))) {
    machine.watch(probe.pcBytes, () => (probed[probe.name] = readProbe(probe, machine.cpu.data)));
  }
  return probed;
}

export function* runOperation(
  { program, host }: Firmware,
  op: OperationName,
  inputs: Buffers,
  { maxCycles = DEFAULT_MAX_CYCLES, attach }: OperationOptions = {},
): Sliced<OperationResult, OperationProgress> {
  const operation = operationIn(program, host.scheme, op);
  const run = new Run(program, callOf(operation, inputs));
  const phases = new PhaseRecorder(run.machine, host.scheme.phases);
  const probed = keepProbes(run, host.scheme.keptProbes ?? []);
  attach?.(run);
  yield* run.showing(maxCycles, () => ({
    doing: OPERATION_LABELS[op],
    cycles: run.cycles,
    stackBytes: run.stackBytes,
    // Only the last stride of a slice is shown, so the others need not list them.
    get spans() {
      return phases.spans;
    },
  }));

  const answer = answerOf(run, operation);
  const expected = host.call(op, inputs);
  const { spans } = phases;
  return {
    ...run.ending,
    op,
    stackBytes: run.stackBytes,
    heapBytes: run.machine.heap.peakBytes,
    warnings: run.warnings,
    spans,
    callbackCycles: callbackCyclesIn(spans),
    status: answer.status,
    ramBytes: run.machine.ramBytes,
    bufferBytes: run.bufferBytes,
    codeBytes: reachableCodeBytes(program, operation.symbol),
    inputs: inputsOf(operation, inputs),
    outputs: outputsOf(operation, answer.contents),
    hostOutputs: expected.outputs,
    hostMilliseconds: host.milliseconds(op, inputs),
    matchesHost:
      run.ending.stop === 'returned' && agreesWithHost(operation, inputs, answer, expected),
    probed,
  };
}
