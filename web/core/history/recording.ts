import { readProbe, type ProbeValues } from '../avr/probes';
import { runOperation, type Firmware } from '../kem/operation-run';
import type { Buffers, OperationName } from '../kem/operations';
import type { OperationResult } from '../kem/results';
import type { Span } from '../measure/phases';
import type { Observer } from '../run/drive';
import type { NamedBuffer, Run } from '../run/run';
import type { Sliced } from '../run/sliced';
import { Checkpoints } from './checkpoints';
import { History } from './history';
import { ProbeLog, type ProbeEvent } from './probe-log';

export const STACK_SAMPLE_CYCLES = 1000;

/** Bounds the memory that probe events and the stack's curve take. */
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

/** Keeps checkpoints, the times of probes, and the depth of the stack. */
class Recorder implements Observer {
  private readonly checkpoints: Checkpoints;
  private readonly events: ProbeLog;
  private readonly stackCurve: number[] = [];

  constructor(private readonly run: Run) {
    this.checkpoints = run.observe(new Checkpoints(run.machine));
    this.events = new ProbeLog(run.machine);
  }

  beginStretch(): number {
    return (this.stackCurve.length + 1) * STACK_SAMPLE_CYCLES;
  }

  endStretch(): void {
    const { machine, cycles, callerSp } = this.run;
    if (cycles < this.beginStretch() && !machine.stop) return;
    this.stackCurve.push(callerSp - machine.stack.takeLowestOfLate());
  }

  get recording(): Omit<RecordedRun, 'firmware' | 'result' | 'macs'> {
    const { program, cycles, buffers, callerSp } = this.run;
    return {
      history: new History(program, this.checkpoints.kept, cycles),
      events: this.events,
      buffers: buffers.filter(({ bytes }) => bytes > 0),
      callerSp,
      stackCurve: this.stackCurve,
    };
  }
}

export function* recordOperation(
  firmware: Firmware,
  op: OperationName,
  inputs: Buffers,
): Sliced<RecordedRun> {
  const recorders: Recorder[] = [];
  const result = yield* runOperation(firmware, op, inputs, {
    maxCycles: MAX_RECORDED_CYCLES,
    attach: (run) => recorders.push(run.observe(new Recorder(run))),
  });
  const macs = result.spans.filter(({ phase }) => phase.symbol === 'bears_mac');
  return { ...recorders[0].recording, firmware, result, macs };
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
