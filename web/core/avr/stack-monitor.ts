import { formatAddress } from '../base/format';
import { SPH, SPL } from '../program/chips';
import type { Program } from '../program/program';
import { FaultSignal } from './faults';
import type { GuardedCpu } from './guards';
import type { Heap } from './heap';
import { describeIntrusion, describeOverflow } from './ram-use';
import { isForeign, Origin, originsIn } from './sp-origin';
import * as stacks from './stacks';
import type { Stack } from './stacks';

const ABOVE_ANY_SP = 0x10000;

/** A write to one half of SP that still waits for the other. */
interface HalfWrite {
  /** SPL or SPH, or 0 if none waits. */
  half: number;
  before: number;
  after: number;
  /** Of the instruction, or of the one that wrote SPL if both halves were written. */
  pcWords: number;
}

export interface StackState extends Pick<StackMonitor, 'floor' | 'called' | 'overrunBytes'> {
  readonly all: readonly Stack[];
  readonly currentId: number;
  readonly write: HalfWrite;
}

/**
 * Follows the true stack pointer, and each task's stack apart. A prologue writes SP one half at a
 * time, and in between it can be up to 255 too low, so a write counts only once the other half
 * follows or the stack is used.
 */
export class StackMonitor {
  /** In the order that they were first used. */
  all: Stack[];
  current: Stack;
  /** The first address above static data and any buffers that follow it. */
  floor: number;
  /** Whether the first stack is that of a call from outside, which starts below its caller's. */
  called = false;
  /** How far the current stack has overflowed. */
  overrunBytes = 0;
  /** The heap's end, while the heap lies below the current stack in free SRAM. */
  private heapFloor = 0;
  private deepestOfLate = 0;
  private write: HalfWrite = { half: 0, before: 0, after: 0, pcWords: 0 };
  private readonly originAt: (pcWords: number) => number;
  private readonly switchListeners: ((left: Stack) => void)[] = [];

  constructor(
    private readonly cpu: GuardedCpu,
    private readonly program: Program,
    private readonly heap: Heap,
  ) {
    this.current = stacks.emptyStack(0, cpu.SP, stacks.IN_FREE_SRAM);
    this.all = [this.current];
    this.floor = program.freeRamStart;
    this.originAt = originsIn(program);
    for (const half of [SPL, SPH]) {
      cpu.writeHooks[half] = (value) => {
        this.writeHalf(half, value);
        return true;
      };
    }
  }

  /** SP, or what it was if only one half has been written. An overflow can take it below 0. */
  get pointer(): number {
    if (this.write.half !== 0) return this.write.before;
    const sp = this.cpu.SP;
    return this.overrunBytes > 0 && sp > this.program.chip.ramEnd ? sp - ABOVE_ANY_SP : sp;
  }

  /** The bytes on the current stack. */
  get bytes(): number {
    return Math.max(0, this.current.top - this.pointer);
  }

  /** The most bytes that any one stack has held. */
  get deepest(): number {
    return this.all.reduce((most, { deepest }) => Math.max(most, deepest), 0);
  }

  /** The lowest true SP of the first stack. */
  get lowest(): number {
    return this.all[0].lowest;
  }

  /** The current stack may use this address and those above it. */
  get limit(): number {
    const { home, floor } = this.current;
    if (home === 'free') return Math.max(this.floor, this.heapFloor);
    return Math.max(floor, this.program.chip.ramStart);
  }

  /** A PUSH, POP, call or return that keeps SP between this and the stack's top changes nothing here. */
  get quietSp(): number {
    if (this.write.half !== 0) return ABOVE_ANY_SP;
    const { top, deepest } = this.current;
    return Math.max(top - Math.min(deepest, this.deepestOfLate), this.heapFloor - 1);
  }

  /** The most bytes on a stack since this was last asked, for drawing a curve that misses no peak. */
  takeDeepestOfLate(): number {
    const deepest = Math.max(this.deepestOfLate, this.bytes);
    this.deepestOfLate = this.bytes;
    return deepest;
  }

  /** Measures anew, from `callerSp` down. SP is already below the return address. */
  beginCall(callerSp: number): void {
    const { current, cpu } = this;
    this.current = stacks.emptyStack(0, callerSp, current);
    this.current.lowest = cpu.SP;
    this.current.deepest = this.deepestOfLate = callerSp - cpu.SP;
    this.all = [this.current];
    this.called = true;
  }

  /** Calls `listener` when SP has gone to another stack, or start-up has put the first one in place. */
  onSwitch(listener: (left: Stack) => void): void {
    this.switchListeners.push(listener);
  }

  /** Takes SP as true. */
  settle(): void {
    const sp = this.cpu.SP;
    if (this.write.half !== 0 || sp > this.program.chip.ramEnd) this.completeWrite();
    const { current } = this;
    if (sp > current.top) return this.rise();
    const bytes = current.top - sp;
    if (bytes > this.deepestOfLate) this.deepestOfLate = bytes;
    if (bytes > current.deepest) current.deepest = bytes;
    if (sp < current.lowest) this.deepen(sp);
    else if (sp + 1 < this.heapFloor) this.overflow(sp);
  }

  /** After a return. A task starts by popping what was put on its stack for it, so its top is found late. */
  rise(): void {
    const { current } = this;
    if (current.id === 0 || this.cpu.SP <= current.top) return;
    current.top = this.cpu.SP;
    if (current.deepest === 0) current.lowest = current.top;
  }

