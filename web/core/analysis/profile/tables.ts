/** Turns what a tracer has counted into a profile's rows. */
import type { Mutable } from '../../base/collections';
import { lineTableOf, sourceAt } from '../../program/debug/lines';
import { WORKS, type Work } from '../../run/phases';
import type { FunctionTotals, TreeNode } from './call-tree';
import type { CodeMap } from './code-map';
import type { StackMoment } from './peak';
import type { Tracer } from './tracer';
import type { CallNode, CallSpan, FunctionRow, LineRow, StackFrame, Timeline } from './types';

export class Tables {
  private readonly sorted: FunctionTotals[];
  /** From an entry's id to its row. */
  private readonly rowOf: ReadonlyMap<number, number>;

  constructor(
    private readonly tracer: Tracer,
    private readonly map: CodeMap,
  ) {
    this.sorted = [...tracer.tree.functions.values()].sort((a, b) => b.selfCycles - a.selfCycles);
    this.rowOf = new Map(this.sorted.map(({ entry }, row) => [entry.id, row]));
  }

  functions(demangle: (symbol: string) => string): FunctionRow[] {
    return this.sorted.map((totals) => {
      const { entry, calls, selfCycles, frameBytes, interrupt, firstCycle } = totals;
      return {
        name: demangle(entry.symbol),
        symbol: entry.symbol,
        pc: 2 * entry.pcWords,
        calls,
        selfCycles,
        totalCycles: totals.totalCycles(this.tracer.machine.cpu.cycles),
        frameBytes,
        codeBytes: entry.codeBytes ?? this.map.reachedBytes(entry),
        interrupt,
        work: WORKS.reduce((most, work) => (totals[work] > totals[most] ? work : most)),
        source: sourceAt(this.map.program, 2 * entry.pcWords),
        firstCycle,
      };
    });
  }

  work(): Record<Work, number> {
    const sum = (work: Work): number =>
      this.sorted.reduce((cycles, totals) => cycles + totals[work], 0);
    return { hashing: sum('hashing'), arithmetic: sum('arithmetic'), other: sum('other') };
  }

  tree(): CallNode[] {
    const { nodes } = this.tracer.tree;
    const indexOf = new Map<TreeNode | undefined, number>(nodes.map((node, i) => [node, i]));
    const rows = nodes.map(({ totals, parent, calls, selfCycles, work, firstCycle }) => ({
      fn: this.row(totals.entry.id),
      parent: indexOf.get(parent) ?? -1,
      depth: 0,
      calls,
      selfCycles,
      totalCycles: selfCycles,
      work,
      firstCycle,
    }));
    const children = rows.slice(1);
    for (const row of children) row.depth = rows[row.parent].depth + 1;
    for (const row of children.reverse()) rows[row.parent].totalCycles += row.totalCycles;
    return rows;
  }

  lines(): LineRow[] {
    const { cycles, runs, firstCycle } = this.tracer.tally.totals();
    const table = lineTableOf(this.map.program);
    const rows: Mutable<LineRow>[] = [];
    const byFile = new Map<string, Map<number, Mutable<LineRow>>>();
    for (let pc = 0; pc < cycles.length; pc++) {
      const place = cycles[pc] > 0 ? table.lineAt(2 * pc) : undefined;
      if (!place) continue;
      const { file, line } = place;
      let byLine = byFile.get(file);
      if (!byLine) byFile.set(file, (byLine = new Map<number, Mutable<LineRow>>()));
      let row = byLine.get(line);
      if (!row) {
        row = {
          file,
          line,
          fn: 0,
          pc: 2 * pc,
          cycles: 0,
          instructions: 0,
          firstCycle: firstCycle[pc],
        };
        byLine.set(line, row);
        rows.push(row);
      }
      if (cycles[pc] > cycles[row.pc >> 1]) row.pc = 2 * pc;
      row.cycles += cycles[pc];
      row.instructions += runs[pc];
      row.firstCycle = Math.min(row.firstCycle, firstCycle[pc]);
    }
    for (const row of rows) row.fn = this.rowHolding(row.pc >> 1);
    return rows.sort((a, b) => b.cycles - a.cycles);
  }

  /** Shares out the stack among the frames, and joins the repeats of a recursion. */
  chain({ frames, pcWords, top, bytes: all }: Omit<StackMoment, 'cycle'>): StackFrame[] {
    const innermostFirst: StackFrame[] = [];
    let [below, at] = [top - all, pcWords];
    for (let depth = frames.length - 1; depth >= 0; depth--) {
      const { entry, baseSp, fromWords } = frames[depth];
      const own = entry.inlineHelper ? 0 : Math.max(0, Math.min(baseSp, top) - below);
      const bytes = depth === 0 ? top - below : own;
      const frame = { fn: this.row(entry.id), bytes, pc: 2 * at };
      const inner = innermostFirst.at(-1);
      if (inner?.fn === frame.fn) {
        innermostFirst.pop();
        innermostFirst.push({ ...inner, bytes: inner.bytes + bytes, repeats: inner.repeats + 1 });
      } else
        innermostFirst.push({ ...frame, source: sourceAt(this.map.program, frame.pc), repeats: 1 });
      [below, at] = [below + bytes, fromWords];
    }
    return innermostFirst.reverse();
  }

  /** Turns its entries' ids into rows, in place. */
  timeline(traced: Timeline): Timeline {
    for (const span of traced.spans as Mutable<CallSpan>[]) span.fn = this.row(span.fn);
    return traced;
  }

  row(entryId: number): number {
    return this.rowOf.get(entryId) ?? 0;
  }

  /** Code outside every routine that ran belongs to the nearest entry before it. */
  private rowHolding(pcWords: number): number {
    const owned = this.rowOf.get(this.map.owners[pcWords]);
    if (owned !== undefined) return owned;
    const distances = this.sorted.map(({ entry }) => (pcWords - entry.pcWords) >>> 0);
    return distances.reduce((best, distance, row) => (distance < distances[best] ? row : best), 0);
  }
}
