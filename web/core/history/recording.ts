import { readProbe, type ProbeValues } from '../avr/probes';
import { OperationRun, type Firmware, type OperationResult } from '../kem/operation-run';
import { type Buffers, type OperationName } from '../kem/operations';
import { CallStack } from '../measure/call-stack';
import type { NamedBuffer } from '../measure/launch';
import type { Span } from '../measure/phases';
import { CHECKPOINT_CYCLES, History, type Checkpoint } from './history';
import { ProbeLog, type ProbeEvent } from './probe-log';

export type { NamedBuffer };

export const STACK_SAMPLE_CYCLES = 1000;

/** Bounds a history's memory, at about 35 MB of checkpoints. */
const MAX_RECORDED_CYCLES = 100_000_000;

/** One finished operation, with all that is needed to look at any moment of it. */
export interface RecordedRun {
  readonly firmware: Firmware;
  readonly result: OperationResult;
  readonly history: History;
  readonly events: ProbeLog;
  /** The caller's buffers. */
  readonly buffers: readonly NamedBuffer[];
  /** SP before the call. */
  readonly callerSp: number;
  /** The most stack in use during each stretch of `STACK_SAMPLE_CYCLES`. */
  readonly stackCurve: readonly number[];
  /** Every call of `bears_mac`, in order. */
  readonly macs: readonly Span[];
}

/** Runs an operation once, in slices, keeping checkpoints and the times of its probes. */
export class Recorder {
  readonly running: OperationRun;
  private readonly calls: CallStack;
  private readonly events: ProbeLog;
  private readonly checkpoints: Checkpoint[] = [];
  private readonly stackCurve: number[] = [];

  constructor(
    private readonly firmware: Firmware,
    op: OperationName,
    inputs: Buffers,
  ) {
    this.running = new OperationRun(firmware, op, inputs, MAX_RECORDED_CYCLES);
    this.calls = new CallStack(this.running.call.machine);
    this.events = new ProbeLog(this.running.call.machine);
  }

  /** Runs about `cycles` more, and gives the recording once it is complete. */
  advance(cycles: number): RecordedRun | undefined {
    const { call } = this.running;
    for (const until = call.cycles + cycles; call.cycles < until;) {
      if (call.cycles >= this.checkpoints.length * CHECKPOINT_CYCLES) {
        this.checkpoints.push({ machine: call.machine.snapshot(), frames: [...this.calls.frames] });
      }
      const result = this.running.advance(
        (this.stackCurve.length + 1) * STACK_SAMPLE_CYCLES - call.cycles,
      );
      this.stackCurve.push(call.callerSp - call.machine.stack.takeLowestOfLate());
      if (result) return this.recording(result);
    }
    return undefined;
  }

  finish(): RecordedRun {
    for (;;) {
      const recording = this.advance(MAX_RECORDED_CYCLES);
      if (recording) return recording;
    }
  }

  private recording(result: OperationResult): RecordedRun {
    const { firmware, events, stackCurve } = this;
    const { buffers, callerSp } = this.running.call;
    const names = this.running.operation.arguments;
    return {
      firmware,
      result,
      history: new History(firmware.program, this.checkpoints, result.cycles),
      events,
      buffers: buffers
        .map((buffer, i) => ({ name: names[i].name, ...buffer }))
        .filter(({ bytes }) => bytes > 0),
      callerSp,
      stackCurve,
      macs: result.spans.filter(({ phase }) => phase.symbol === 'bears_mac'),
    };
  }
}

/** Goes back to an event and reads its values from the chip. The history stays there. */
export function valuesAt(run: RecordedRun, event: ProbeEvent): ProbeValues {
  return readProbe(event.probe, run.history.dataAt(event.cycle));
}

/** The index of the MAC that is running at `cycle`, its end included. */
export function macIndexAt(run: RecordedRun, cycle: number): number | undefined {
  const index = run.macs.findLastIndex((mac) => mac.startCycle <= cycle && cycle <= mac.endCycle);
  return index < 0 ? undefined : index;
}
