/** The walk of a recorded run: its phases, what its views add, and its instructions. */
import { decode } from '../../program/opcodes';
import type { Recording } from '../history/recording';
import { isKemOperation } from '../kem/entry-points';
import { mergeNarrow, summariseWork, type Span } from '../phases';
import { laneOf, MAX_SEGMENTS } from './lanes';
import { extentOf, Walk, type Guide, type Lane, type Segment } from './walk';

function spanSegment(span: Span): Segment {
  const { label, short, work } = span.phase;
  return { ...extentOf(span), label, short, tone: work };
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

export function chipWalk(run: Recording, guides: readonly Guide[]): Walk {
  const { op, spans, cycles } = run.result;
  const phase = spans.map(extentOf);
  const isKem = op !== undefined && isKemOperation(op);
  // A lone kernel is its own only phase, so a view's grains take that grain's place.
  const byPhase = phase.length > 0 && (isKem || guides.length === 0);
  const starts = phase.map(({ start }) => start);
  const stops = byPhase ? { ...(isKem && { operation: [] }), phase: [starts] } : {};
  const outer = { stops, extents: { phase }, lanes: phaseLanes(run) };
  const inner = { stops: {}, lanes: [instructionLane(run)] };
  return new Walk(cycles, [outer, ...guides, inner], run.history);
}