  /** At the end of a run, when no other half of SP will follow. */
  finish(): void {
    if (this.write.half !== 0) this.settle();
  }

  /** Before `bytes` are popped. */
  requireBytes(bytes: number, what: string): void {
    this.finish();
    if (this.cpu.SP + bytes > this.program.chip.ramEnd) {
      throw new FaultSignal('stack-underflow', `${what} found the stack empty`);
    }
  }

  heapMoved(): void {
    this.findHeap();
    if (this.pointer + 1 < this.heapFloor) this.overflow(this.pointer, true);
  }

  snapshot(): StackState {
    const { floor, called, overrunBytes } = this;
    const all = this.all.map(stacks.copyOf);
    return {
      floor,
      called,
      overrunBytes,
      all,
      currentId: this.current.id,
      write: { ...this.write },
    };
  }

  /** Takes up the state of another moment, which the heap and SP have already. */
  restore({ all, currentId, write, ...rest }: StackState): void {
    Object.assign(this, rest);
    this.all = all.map(stacks.copyOf);
    this.current = this.all[currentId];
    this.write = { ...write };
    this.deepestOfLate = this.bytes;
    this.findHeap();
  }

  private findHeap(): void {
    const { start, end } = this.heap.state;
    const { home, top } = this.current;
    this.heapFloor = home === 'free' && start < end && start <= top ? end : 0;
  }

  private writeHalf(half: number, value: number): void {
    const { cpu, write } = this;
    // The same half twice: code that only ever moves SP within 256 bytes.
    if (write.half === half) this.settle();
    const isFirst = write.half === 0;
    if (isFirst) write.before = cpu.SP;
    if (isFirst || half === SPL) write.pcWords = cpu.lastPcWords;
    cpu.data[half] = value;
    write.after = cpu.SP;
    if (isFirst) write.half = half;
    else this.settle();
  }

  private completeWrite(): void {
    const { half, before, after, pcWords } = this.write;
    const sp = this.cpu.SP;
    this.write.half = 0;
    if (sp > this.program.chip.ramEnd) {
      // A frame larger than all the SRAM below it takes SP round past 0.
      if (half !== 0 && sp >= ABOVE_ANY_SP / 2 && this.originAt(pcWords) & Origin.Sp) {
        this.current.deepest = this.current.top - (sp - ABOVE_ANY_SP);
        this.deepen(sp - ABOVE_ANY_SP);
      }
      const message = `The stack pointer, ${formatAddress(sp)}, is outside SRAM`;
      throw new FaultSignal('memory-access', message);
    }
    if (half === 0 || after === before) return;
    const left = this.current;
    const origin = this.originAt(pcWords);
    left.parkedSp = before;
    const stack = this.stackAt(after, origin);
    stacks.noteFrame(stack, stack === left ? before : after, after, origin);
    if (stack === left) return;
    // Only now is it certain that a stack that was overwritten is still in use.
    const intruder = this.all.find(({ ranInto }) => ranInto === stack.id);
    if (intruder && after === stack.parkedSp && after < stack.top) {
      this.cpu.SP = before;
      throw new FaultSignal('stack-overflow', describeIntrusion(intruder, stack));
    }
    this.current = this.all[stack.id] = stack;
    this.findHeap();
    for (const listener of this.switchListeners) listener(left);
  }

  private stackAt(sp: number, origin: number): Stack {
    const { all, current, program } = this;
    if (all.length > 1 && (isForeign(origin) || !(origin & Origin.Adjusted))) {
      const resumed = all.findLast((it) => it.parkedSp === sp && stacks.isAlive(it, all));
      if (resumed) return resumed;
    }
    if (stacks.staysOn(current, sp, origin, this.limit)) return current;
    for (const stack of all) {
      stack.ended ||=
        stack.home === 'heap' && this.heap.blockBytes(stack.floor) !== stack.blockBytes;
    }
    const holder = stacks.holderOf(sp, all);
    const host = holder && sp !== holder.firstSp && stacks.frameAround(holder, sp);
    if (holder && !host) return holder;
    // Start-up moves SP before anything is pushed. That is where the first stack begins.
    const isFirst = all.length === 1 && current.deepest === 0;
    const place = host ? stacks.placeIn(host) : stacks.placeOf(sp, program, this.heap, this.floor);
    const id = isFirst ? 0 : Math.min(all.length, stacks.MAX_STACKS - 1);
    const stack = stacks.emptyStack(id, sp, place);
    stack.deepest = all.at(id)?.deepest ?? 0;
    return stack;
  }

  private deepen(sp: number): void {
    const { current, all } = this;
    if (all.length > 1) {
      current.ranInto ??= all.find(
        (other) =>
          other.top < current.top &&
          sp < other.top &&
          other.top <= current.lowest &&
          stacks.isAlive(other, all),
      )?.id;
    }
    current.lowest = sp;
    if (sp + 1 < this.limit) this.overflow(sp);
  }

  private overflow(sp: number, byHeap = false): never {
    this.overrunBytes = this.limit - sp - 1;
    throw new FaultSignal(
      'stack-overflow',
      describeOverflow(this.program, this, this.heap, byHeap),
    );
  }
}
