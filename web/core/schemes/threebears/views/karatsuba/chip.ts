/** Reads a MAC's record from the registers and SRAM of a recorded run. */
import { returnAddressBytes } from '../../../../program/chips';
import { oncePer } from '../../../../base/memo';
import { STACK_SAMPLE_CYCLES, type RecordedRun } from '../../../../run/history/recording';
import type { Span } from '../../../../run/phases';
import { runAlgorithm2 } from '../../model/algorithm2';
import { LEAF_LEVEL, scanSteps, type ScanStep } from '../../model/algorithm2-tree';
import { REAL_SHAPE } from '../../model/shape';
import { sum } from '../../../../base/numbers';
import { macsOf, wordProductLane } from '../macs';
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

function scanCycles(run: RecordedRun, from: number, to: number): number {
  const products = wordProductLane(run, 'leaf-column').between(from, to) ?? [];
  return sum(products.map(({ start, end }) => Math.min(end, to) - start));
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
  const { machine, program } = run.history;
  const callersBytes = run.callerSp - machine.cpu.SP - returnAddressBytes(program.chip);
  const samples = run.stackCurve.slice(
    Math.ceil(startCycle / STACK_SAMPLE_CYCLES),
    Math.floor(endCycle / STACK_SAMPLE_CYCLES),
  );
  return Math.max(callersBytes, ...samples) - callersBytes;
}

/** About 50 KB for each MAC that has been looked at. */
export const chipRecord = oncePer((mac: Span, run: RecordedRun): MacRecord => {
  const { startCycle: start, endCycle: end } = mac;
  const stackBytes = stackBytesOf(run, mac);
  const reader = new StepReader();
  const steps = RECORDED_PROBES.flatMap((name) => run.events.named(name).between(start - 1, end))
    .sort((first, second) => first.cycle - second.cycle)
    .map((event) => reader.replay(run, event));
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
});

function scanStepOf({ probe, values }: TraceStep): ScanStep {
  const { acc, aWord, bWord } = values;
  const [column, j, k] = [values.column, values.j, values.k].map(Number);
  return probe === 'word-product'
    ? { kind: 'word-product', column, j, k, aWord, bWord, acc }
    : { kind: 'column', column, acc };
}

/** As of the leaf's last probe: between probes, the registers hold sums that are only partly made. */
function scanAt(run: RecordedRun, leaf: NodeRecord, cycle: number): ScanProgress | undefined {
  const products = run.events.named('word-product').between(leaf.start, cycle);
  const events = [...products, ...run.events.named('leaf-column').between(leaf.start, cycle)];
  if (events.length === 0) return undefined;
  const last = events.reduce((latest, event) => (event.cycle > latest.cycle ? event : latest));
  const step = scanStepOf(new StepReader().replay(run, last));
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
  const record = chipRecord(macsOf(run)[macIndex], run);
  const leaf = pathAt(record.products, cycle).at(LEAF_LEVEL - 1);
  return viewAt(record, cycle, leaf && scanAt(run, leaf, cycle));
}
