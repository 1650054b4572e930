/** The rows of a recorded run's timeline, from its phases down to its instructions. */
import { decode } from '../avr/opcodes';
import type { Probe } from '../avr/probes';
import type { Recording } from '../history/recording';
import { firstAbove } from '../history/search';
import { mergeNarrow, summariseWork, type Span } from '../measure/phases';
import { canShow } from '../views/choices';
import { nttLanes } from '../views/ntt/walk';
import { laneOf, lazyLane, MAX_SEGMENTS } from './lanes';
import type { Lane, Segment, Tone } from './walk';

/** The accumulator that each line of Algorithm 1's main loop works on. */
const LINES_OF_TONE: readonly (readonly [Tone, readonly number[]])[] = [
  ['z0', [8, 12, 18, 20, 22, 23]],
  ['z1', [9, 16, 21, 24, 25]],
  ['z2', [4, 10, 17]],
];
const COLUMN_LINE = 4;
const REDUCTION_LINE = 27;

export function constantOf(probe: Probe, field: string): number {
  return probe.fields.get(field)?.[0].offset ?? 0;
}

function toneOfLine(line: number): Tone {
  return LINES_OF_TONE.find(([, lines]) => lines.includes(line))?.[0] ?? 'arithmetic';
}

export interface NodeSegment extends Segment {
  readonly level: number;
}

/** Every Karatsuba node, in the order that they start. */
export function nodeSegments(run: Recording): NodeSegment[] {
  if (!canShow('karatsuba', run)) return [];
  const { events, result } = run;
  const [nodes, products] = [events.named('node'), events.named('product')];
  const endsOfLevel = [1, 2, 3].map((level) =>
    products.cycles.filter((_, i) => constantOf(products.probes[i], 'level') === level),
  );
  const seen = [0, 0, 0];
  return nodes.cycles.map((start, i) => {
    const level = constantOf(nodes.probes[i], 'level');
    const [index, perMac] = [seen[level - 1]++, 3 ** level];
    const label = `${level === 3 ? 'Leaf' : `Level ${level}, node`} ${(index % perMac) + 1} of ${perMac}`;
    return {
      start,
      end: endsOfLevel[level - 1].at(index) ?? result.cycles,
      label,
      tone: 'arithmetic',
      level,
    };
  });
}

function spanSegment({ phase, startCycle, endCycle }: Span): Segment {
  return {
    start: startCycle,
    end: endCycle,
    label: phase.label,
    short: phase.short,
    tone: phase.work,
  };
}

/** A phase takes the colour of whichever is more of it, hashing or arithmetic. */
function withInnerWork(spans: readonly Span[], index: number): Span {
  let end = index + 1;
  while (spans.at(end)?.depth) end++;
  const { hashing, arithmetic } = summariseWork(spans.slice(index, end), 0);
  const span = spans[index];
  if (hashing.calls + arithmetic.calls === 0) return span;
  const work = hashing.cycles > arithmetic.cycles ? 'hashing' : 'arithmetic';
  return { ...span, phase: { ...span.phase, work } };
}

/** Where the outer phases are too many to draw, neighbours are joined. */
function outerLane({ result: { spans, cycles } }: Recording): Lane {
  const outer = spans.flatMap(({ depth }, i) => (depth === 0 ? [withInnerWork(spans, i)] : []));
  const exact = laneOf('Phases', outer.map(spanSegment));
  const joined = laneOf(exact.name, mergeNarrow(outer, cycles).map(spanSegment));
  return { ...exact, between: (from, to) => exact.between(from, to) ?? joined.between(from, to) };
}

function phaseLanes(run: Recording): Lane[] {
  const inner = [1, 2].map((depth) => {
    const spans = run.result.spans.filter((span) => span.depth === depth);
    const onlyHashing = spans.every(({ phase }) => phase.symbol.startsWith('keccak_f1600'));
    return laneOf(
      onlyHashing ? 'Permutations' : depth === 1 ? 'Inner phases' : 'Innermost',
      spans.map(spanSegment),
    );
  });
  return [outerLane(run), ...inner];
}

function lineLane(run: Recording, tone: (line: number) => Tone): Lane {
  const { cycles, probes } = run.events.named('line');
  const macEnds = run.macs.map(({ endCycle }) => endCycle);
  return lazyLane('Algorithm lines', cycles, (i) => {
    const line = constantOf(probes[i], 'line');
    const end = Math.min(
      cycles.at(i + 1) ?? Infinity,
      firstAbove(macEnds, cycles[i]) ?? run.result.cycles,
    );
    return { start: cycles[i], end, label: `Line ${line}`, tone: tone(line) };
  });
}

function columnLane(run: Recording): Lane {
  const { cycles, probes } = run.events.named('line');
  const startsOf = (line: number): number[] =>
    cycles.filter((_, i) => constantOf(probes[i], 'line') === line);
  const [columns, reductions] = [startsOf(COLUMN_LINE), startsOf(REDUCTION_LINE)];
  const segments = run.macs.flatMap(({ startCycle, endCycle }) => {
    const starts = [...columns, ...reductions].filter(
      (cycle) => startCycle <= cycle && cycle < endCycle,
    );
    return starts.map((start, i): Segment => {
      const label = reductions.includes(start) ? 'Final reduction' : `Column ${i}`;
      return { start, end: starts.at(i + 1) ?? endCycle, label, tone: 'arithmetic' };
    });
  });
  return laneOf('Columns', segments);
}

/** A word product lasts until the next one, or until its loop ends at a `loopEnd` probe. */
function wordProductLane(run: Recording, loopEnd: string): Lane {
  const { cycles, probes } = run.events.named('word-product');
  const loopEnds = run.events.named(loopEnd).cycles;
  return lazyLane('Word products', cycles, (i) => ({
    start: cycles[i],
    end: Math.min(
      cycles.at(i + 1) ?? Infinity,
      firstAbove(loopEnds, cycles[i]) ?? run.result.cycles,
    ),
    label: 'Word product',
    tone: toneOfLine(constantOf(probes[i], 'line')),
  }));
}

function instructionLane({ history }: Recording): Lane {
  return {
    name: 'Instructions',
    between(from, to) {
      if (to - from > MAX_SEGMENTS) return undefined;
      const { cpu } = history.machine;
      const segments: Segment[] = [];
      history.seek(history.instructionBefore(Math.floor(from) + 1));
      while (cpu.cycles < Math.min(to, history.endCycle)) {
        const [start, label] = [cpu.cycles, decode(cpu.progMem[cpu.pc])?.mnemonic ?? '?'];
        segments.push({ start, end: history.seek(start + 1), label, tone: 'other' });
      }
      return segments;
    },
  };
}

function kernelLanes(run: Recording): Lane[] {
  if (canShow('ntt', run)) return nttLanes(run);
  if (canShow('triplemac', run)) {
    return [columnLane(run), lineLane(run, toneOfLine), wordProductLane(run, 'line')];
  }
  if (!canShow('karatsuba', run)) return [];
  const nodes = nodeSegments(run);
  return [
    lineLane(run, () => 'arithmetic'),
    laneOf(
      'Level 2 nodes',
      nodes.filter(({ level }) => level === 2),
    ),
    laneOf(
      'Leaves',
      nodes.filter(({ level }) => level === 3),
    ),
    wordProductLane(run, 'leaf-column'),
  ];
}

export function chipLanes(run: Recording): Lane[] {
  return [...phaseLanes(run), ...kernelLanes(run), instructionLane(run)];
}
