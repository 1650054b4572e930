import type { History } from '../history/history';
import type { Recording } from '../history/recording';
import { firstAbove, lastUpTo } from '../history/search';
import { isKemOperation } from '../kem/operations';
import type { Guide } from '../run/walk/painter';
import { chipLanes } from './chip-lanes';
import { endOfEnclosing, endOfStarting } from './extents';
import type { Grain, Walk } from './walk';

export class ChipWalk implements Walk {
  readonly end: number;
  readonly grains: readonly Grain[];
  readonly lanes: Walk['lanes'];
  /** Each grain stops wherever any of its sorted lists does. */
  private readonly stops = new Map<Grain, readonly (readonly number[])[]>();
  private readonly extents: NonNullable<Guide['extents']>;
  readonly history: History;

  constructor(run: Recording, guides: readonly Guide[]) {
    const { op, spans, cycles } = run.result;
    this.history = run.history;
    this.end = cycles;
    const phases = spans.map(({ startCycle, endCycle }) => ({ start: startCycle, end: endCycle }));
    const isKem = op !== undefined && isKemOperation(op);
    // A lone kernel is its own only phase, so a view's grains take that grain's place.
    if (phases.length > 0 && (isKem || guides.length === 0)) {
      if (isKem) this.stops.set('operation', []);
      this.stops.set('phase', [phases.map(({ start }) => start)]);
    }
    this.extents = { phase: phases };
    for (const { stops, extents } of guides) {
      for (const grain of Object.keys(stops) as Grain[]) {
        this.stops.set(grain, [...(this.stops.get(grain) ?? []), ...(stops[grain] ?? [])]);
      }
      Object.assign(this.extents, extents);
    }
    this.grains = [...this.stops.keys(), 'instruction'];
    this.lanes = chipLanes(
      run,
      guides.flatMap(({ lanes = [] }) => lanes),
    );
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
