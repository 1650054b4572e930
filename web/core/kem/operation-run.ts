import { readProbe, type ProbeValues } from '../avr/probes';
import type { Program } from '../avr/program';
import type { ImageEntry } from '../manifest';
import { reachableCodeBytes } from '../measure/code-size';
import type { FunctionCall } from '../measure/function-call';
import { PhaseRecorder } from '../measure/phases';
import { agreesWithHost, callOperation, operationIn } from './calls';
import type { HostBuild } from './host';
import {
  inputsOf,
  outputsOf,
  type Buffers,
  type Operation,
  type OperationName,
} from './operations';
import type { OperationProgress, OperationResult } from './results';

export { describeFailure, type OperationProgress, type OperationResult } from './results';

/** Over ten times the longest operation of any image here. */
export const DEFAULT_MAX_CYCLES = 250_000_000;

/** An image, and the host build that it is checked against. */
export interface Firmware {
  readonly program: Program;
  readonly host: HostBuild;
  /** The prebuilt image that it is, or is a copy of. */
  readonly image?: ImageEntry;
}

/** One measured operation on the chip. The caller advances it in slices, so it can be paused. */
export class OperationRun {
  readonly call: FunctionCall;
  readonly operation: Operation;
  private readonly phases: PhaseRecorder;
  private readonly probed: Record<string, ProbeValues> = {};

  constructor(
    private readonly firmware: Firmware,
    op: OperationName,
    private readonly inputs: Buffers,
    private readonly maxCycles = DEFAULT_MAX_CYCLES,
  ) {
    const { program, host } = firmware;
    this.operation = operationIn(program, host.scheme, op);
    this.call = callOperation(program, this.operation, inputs);
    const { machine } = this.call;
    this.phases = new PhaseRecorder(machine, host.scheme.phases);
    for (const probe of program.probes.filter(({ name }) =>
      host.scheme.keptProbes?.includes(name),
    )) {
      machine.watch(probe.pcBytes, () => {
        this.probed[probe.name] = readProbe(probe, machine.cpu.data);
      });
    }
  }

  get progress(): OperationProgress {
    return { cycles: this.call.cycles, stackBytes: this.call.stackBytes, spans: this.phases.spans };
  }

  /** Runs about `cycles` more, and gives the result once there is one. */
  advance(cycles: number): OperationResult | undefined {
    const stop = this.call.machine.run(Math.min(this.call.cycles + cycles, this.maxCycles));
    return stop || this.call.cycles >= this.maxCycles ? this.result() : undefined;
  }

  finish(): OperationResult {
    this.call.machine.run(this.maxCycles);
    return this.result();
  }

  private result(): OperationResult {
    const { call, operation, inputs } = this;
    const { program, host } = this.firmware;
    const { stop } = call.machine;
    const contents = operation.arguments.map((_, i) => call.read(i));
    const expected = host.call(operation.name, inputs);
    const returned = stop?.reason === 'returned';
    const status = returned && operation.returnsStatus ? call.returnValue : 0;
    return {
      ...this.progress,
      op: operation.name,
      stop: stop?.reason ?? 'cycle-limit',
      fault: stop?.reason === 'fault' ? stop.fault : undefined,
      status,
      ramBytes: call.stackBytes + program.staticRamBytes,
      bufferBytes: call.buffers.reduce((sum, buffer) => sum + buffer.bytes, 0),
      codeBytes: reachableCodeBytes(program, operation.symbol),
      inputs: inputsOf(operation, inputs),
      outputs: outputsOf(operation, contents),
      hostOutputs: expected.outputs,
      hostMilliseconds: host.milliseconds(operation.name, inputs),
      matchesHost: returned && agreesWithHost(operation, inputs, { status, contents }, expected),
      probed: this.probed,
    };
  }
}
