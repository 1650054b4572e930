/** The Phases view, which any image has: what its descriptor's phases are doing at a cycle. */
import { groupBy } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import { sum } from '../../base/numbers';
import { describeEnd } from '../ending';
import type { Recording } from '../history/recording';
import { OPERATION_LABELS } from '../kem/operations';
import { cyclesOfSpan, mergeNarrow, type Span, type Work } from '../phases';
import { extentOf, type Extent, type ViewData } from '../walk/walk';

export interface PhaseRow {
  readonly label: string;
  readonly work: Work;
  readonly calls: number;
  readonly callsStarted: number;
  /** In all its calls, with those of the phases inside them. */
  readonly cycles: number;
  /** Without those, so that no cycle is counted in two rows. */
  readonly ownCycles: number;
  readonly running: boolean;
  /** Its next call, or its first once there is no other. */
  readonly nextStart: number;
  readonly blocks: readonly Extent[];
}

export interface PhasesData extends ViewData {
  readonly cycle: number;
  readonly endCycle: number;
  /** In the order of their first calls. */
  readonly rows: readonly PhaseRow[];
  /** Those that belong to no phase. */
  readonly otherCycles: number;
}

function isOpen({ startCycle, endCycle }: Span, cycle: number): boolean {
  return startCycle <= cycle && cycle < endCycle;
}

/** By label. Each call gives its cycles to its own phase, and takes them from the one around it. */
function ownCyclesOf(spans: readonly Span[]): Map<string, number> {
  const own = new Map<string, number>();
  const give = ({ phase: { label } }: Span, cycles: number): void =>
    void own.set(label, (own.get(label) ?? 0) + cycles);
  const open: Span[] = [];
  for (const span of spans) {
    open[span.depth] = span;
    give(span, cyclesOfSpan(span));
    if (span.depth > 0) give(open[span.depth - 1], -cyclesOfSpan(span));
  }
  return own;
}

function rowOf(
  calls: readonly Span[],
  ownCycles: number,
  cycle: number,
  endCycle: number,
): PhaseRow {
  const [{ phase }] = calls;
  const callsStarted = calls.filter(({ startCycle }) => startCycle <= cycle).length;
  return {
    label: phase.label,
    work: phase.work,
    calls: calls.length,
    callsStarted,
    cycles: sum(calls.map(cyclesOfSpan)),
    ownCycles,
    running: calls.some((call) => isOpen(call, cycle)),
    nextStart: calls[callsStarted % calls.length].startCycle,
    blocks: mergeNarrow(calls, endCycle).map(extentOf),
  };
}

function sentenceAt({ result }: Recording, cycle: number): string {
  const { op, spans, cycles, stop, status = 0 } = result;
  const name = op ? OPERATION_LABELS[op] : 'The function';
  const left = plural(cycles - cycle, 'cycle');
  if (stop !== 'returned' && cycle >= cycles) return describeEnd(result);
  if (cycle >= cycles) {
    const refused = status === 0 ? '' : ` ${status < 0 ? '−' : ''}${Math.abs(status)}`;
    return `${name} has returned${refused} after ${formatCount(cycles)} cycles.`;
  }
  const open = spans.filter((span) => isOpen(span, cycle));
  const inner = open.at(-1);
  if (!inner) {
    const next = spans.find(({ startCycle }) => startCycle > cycle);
    if (next)
      return `Between phases. Next, in ${plural(next.startCycle - cycle, 'cycle')}: ${next.phase.label}.`;
    return stop === 'returned' ? `${name} returns in ${left}.` : `The recording ends in ${left}.`;
  }
  const calls = spans.filter(({ phase }) => phase.label === inner.phase.label);
  const chain = open.map(({ phase }) => phase.label).join(' › ');
  const [done, length] = [cycle, inner.endCycle].map((end) => formatCount(end - inner.startCycle));
  return `${chain}: call ${formatCount(calls.indexOf(inner) + 1)} of ${formatCount(calls.length)}, with ${done} of its ${length} cycles done.`;
}

export function phasesOnChip(run: Recording, cycle: number): PhasesData {
  const { spans, cycles } = run.result;
  // Functions that do the same job share a label, and so a row.
  const calls = [...groupBy(spans, ({ phase }) => phase.label)];
  const own = ownCyclesOf(spans);
  return {
    sentence: sentenceAt(run, cycle),
    cycle,
    endCycle: cycles,
    rows: calls.map(([label, ofLabel]) => rowOf(ofLabel, own.get(label) ?? 0, cycle, cycles)),
    otherCycles: cycles - sum([...own.values()]),
  };
}
