/** Algorithm 1's steps as the ME kernel's probes report them. me.s defines the probes. */
import { pieceAddress } from '../../../../program/probes';
import type { ProbeEvent } from '../../../../run/history/probe-log';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Algorithm1Step } from '../../model/algorithm1';
import { REAL_SHAPE } from '../../model/shape';
import { macsOf } from '../macs';
import { StepReader } from '../../trace/steps';
import { modelOf, type Trace } from './trace';

export const ACCUMULATOR_NAMES = ['Z0', 'Z1', 'Z2'] as const;

export interface ChipTrace extends Trace {
  readonly macIndex: number;
  /** The probe event at the start of each step. */
  readonly events: readonly ProbeEvent[];
  readonly rAddress: number;
  /** Where Z0, Z1 and Z2 start in the stack frame. */
  readonly homes: readonly number[];
}

const { halfWords, bytesPerWord } = REAL_SHAPE;

export function readWords(data: Uint8Array, address: number): bigint[] {
  const view = new DataView(data.buffer, data.byteOffset + address);
  return Array.from({ length: 2 * halfWords }, (_, n) =>
    BigInt(view.getUint32(bytesPerWord * n, true)),
  );
}

function readStep(run: RecordedRun, event: ProbeEvent, rAddress: number): Algorithm1Step {
  // Line 1 has no variables yet.
  const {
    line,
    i = 0n,
    Z0 = 0n,
    Z1 = 0n,
    Z2 = 0n,
    ...loop
  } = new StepReader().replay(run, event).values;
  const r = readWords(run.history.dataAt(event.cycle), rAddress);
  const step = { line: Number(line), i: Number(i), z: [Z0, Z1, Z2] as const, r };
  if (event.probe.name === 'line') return step;
  const [j, k] = [Number(loop.j), Number(loop.k)];
  return { ...step, term: { j, k, aFactor: loop.aWord, bFactor: loop.bWord } };
}

function buildTrace(run: RecordedRun, macIndex: number): ChipTrace {
  const { startCycle, endCycle } = macsOf(run)[macIndex];
  const entry = run.events.named('mac').lastUpTo(startCycle);
  const events = ['line', 'word-product']
    .flatMap((name) => run.events.named(name).between(startCycle, endCycle))
    .sort((x, y) => x.cycle - y.cycle);
  const firstColumn = events.at(1);
  if (!entry || !firstColumn?.probe.fields.has('Z0')) {
    throw new Error(`${run.firmware.program.name} did not run the ME kernel's probes.`);
  }
  const { values, addresses } = new StepReader().replay(run, entry);
  const frame = run.history.dataAt(firstColumn.cycle);
  const rAddress = addresses?.r ?? 0;
  // A damaged kernel may take fewer steps than the model.
  const eventAt = (index: number): ProbeEvent => events[Math.min(index, events.length - 1)];
  return {
    source: 'chip',
    misprint: false,
    ...modelOf(REAL_SHAPE, { r: values.r, a: values.a, b: values.b }),
    stepAt: (index) => readStep(run, eventAt(index), rAddress),
    positionOf: (index) => eventAt(index).cycle,
    macIndex,
    events,
    rAddress,
    homes: ACCUMULATOR_NAMES.flatMap((name) => firstColumn.probe.fields.get(name) ?? []).map(
      (piece) => pieceAddress(piece, frame),
    ),
  };
}

/** A trace takes a few megabytes, so each run keeps only its latest. */
const latest = new WeakMap<RecordedRun, ChipTrace>();

export function chipTrace(run: RecordedRun, macIndex: number): ChipTrace {
  const cached = latest.get(run);
  const trace = cached?.macIndex === macIndex ? cached : buildTrace(run, macIndex);
  latest.set(run, trace);
  return trace;
}
