/** Reads a MAC's record from the registers and SRAM of a recorded run. */
import type { ProbeEvent } from '../../history/probe-log';
import { STACK_SAMPLE_CYCLES, type RecordedRun } from '../../history/recording';
import { firstAbove } from '../../history/search';
import type { Span } from '../../measure/phases';
import { runAlgorithm2 } from '../../model/algorithm2';
import { LEAF_LEVEL, scanSteps, type ScanStep } from '../../model/algorithm2-tree';
import { REAL_SHAPE } from '../../model/shape';
import { macsOf } from '../../schemes/threebears/views/macs';
import { elementAt, StepReader, type TraceStep } from '../../trace/steps';
import type { KaratsubaData } from './data';
import {
  pathAt,
  recordTree,
  type MacRecord,
  type NodeDraft,
  type NodeRecord,
  type ScanProgress,
} from './record';
import { viewAt } from './view';

const RECORDED_PROBES = ['mac', 'line', 'node', 'difference', 'recombine', 'product'];

/** About 50 KB for each MAC that has been looked at. */
const records = new WeakMap<RecordedRun, Map<number, MacRecord>>();

function eventsBetween(run: RecordedRun, name: string, from: number, to: number): ProbeEvent[] {
  const events = run.events.named(name);
  const first = events.countUpTo(from - 1);
  return Array.from({ length: events.countUpTo(to) - first }, (_, i) => first + i).flatMap(
    (index) => events.at(index) ?? [],
  );
}

function readStep(run: RecordedRun, reader: StepReader, { probe, cycle }: ProbeEvent): TraceStep {
  return reader.read(probe, run.history.dataAt(cycle), cycle);
}

/** A word product lasts until the next one, or until its column is summed. */
function scanCycles(run: RecordedRun, from: number, to: number): number {
  const columns = run.events.named('leaf-column').cycles;
  return eventsBetween(run, 'word-product', from, to).reduce((sum, { cycle }, i, all) => {
    const end = Math.min(all.at(i + 1)?.cycle ?? to, firstAbove(columns, cycle) ?? to);
    return sum + end - cycle;
  }, 0);
}

/** In the order that the nodes start. */
function readNodes(run: RecordedRun, steps: readonly TraceStep[], base: number): NodeDraft[] {
  const nodes: NodeDraft[] = [];
  const open: NodeDraft[] = [];
  for (const { probe, cycle, values, addresses: at } of steps) {
    const node = open.at(-1);
    if (probe === 'node' && at) {
      const places = { a: at.a - base, b: at.b - base, z: at.z - base };
      const started = { start: cycle, a: values.a, b: values.b, places };
      nodes.push(started);
      open.push(started);
    } else if (node && probe === 'difference') {
      node.differencesAt = cycle;
      node.differences = [
        { size: values.da, negative: values.sa !== 0n },
        { size: values.db, negative: values.sb !== 0n },
      ];
    } else if (node && probe === 'recombine') {
      node.recombineAt = cycle;
    } else if (node && probe === 'product') {
      node.end = cycle;
      node.z = values.z;
      if (Number(values.level) === LEAF_LEVEL)
        node.scanCycles = scanCycles(run, node.start ?? cycle, cycle);
      open.pop();
    }
  }
  return nodes;
}

/** Its own return address included, as for any call. */
function stackBytesOf(run: RecordedRun, { startCycle, endCycle }: Span): number {
  run.history.seek(startCycle);
  const { SP, pc22Bits } = run.history.machine.cpu;
  const callersBytes = run.callerSp - SP - (pc22Bits ? 3 : 2);
  const samples = run.stackCurve.slice(
    Math.ceil(startCycle / STACK_SAMPLE_CYCLES),
    Math.floor(endCycle / STACK_SAMPLE_CYCLES),
  );
  return Math.max(callersBytes, ...samples) - callersBytes;
}

function readMac(run: RecordedRun, mac: Span): MacRecord {
  const { startCycle: start, endCycle: end } = mac;
  const stackBytes = stackBytesOf(run, mac);
  const reader = new StepReader();
  const steps = RECORDED_PROBES.flatMap((name) => eventsBetween(run, name, start, end))
    .sort((first, second) => first.cycle - second.cycle)
    .map((event) => readStep(run, reader, event));
  const [{ values, addresses }] = steps;
  const operands = { r: values.r, a: values.a, b: values.b };
  const model = runAlgorithm2(REAL_SHAPE, operands);
  const scratchAddress = steps.find(({ probe }) => probe === 'node')?.addresses?.a ?? 0;
  const nodes = readNodes(run, steps, scratchAddress);
  return {
    shape: REAL_SHAPE,
    operands,
    model,
    start,
    end,
    lines: steps
      .filter(({ probe }) => probe === 'line')
      .map(({ cycle, values: { line, ...before } }) => ({
        line: Number(line),
        start: cycle,
        before,
      })),
    products: recordTree(model, () => nodes.shift()),
    result: elementAt(run.history.dataAt(end), addresses?.r ?? 0),
    chip: { scratchAddress, stackBytes },
  };
}

export function chipRecord(run: RecordedRun, macIndex: number): MacRecord {
  const ofRun = records.get(run) ?? new Map<number, MacRecord>();
  const record = ofRun.get(macIndex) ?? readMac(run, macsOf(run)[macIndex]);
  records.set(run, ofRun.set(macIndex, record));
  return record;
}

function scanStepOf({ probe, values }: TraceStep): ScanStep {
  const { acc, aWord, bWord } = values;
  const [column, j, k] = [values.column, values.j, values.k].map(Number);
  return probe === 'word-product'
    ? { kind: 'word-product', column, j, k, aWord, bWord, acc }
    : { kind: 'column', column, acc };
}

/** As of the leaf's last probe: between probes, the registers hold sums that are only partly made. */
function scanAt(run: RecordedRun, leaf: NodeRecord, cycle: number): ScanProgress | undefined {
  const products = eventsBetween(run, 'word-product', leaf.start, cycle);
  const events = [...products, ...eventsBetween(run, 'leaf-column', leaf.start, cycle)];
  if (events.length === 0) return undefined;
  const last = events.reduce((latest, event) => (event.cycle > latest.cycle ? event : latest));
  const step = scanStepOf(readStep(run, new StepReader(), last));
  const expected: Readonly<Record<string, unknown>> | undefined = scanSteps(
    REAL_SHAPE,
    leaf.model.words,
    leaf.a,
    leaf.b,
  ).at(events.length - 1);
  const agrees = Object.entries(step).every(([name, value]) => expected?.[name] === value);
  return { step, products: products.length, agrees };
}

export function karatsubaOnChip(run: RecordedRun, macIndex: number, cycle: number): KaratsubaData {
  const record = chipRecord(run, macIndex);
  const leaf = pathAt(record.products, cycle).at(LEAF_LEVEL - 1);
  return viewAt(record, cycle, leaf && scanAt(run, leaf, cycle));
}
