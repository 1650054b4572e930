import type { CPU } from 'avr8js';
import { formatAddress } from '../base/format';
import { SPH, SPL } from '../program/chips';
import { FaultSignal } from './faults';
import type { Program } from '../program/program';

const ABOVE_ANY_SP = 0x10000;

export type StackState = Pick<StackMonitor, 'lowest' | 'floor' | 'pendingHalf' | 'beforeWrite'>;

/**
 * Follows the true stack pointer. A prologue writes SP one half at a time, and in between it can
 * be up to 255 too low, so a write counts only once the other half follows or the stack is used.
 */
export class StackMonitor {
  /** The lowest true value of SP so far. */
  lowest: number;
  /** The stack may use this address and those above it. */
  floor: number;
  /** The half of SP whose write still waits for the other, or 0. */
  pendingHalf = 0;
  /** SP before that write. */
  beforeWrite = 0;
  private lowestOfLate: number;

  constructor(
    private readonly cpu: CPU,
    private readonly program: Program,
  ) {
    this.lowest = this.lowestOfLate = cpu.SP;
    this.floor = program.freeRamStart;
    for (const half of [SPL, SPH]) {
      cpu.writeHooks[half] = (value) => {
        this.writeHalf(half, value);
        return true;
      };
    }
  }

  /** SP, or what it was if only one half has been written. */
  get pointer(): number {
    return this.pendingHalf === 0 ? this.cpu.SP : this.beforeWrite;
  }

  /** A PUSH or POP that keeps SP between this and the end of SRAM changes nothing here. */
  get quietSp(): number {
    return this.pendingHalf === 0 ? Math.max(this.lowest, this.lowestOfLate) : ABOVE_ANY_SP;
  }

  /** The lowest true SP since this was last asked, for drawing a curve that misses no peak. */
  takeLowestOfLate(): number {
    const lowest = Math.min(this.lowestOfLate, this.pointer);
    this.lowestOfLate = this.pointer;
    return lowest;
  }

  private writeHalf(half: number, value: number): void {
    // The same half twice: code that only ever moves SP within 256 bytes.
    if (this.pendingHalf === half) this.settle();
    if (this.pendingHalf === 0) this.beforeWrite = this.cpu.SP;
    this.cpu.data[half] = value;
    if (this.pendingHalf === 0) this.pendingHalf = half;
    else this.settle();
  }

  /** Takes SP as true. */
  settle(): void {
    const sp = this.cpu.SP;
    this.pendingHalf = 0;
    if (sp > this.program.chip.ramEnd) {
      throw new FaultSignal(
        'memory-access',
        `The stack pointer, ${formatAddress(sp)}, is outside SRAM`,
      );
    }
    if (sp < this.lowestOfLate) this.lowestOfLate = sp;
    if (sp >= this.lowest) return;
    this.lowest = sp;
    if (sp + 1 < this.floor) {
      const message = `The stack grew to ${formatAddress(sp + 1)}, ${this.victim()}`;
      throw new FaultSignal('stack-overflow', message);
    }
  }

  /** Takes up the state of another moment. */
  restore(state: StackState): void {
    Object.assign(this, state);
    this.lowestOfLate = this.pointer;
  }

  /** At the end of a run, when no other half of SP will follow. */
  finish(): void {
    if (this.pendingHalf !== 0) this.settle();
  }

  /** Before `bytes` are popped. */
  requireBytes(bytes: number, what: string): void {
    if (this.pendingHalf !== 0) this.settle();
    if (this.cpu.SP + bytes > this.program.chip.ramEnd) {
      throw new FaultSignal('stack-underflow', `${what} found the stack empty`);
    }
  }

  private victim(): string {
    if (this.floor > this.program.freeRamStart) return "into the caller's buffers";
    return this.program.staticRamBytes > 0 ? 'into static data' : 'below the start of SRAM';
  }
}
