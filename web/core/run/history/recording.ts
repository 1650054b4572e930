import { fromLittleEndian } from '../../base/bytes';
import { readProbe, type ProbeValues } from '../../program/probes';
import { runOperation, type Firmware } from '../kem/operation-run';
import type { Buffers, OperationName } from '../kem/operations';
import type { OperationResult, Spent } from '../kem/results';
import { PhaseRecorder, type Phase, type Span } from '../phases';
import type { Observer } from '../drive';
import type { Ending } from '../ending';
import type { RunSource } from '../resolve';
import { Run, type NamedBuffer } from '../run';
import type { Sliced } from '../sliced';
import { Checkpoints, plainCheckpoints } from './checkpoints';
import { History } from './history';
import { ProbeLog, type ProbeEvent } from './probe-log';

export const STACK_SAMPLE_CYCLES = 1000;

/** Bounds the memory that probe events and the stack's curve take. */
export const MAX_RECORDED_CYCLES = 100_000_000;

/** Lets a reader skip the start-up code of a run from reset. */
const MAIN: Phase = { symbol: 'main', label: 'main', work: 'other' };

/** A run that has ended or reached a limit, with all that is needed to look at any moment of it. */
export interface Recording {
  readonly result: Spent & Ending & Partial<Pick<OperationResult, 'op' | 'status'>>;
  readonly history: History;
  readonly events: ProbeLog;
  /** The caller's buffers. */
  readonly buffers: readonly NamedBuffer[];
  /** SP before the call. */
  readonly callerSp: number;
  /** The most stack in use during each stretch of `STACK_SAMPLE_CYCLES`. */
  readonly stackCurve: readonly number[];
}

/** The recording of an operation, whose inputs and right answer are known. */
export interface RecordedRun extends Recording {
  readonly firmware: Firmware;
  readonly result: OperationResult;
  /** If bits were flipped on the wire: what its inputs would have been without that. */
  readonly unflipped?: Buffers;
}

/** Views explain an operation from its start to its return. */
export function isWholeOperation(recording: Recording): recording is RecordedRun {
  return 'firmware' in recording && recording.result.stop === 'returned';
}

/** The least that a debugger needs: the run's checkpoints, and nothing that grows with its length. */
export function recordingOf(run: Run, checkpoints: Checkpoints<unknown>): Recording {
  const { program, cycles, buffers, callerSp, ending, stackBytes } = run;
  return {
    result: { ...ending, stackBytes, spans: [] },
    history: new History(program, [...checkpoints.kept], cycles),
    events: new ProbeLog(),
    buffers: buffers.filter(({ bytes }) => bytes > 0),
    callerSp,
    stackCurve: [],
  };
}

/** Also keeps the times of probes, and the depth of the stack. */
class Recorder implements Observer {
  private readonly checkpoints: Checkpoints;
  private readonly events = new ProbeLog();
  private readonly stackCurve: number[] = [];

  constructor(private readonly run: Run) {
    this.checkpoints = run.observe(plainCheckpoints(run.machine));
    this.events.listenTo(run.machine);
  }

  beginStretch(): number {
    return (this.stackCurve.length + 1) * STACK_SAMPLE_CYCLES;
  }

  endStretch(): void {
    const { machine, cycles } = this.run;
    if (cycles < this.beginStretch() && !machine.stop) return;
    this.stackCurve.push(machine.stack.takeDeepestOfLate());
  }

  recording(spans: readonly Span[]): Recording {
    const { events, stackCurve } = this;
    const plain = recordingOf(this.run, this.checkpoints);
    return { ...plain, result: { ...plain.result, spans }, events, stackCurve };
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
  return { ...recorders[0].recording(result.spans), firmware, result };
}

export function* record(source: RunSource): Sliced<Recording> {
  const { program, host, call, expected } = source;
  if (expected) {
    const { operation, inputs, unflipped } = expected;
    const recorded: RecordedRun = {
      ...(yield* recordOperation(source, operation.name, inputs)),
      unflipped,
    };
    return recorded;
  }
  const run = new Run(program, call);
  const recorder = run.observe(new Recorder(run));
  const phases = new PhaseRecorder(run.machine, [...(call ? [] : [MAIN]), ...host.scheme.phases]);
  yield* run.until(MAX_RECORDED_CYCLES);
  return recorder.recording(phases.spans);
}

/** Goes back to an event and reads its values from the chip. The history stays there. */
export function valuesAt(run: RecordedRun, event: ProbeEvent): ProbeValues {
  return readProbe(event.probe, run.history.dataAt(event.cycle));
}

/** A copy of part of SRAM as it is at a cycle. */
export function sramAt(
  run: RecordedRun,
  cycle: number,
  address: number,
  length: number,
): Uint8Array {
  return run.history.dataAt(cycle).slice(address, address + length);
}

/** The same bytes as a number, the lowest first. */
export function numberAt(run: RecordedRun, cycle: number, address: number, length: number): bigint {
  return fromLittleEndian(sramAt(run, cycle, address, length));
}
