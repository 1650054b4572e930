import type { Machine } from '../avr/machine';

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

  constructor(machine: Machine) {
    const { cpu } = machine;
    const frameHere = (callerBytes?: number): CallFrame => ({
      entryBytes: 2 * cpu.pc,
      callerBytes,
      entrySp: cpu.SP,
      entryCycle: cpu.cycles,
    });
    this.frames = [frameHere()];
    machine.onCall((fromBytes) => this.frames.push(frameHere(fromBytes)));
    // By SP, not by count: a longjmp leaves several frames, and a return used as a jump leaves none.
    machine.onReturn(() => {
      const { frames } = this;
      while (frames.length > 0 && frames[frames.length - 1].entrySp < cpu.SP) frames.pop();
    });
  }
}
