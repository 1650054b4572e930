/** Going back is restoring a checkpoint and replaying. No trace of instructions is kept. */
import { Machine } from '../avr/machine';
import type { Program } from '../avr/program';
import { CallStack } from '../measure/call-stack';
import { clamp } from '../numbers';
import { lastCheckpointUpTo, type Checkpoint } from './checkpoints';

/** No instruction, with an interrupt's entry after it, takes longer. */
export const LONGEST_STEP_CYCLES = 16;

/** A machine that can be put at any moment of a recorded run. */
export class History {
  /** In the state of the last `seek`. Read it at once: the next seek changes it. */
  readonly machine: Machine;
  readonly calls: CallStack;

  constructor(
    readonly program: Program,
    /** In order, from cycle 0. */
    readonly checkpoints: readonly Checkpoint[],
    readonly endCycle: number,
  ) {
    this.machine = new Machine(program);
    this.calls = new CallStack(this.machine);
    this.restore(checkpoints[0]);
  }

  /** A second cursor over the same run, whose machine can take listeners of its own. */
  fork(): History {
    return new History(this.program, this.checkpoints, this.endCycle);
  }

  /** Goes to the first instruction that starts at or after `cycle`, and gives its cycle. */
  seek(cycle: number): number {
    const target = clamp(cycle, 0, this.endCycle);
    const { checkpoints, machine } = this;
    const checkpoint = lastCheckpointUpTo(checkpoints, target);
    const now = machine.cpu.cycles;
    if (now > target || now < checkpoint.machine.cycles) this.restore(checkpoint);
    machine.run(target);
    return machine.cpu.cycles;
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

  private restore({ machine, frames }: Checkpoint): void {
    this.machine.restore(machine);
    this.calls.frames = [...frames];
  }
}
