/** Going back is restoring a checkpoint and replaying. No trace of instructions is kept. */
import { Machine } from '../../avr/machine';
import type { Program } from '../../program/program';
import { CallStack } from '../call-stack';
import { clamp } from '../../base/numbers';
import { drive } from '../drive';
import { STRIDE_CYCLES, type Progress, type Sliced } from '../sliced';
import { lastCheckpointUpTo, type Checkpoint } from './checkpoints';

/** No instruction, with an interrupt's entry after it, takes longer. */
export const LONGEST_STEP_CYCLES = 16;

/** How many checkpoints `approach` may add to the run's own before it drops them all. */
const MAX_ADDED_CHECKPOINTS = 64;

/** Single steps are slow, so a search runs this far at a time, and steps only where it has a find. */
const SCAN_CYCLES = 20_000;

/** A machine that can be put at any moment of a recorded run. */
export class History {
  /** In the state of the last `seek`. Read it at once: the next seek changes it. */
  readonly machine: Machine;
  readonly calls: CallStack;
  /** In order, from cycle 0. */
  checkpoints: readonly Checkpoint[];

  constructor(
    readonly program: Program,
    private readonly recorded: readonly Checkpoint[],
    readonly endCycle: number,
  ) {
    this.checkpoints = recorded;
    this.machine = new Machine(program);
    this.calls = new CallStack(this.machine);
    this.restore(recorded[0]);
  }

  /** A second cursor over the same run, whose machine can take listeners of its own. */
  fork(): History {
    return new History(this.program, this.checkpoints, this.endCycle);
  }

  /** Goes to the first instruction that starts at or after `cycle`, and gives its cycle. */
  seek(cycle: number): number {
    const target = clamp(cycle, 0, this.endCycle);
    const { machine } = this;
    const checkpoint = lastCheckpointUpTo(this.checkpoints, target);
    const now = machine.cpu.cycles;
    if (now > target || now < checkpoint.machine.cycles) this.restore(checkpoint);
    machine.run(target);
    return machine.cpu.cycles;
  }

  /**
   * In a long run the checkpoints lie far apart, and a seek would be a long wait. This replays in
   * strides, and leaves a checkpoint a little before `cycle`, so that seeks near it are quick.
   */
  *approach(cycle: number): Sliced<void> {
    const near = Math.max(0, Math.min(cycle, this.endCycle) - STRIDE_CYCLES);
    const from = lastCheckpointUpTo(this.checkpoints, near).machine.cycles;
    if (near - from <= 2 * STRIDE_CYCLES) return;
    const scout = this.fork();
    scout.seek(from);
    yield* scout.replay(near - STRIDE_CYCLES);
    const added = scout.checkpointHere();
    const full = this.checkpoints.length >= this.recorded.length + MAX_ADDED_CHECKPOINTS;
    this.checkpoints = [...(full ? this.recorded : this.checkpoints), added].sort(
      (a, b) => a.machine.cycles - b.machine.cycles,
    );
  }

  /** Runs on from where it stands. */
  replay(untilCycle: number): Sliced<void> {
    const { machine } = this;
    const progress = (): Progress => ({ doing: 'Replaying', cycles: machine.cpu.cycles });
    return drive(machine, Math.min(untilCycle, this.endCycle), [], progress);
  }

  /** The data space, registers first, at `cycle`. It lasts until the next seek. */
  dataAt(cycle: number): Uint8Array {
    this.seek(cycle);
    return this.machine.cpu.data;
  }

  /** The start of the last instruction that starts before `cycle`, or 0. */
  instructionBefore(cycle: number): number {
    let start = this.seek(cycle - LONGEST_STEP_CYCLES);
    for (let next = start; next < Math.min(cycle, this.endCycle); next = this.seek(next + 1))
      start = next;
    return start;
  }

  /** The first moment after `cycle` at which the call stack is `fewer` frames shallower than it is then. */
  *whenShallower(cycle: number, fewer: number): Sliced<number> {
    const scout = this.fork();
    const { machine, calls } = scout;
    scout.seek(cycle);
    const depth = calls.frames.length - fewer;
    while (machine.cpu.cycles < this.endCycle) {
      const before = scout.checkpointHere();
      const scanEnd = Math.min(machine.cpu.cycles + SCAN_CYCLES, this.endCycle);
      calls.fewest = calls.frames.length;
      machine.run(scanEnd);
      if (calls.fewest <= depth) scout.restore(before);
      while (machine.cpu.cycles < scanEnd) {
        machine.run(machine.cpu.cycles + 1);
        if (calls.frames.length <= depth) return machine.cpu.cycles;
      }
      yield { doing: 'Replaying', cycles: machine.cpu.cycles };
    }
    return machine.cpu.cycles;
  }

  private checkpointHere(): Checkpoint {
    return { machine: this.machine.snapshot(), frames: [...this.calls.frames], notes: [] };
  }

  private restore({ machine, frames }: Checkpoint): void {
    this.machine.restore(machine);
    this.calls.frames = [...frames];
  }
}
