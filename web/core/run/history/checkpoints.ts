import type { Machine, MachineSnapshot } from '../../avr/machine';
import { CallStack, type CallFrame } from '../call-stack';
import type { Observer } from '../drive';
import { countUpTo } from '../../base/search';

/** A replay from a checkpoint then takes about a millisecond. */
const FIRST_SPACING_CYCLES = 150_000;
const MAX_CHECKPOINTS = 256;
/** Deep recursion makes each checkpoint large, so it thins them sooner. */
const MAX_KEPT_FRAMES = 100_000;

export interface Checkpoint<Note = unknown> {
  readonly machine: MachineSnapshot;
  readonly frames: readonly CallFrame[];
  /** What another observer needs to go on from here. */
  readonly notes: readonly Note[];
}

export function lastCheckpointUpTo<Note>(
  checkpoints: readonly Checkpoint<Note>[],
  cycle: number,
): Checkpoint<Note> {
  const count = countUpTo(checkpoints.length, (i) => checkpoints[i].machine.cycles, cycle);
  return checkpoints[count - 1];
}

/** Evenly spaced states of a run, from cycle 0. When there are too many, every other one goes. */
export class Checkpoints<Note = never> implements Observer {
  kept: Checkpoint<Note>[] = [];
  private keptFrames = 0;

  constructor(
    private readonly machine: Machine,
    private readonly callsNow: () => Omit<Checkpoint<Note>, 'machine'>,
    private spacing = FIRST_SPACING_CYCLES,
  ) {
    this.take();
  }

  beginStretch(): number {
    while (this.machine.cpu.cycles >= this.dueCycle) this.take();
    return this.dueCycle;
  }

  private get dueCycle(): number {
    return this.kept.length * this.spacing;
  }

  private take(): void {
    const size = ({ frames, notes }: Checkpoint): number => frames.length + notes.length;
    const checkpoint = { machine: this.machine.snapshot(), ...this.callsNow() };
    this.kept.push(checkpoint);
    this.keptFrames += size(checkpoint);
    if (this.kept.length <= MAX_CHECKPOINTS && this.keptFrames <= MAX_KEPT_FRAMES) return;
    this.kept = this.kept.filter((_, i) => i % 2 === 0);
    this.keptFrames = this.kept.reduce((sum, kept) => sum + size(kept), 0);
    this.spacing *= 2;
  }
}

/** For a run that no other observer follows call by call. */
export function plainCheckpoints(machine: Machine, spacing?: number): Checkpoints {
  const calls = new CallStack(machine);
  return new Checkpoints(machine, () => ({ frames: [...calls.frames], notes: [] }), spacing);
}
