import type { MachineSnapshot } from '../avr/machine';
import type { Checkpoint } from '../history/history';
import { countUpTo } from '../history/search';
import type { Frame } from './frames';
import type { Tracer } from './tracer';

/** A replay from a checkpoint then takes a few milliseconds. */
const FIRST_SPACING_CYCLES = 250_000;
const MAX_CHECKPOINTS = 256;
/** Deep recursion makes each checkpoint large, so it thins them sooner. */
const MAX_KEPT_FRAMES = 50_000;

export interface TracedCheckpoint {
  readonly machine: MachineSnapshot;
  readonly frames: readonly Frame[];
}

/** Evenly spaced states of a run. When there are too many, every other one goes. */
export class Checkpoints {
  private kept: TracedCheckpoint[] = [];
  private spacing = FIRST_SPACING_CYCLES;
  private keptFrames = 0;

  get dueCycle(): number {
    return this.kept.length * this.spacing;
  }

  take({ machine, stack }: Tracer): void {
    this.kept.push({ machine: machine.snapshot(), frames: stack.copy() });
    this.keptFrames += stack.depth + 1;
    if (this.kept.length <= MAX_CHECKPOINTS && this.keptFrames <= MAX_KEPT_FRAMES) return;
    this.kept = this.kept.filter((_, i) => i % 2 === 0);
    this.keptFrames = this.kept.reduce((sum, { frames }) => sum + frames.length, 0);
    this.spacing *= 2;
  }

  lastUpTo(cycle: number): TracedCheckpoint {
    const { kept } = this;
    return kept[countUpTo(kept.length, (i) => kept[i].machine.cycles, cycle) - 1];
  }

  /** A history knows only the frames that have a return address. */
  forHistory(): Checkpoint[] {
    return this.kept.map(({ machine, frames }) => ({
      machine,
      frames: frames
        .filter(({ how }, depth) => depth === 0 || how !== 'jump')
        .map(({ entry, fromWords, entrySp, entryCycle }, depth) => ({
          entryBytes: 2 * entry.pcWords,
          callerBytes: depth === 0 ? undefined : 2 * fromWords,
          entrySp,
          entryCycle,
        })),
    }));
  }
}
