import type { Machine } from '../avr/machine';

/** IJMP and EIJMP, with which longjmp and setjmp leave. */
const INDIRECT_JUMPS = [0x9409, 0x9419];

export interface CallFrame {
  /** The address that was called. After a tail call, the frame runs another function. */
  readonly entryBytes: number;
  /** The call instruction, or the last one before an interrupt. Undefined for the outermost frame. */
  readonly callerBytes: number | undefined;
  /** SP with the return address pushed. The frame's own bytes lie at and below it. */
  readonly entrySp: number;
  readonly entryCycle: number;
}

/** Follows calls and returns. Whatever is running when it starts is the outermost frame. */
export class CallStack {
  /** Outermost first. */
  frames: CallFrame[];
  /** The fewest frames that there have been since this was last set. */
  fewest = Infinity;

  constructor(machine: Machine) {
    const { cpu } = machine;
    const frameHere = (callerBytes?: number): CallFrame => ({
      entryBytes: 2 * cpu.pc,
      callerBytes,
      entrySp: cpu.SP,
      entryCycle: cpu.cycles,
    });
    // By SP, not by count: a longjmp leaves several frames, and a return used as a jump leaves none.
    const unwind = (sp: number, keep: number): void => {
      const { frames } = this;
      while (frames.length > keep && frames[frames.length - 1].entrySp < sp) frames.pop();
      this.fewest = Math.min(this.fewest, frames.length);
    };
    this.frames = [frameHere()];
    machine.onCall((fromBytes) => {
      unwind(cpu.SP + 1, 1);
      this.frames.push(frameHere(fromBytes));
    });
    machine.onReturn(() => unwind(cpu.SP, 0));
    const { flash } = machine.program;
    for (const jump of INDIRECT_JUMPS) {
      for (let pc = flash.indexOf(jump); pc >= 0; pc = flash.indexOf(jump, pc + 1)) {
        machine.watch(2 * pc, () => unwind(machine.stack.pointer, 1));
      }
    }
  }
}
