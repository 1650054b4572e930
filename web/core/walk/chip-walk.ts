import type { History } from '../history/history';
import type { Recording } from '../history/recording';
import { firstAbove, lastUpTo } from '../history/search';
import { isKemOperation } from '../kem/operations';
import { canShow } from '../views/choices';
import { nttStops } from '../views/ntt/walk';
import { storyOf } from '../views/protocol/story';
import { chipLanes, nodeSegments } from './chip-lanes';
import { endOfEnclosing, endOfStarting } from './extents';
import type { Extent, Grain, Walk } from './walk';

/** The probes at which each grain inside a MAC stops, from the coarsest grain to the finest. */
const ME_PROBES: readonly (readonly [Grain, readonly string[]])[] = [
  ['column', ['column']],
  ['line', ['line']],
  ['word-product', ['word-product']],
];
const HS_PROBES: typeof ME_PROBES = [
  ['line', ['line']],
  ['node', ['node', 'difference', 'recombine', 'product']],
  ['column', ['leaf-column']],
  ['word-product', ['word-product']],
];

function probedGrains(run: Recording): typeof ME_PROBES {
  if (canShow('triplemac', run)) return ME_PROBES;
  return canShow('karatsuba', run) ? HS_PROBES : [];
}

/** The ends of the steps whose panel is gone by the next phase, and its outcome with it. */
function outcomeCycles(run: Recording): number[] {
  if (!canShow('protocol', run)) return [];
  return storyOf(run)
    .steps.filter(({ kind }) => ['hash', 'read', 'encode', 'correct', 'hide'].includes(kind))
    .map(({ end }) => end);
}

export class ChipWalk implements Walk {
  readonly end: number;
  readonly grains: readonly Grain[];
  readonly lanes: Walk['lanes'];
  /** Each grain stops wherever any of its sorted lists does. */
  private readonly stops = new Map<Grain, readonly (readonly number[])[]>();
  /** For the grains that nest, in the order that they start. */
  private readonly extents: Partial<Record<Grain, readonly Extent[]>>;
  readonly history: History;

  constructor(run: Recording) {
    const { events, result, macs } = run;
    this.history = run.history;
    this.end = result.cycles;
    if (result.op !== 'mac' && result.spans.length > 0) {
      const starts = result.spans.map(({ startCycle }) => startCycle);
      if (result.op && isKemOperation(result.op)) this.stops.set('operation', []);
      this.stops.set('phase', [starts, outcomeCycles(run)]);
    }
    const macEdges = macs.flatMap(({ startCycle, endCycle }) => [startCycle, endCycle]);
    if (macs.length > 0) this.stops.set('mac', [macEdges]);
    for (const [grain, probes] of probedGrains(run)) {
      const lists = probes.map((name) => events.named(name).cycles);
      if (lists[0].length > 0) this.stops.set(grain, [macEdges, ...lists]);
    }
    if (canShow('ntt', run))
      for (const [grain, lists] of nttStops(run)) this.stops.set(grain, lists);
    this.grains = [...this.stops.keys(), 'instruction'];
    this.lanes = chipLanes(run);
    this.extents = {
      phase: result.spans.map(({ startCycle, endCycle }) => ({ start: startCycle, end: endCycle })),
      node: nodeSegments(run),
    };
  }

  snap(position: number): number {
    return this.history.seek(position);
  }

  next(position: number, grain: Grain): number {
    const lists = this.stops.get(grain);
    if (!lists) return this.history.seek(position + 1);
    return Math.min(this.end, ...lists.map((list) => firstAbove(list, position) ?? this.end));
  }

  previous(position: number, grain: Grain): number {
    const lists = this.stops.get(grain);
    if (!lists) return this.history.instructionBefore(position);
    return Math.max(0, ...lists.map((list) => lastUpTo(list, position - 1) ?? 0));
  }

  over(position: number, grain: Grain): number | undefined {
    const end = endOfStarting(this.extents[grain] ?? [], position);
    return end === undefined ? undefined : this.next(end - 1, grain);
  }

  out(position: number, grain: Grain): number | undefined {
    return endOfEnclosing(this.extents[grain] ?? [], position);
  }
}
