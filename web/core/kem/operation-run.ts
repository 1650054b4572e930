import type { Fault } from '../avr/faults';
import { readProbe, type ProbeValues } from '../avr/probes';
import type { Program } from '../avr/program';
import type { ImageEntry } from '../catalogue';
import { reachableCodeBytes } from '../measure/code-size';
import type { FunctionCall } from '../measure/function-call';
import { PhaseRecorder, type Span } from '../measure/phases';
import { agreesWithHost, callOperation, operationIn } from './calls';
import type { HostBuild } from './host';
import {
  inputsOf,
  outputsOf,
  type Buffers,
  type Operation,
  type OperationName,
} from './operations';

/** Over ten times the longest operation of any image here. */
export const DEFAULT_MAX_CYCLES = 250_000_000;

/** An image, and the host build that it is checked against. */
export interface Firmware {
  readonly program: Program;
  readonly host: HostBuild;
  /** The prebuilt image that it is, or is a copy of. */
  readonly image?: ImageEntry;
}

export interface OperationProgress {
  readonly cycles: number;
  readonly stackBytes: number;
  readonly spans: readonly Span[];
}

export interface OperationResult extends OperationProgress {
  readonly op: OperationName;
  readonly stop: 'returned' | 'halted' | 'cycle-limit' | 'fault';
  readonly fault: Fault | undefined;
  /** What a KEM function returned: 0, or −1 if it refused an input. Otherwise 0. */
  readonly status: number;
  /** Stack plus static data. */
  readonly ramBytes: number;
  /** The caller's buffers, which `ramBytes` leaves out. */
  readonly bufferBytes: number;
  readonly codeBytes: number | undefined;
  readonly inputs: Buffers;
  readonly outputs: Buffers;
  readonly hostOutputs: Buffers;
  readonly hostMilliseconds: number;
  /** It returned the host's status and outputs, and left its inputs alone. */
  readonly matchesHost: boolean;
  /** The values at the scheme's kept probes, by probe name. */
  readonly probed: Readonly<Partial<Record<string, ProbeValues>>>;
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

/** Why an operation gave no answer, as a sentence. Undefined if it returned. */
export function describeFailure(result: OperationResult): string | undefined {
  switch (result.stop) {
    case 'returned':
      return undefined;
    case 'fault':
      return result.fault?.message;
    case 'halted':
      return 'The chip halted before the function returned.';
    case 'cycle-limit':
      return 'The function had not returned at the cycle limit.';
  }
}

export { succeeded } from './exchange';
