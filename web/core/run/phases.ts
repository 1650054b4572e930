import type { Machine } from '../avr/machine';
import { findAddress } from '../program/program';
import { recordOf } from '../base/collections';

/** Where two kinds took equally long, the earlier one names a function's work. */
export const WORKS = ['other', 'hashing', 'arithmetic'] as const;
export type Work = (typeof WORKS)[number];

/** A function whose calls are worth showing on a timeline. */
export interface Phase {
  readonly symbol: string;
  readonly label: string;
  /** For where the label does not fit. */
  readonly short?: string;
  /** Cycles count as hashing or arithmetic only inside a phase that says so. The outermost counts. */
  readonly work: Work;
}

/** One call of a phase's function. */
export interface Span {
  readonly phase: Phase;
  /** How many other spans enclose it. */
  readonly depth: number;
  readonly startCycle: number;
  readonly endCycle: number;
}

/** Records every call of the given phases, in the order that they start. */
export class PhaseRecorder {
  private readonly started: (Omit<Span, 'endCycle'> & { endCycle?: number })[] = [];

  constructor(
    private readonly machine: Machine,
    phases: readonly Phase[],
  ) {
    const { cpu } = machine;
    const { started } = this;
    const open: { span: (typeof started)[number]; entrySp: number }[] = [];
    // Only a return from the innermost open span matters. Others are left to the machine's bursts.
    const interest = {
      get fromSp(): number {
        return (open.at(-1)?.entrySp ?? cpu.data.length) + 1;
      },
    };
    for (const phase of phases) {
      const address = findAddress(machine.program, phase.symbol);
      if (address === undefined) continue;
      machine.watch(address, () => {
        // A loop may branch back to its function's first instruction, and one entry point of a
        // kernel may jump to another that has the same label.
        const inside = open.at(-1);
        if (inside?.entrySp === cpu.SP && inside.span.phase.label === phase.label) return;
        // A kernel that wraps another counts once.
        const working = open.some(({ span }) => span.phase.work !== 'other');
        if (working && phase.work !== 'other') return;
        const span = { phase, depth: open.length, startCycle: cpu.cycles };
        started.push(span);
        open.push({ span, entrySp: cpu.SP });
      });
    }
    // After a tail call, one return ends several spans.
    machine.onReturn(() => {
      while (open.length > 0 && open[open.length - 1].entrySp < cpu.SP) {
        open[open.length - 1].span.endCycle = cpu.cycles;
        open.pop();
      }
    }, interest);
  }

  /** A span that is still open ends at the current cycle. */
  get spans(): Span[] {
    return this.started.map((span) => ({
      ...span,
      endCycle: span.endCycle ?? this.machine.cpu.cycles,
    }));
  }
}

export function cyclesOfSpan({ startCycle, endCycle }: Span): number {
  return endCycle - startCycle;
}

export type WorkSummary = Record<Work, { cycles: number; calls: number }>;

export function summariseWork(spans: readonly Span[], totalCycles: number): WorkSummary {
  const summary = recordOf(WORKS, () => ({ cycles: 0, calls: 0 }));
  summary.other.cycles = totalCycles;
  for (const { phase, startCycle, endCycle } of spans) {
    if (phase.work === 'other') continue;
    summary[phase.work].calls++;
    summary[phase.work].cycles += endCycle - startCycle;
    summary.other.cycles -= endCycle - startCycle;
  }
  return summary;
}

/** Spans that follow each other, drawn as one. Its phase is the first one's. */
export interface Block extends Span {
  readonly calls: number;
}

const MOST_BLOCKS = 160;

/** Joins neighbours of one kind of work that are too short to see, or too many to draw. */
export function mergeNarrow(spans: readonly Span[], totalCycles: number): Block[] {
  const narrow = totalCycles / MOST_BLOCKS;
  const joins = (last: Block, { phase, startCycle, endCycle }: Span): boolean => {
    const length = endCycle - startCycle;
    const adjoins = length < narrow && startCycle - last.endCycle < length / 2;
    const crowds = spans.length > MOST_BLOCKS && startCycle - last.startCycle < narrow;
    return last.phase.work === phase.work && (adjoins || crowds);
  };
  const blocks: Block[] = [];
  for (const span of spans) {
    const last = blocks.at(-1);
    if (last && joins(last, span)) {
      blocks[blocks.length - 1] = { ...last, endCycle: span.endCycle, calls: last.calls + 1 };
    } else {
      blocks.push({ ...span, calls: 1 });
    }
  }
  return blocks;
}
