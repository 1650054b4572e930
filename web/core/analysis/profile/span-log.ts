import { WORKS } from '../../run/phases';
import { MAX_TREE_DEPTH } from './call-tree';
import type { Frame } from './frames';
import type { CallSpan } from './types';

export const MAX_SPANS = 20_000;

/** A span is kept as five numbers: entry id, depth, start, end and work. */
const FIELDS = 5;

/** The calls of a stretch, in bounded room: when it fills, the shortest ones go. */
export class SpanLog {
  /** Calls shorter than this are left out. */
  shortest = 0;
  /** Not a typed array, whose numbers would each be boxed when they go into a span. */
  private readonly kept: number[] = [];
  private length = 0;

  constructor(private readonly startCycle: number) {}

  add(frame: Frame, depth: number, end: number): void {
    const start = Math.max(frame.entryCycle, this.startCycle);
    if (end <= start || end - start < this.shortest || depth > MAX_TREE_DEPTH) return;
    const { kept, length } = this;
    kept[length] = frame.entry.id;
    kept[length + 1] = depth;
    kept[length + 2] = start;
    kept[length + 3] = end;
    kept[length + 4] = WORKS.indexOf(frame.work);
    this.length += FIELDS;
    while (this.length === FIELDS * MAX_SPANS) this.thin();
  }

  /** With the frames that are still `open` at `cycle`. Each `fn` is an entry's id. */
  spans(open: readonly Frame[], cycle: number): CallSpan[] {
    const { kept } = this;
    const spans = open.slice(0, MAX_TREE_DEPTH + 1).map(({ entry, entryCycle, work }, depth) => ({
      fn: entry.id,
      depth,
      startCycle: Math.max(entryCycle, this.startCycle),
      endCycle: cycle,
      work,
    }));
    for (let at = 0; at < this.length; at += FIELDS) {
      spans.push({
        fn: kept[at],
        depth: kept[at + 1],
        startCycle: kept[at + 2],
        endCycle: kept[at + 3],
        work: WORKS[kept[at + 4]],
      });
    }
    return spans
      .filter(({ startCycle, endCycle }) => endCycle > startCycle)
      .sort((a, b) => a.startCycle - b.startCycle || a.depth - b.depth);
  }

  /** A caller is never shorter than its callee, so no span loses its parent. */
  private thin(): void {
    const { kept } = this;
    this.shortest = Math.ceil(1.25 * (this.shortest + 1));
    let length = 0;
    for (let at = 0; at < this.length; at += FIELDS) {
      if (kept[at + 3] - kept[at + 2] < this.shortest) continue;
      for (let field = 0; field < FIELDS; field++) kept[length++] = kept[at + field];
    }
    this.length = length;
  }
}
