/** The rows of a recorded run's timeline, from its phases down to its instructions. */
import { decode } from '../avr/opcodes';
import type { Recording } from '../history/recording';
import { mergeNarrow, summariseWork, type Span } from '../measure/phases';
import { laneOf, MAX_SEGMENTS } from './lanes';
import type { Lane, Segment } from './walk';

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

export function chipLanes(run: Recording, inner: readonly Lane[]): Lane[] {
  return [...phaseLanes(run), ...inner, instructionLane(run)];
}
