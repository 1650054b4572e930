import type { Warning } from '../base/warning';
import { FLAG, returnAddressBytes, SREG } from '../program/chips';
import { executeBurst, executeOne, replan, SINGLY, type Inspector } from './execute';
import { FaultSignal, locateFault, type Fault } from './faults';
import * as guards from './guards';
import { Handling, handlingIn, ONCE, planFor, WATCHED } from './handling';
import { Heap, type HeapState } from './heap';
import type { Console } from './peripherals/console';
import { Peripherals, type PeripheralsSnapshot } from './peripherals/peripherals';
import type { Program } from '../program/program';
import { ramBytesOf, stackWarnings } from './ram-use';
import { sleepUntil } from './sleep';
import { StackMonitor, type StackState } from './stack-monitor';

/** Keeps the loop's own count of cycles a small integer. */
const LONGEST_BURST_CYCLES = 1 << 20;

export type Stop =
  { readonly reason: 'halted' | 'returned' } | { readonly reason: 'fault'; readonly fault: Fault };

type CallListener = (fromBytes: number, byInterrupt: boolean) => void;

/** A listener need not hear of a call or return that keeps SP below this. Its owner may change it. */
interface Interest {
  readonly fromSp: number;
}

const ALL_DEPTHS: Interest = { fromSp: 0 };

/** All that a machine needs to go on from one moment. */
export interface MachineSnapshot {
  readonly data: Uint8Array;
  readonly pcWords: number;
  readonly cycles: number;
  readonly stack: StackState;
  readonly heap: HeapState;
  readonly asleep: boolean;
  readonly peripherals: PeripheralsSnapshot;
}

/** Hears of the instructions that run singly. */
export interface InstructionObserver {
  /** A PUSH or call that leaves SP below this runs singly. */
  readonly quietSp?: number;
  /** Not called for one that halts or faults, nor again for a SLEEP while the chip sleeps. */
  afterInstruction(pcWords: number): void;
  afterInterruptEntry(): void;
  /** With this, calls and returns may run in bursts, and it finds them in the CPU's `counts`. */
  afterBurst?(startCycle: number): void;
}

/**
 * One simulated chip: avr8js with its errata corrected, faults named and the stack followed.
 * Most instructions run in bursts, in which nothing else happens. The rest run singly, here:
 * accesses to I/O, those that may fault or deepen the stack, and those that someone listens to.
 */
export class Machine {
  readonly cpu: guards.GuardedCpu;
  readonly stack: StackMonitor;
  readonly heap: Heap;
  readonly peripherals: Peripherals;
  /** What the program has sent so far, as `output` or `text`, and its `input`. */
  readonly uart: Console;
  /** While so, the program counter stays at the SLEEP. */
  asleep = false;
  /** Why the machine can run no further, once that is so. Set it to end a run from a listener. */
  stop: Stop | undefined;
  observer: InstructionObserver | undefined;
  inspector: Inspector | undefined;

  private readonly plan: Int32Array;
  private readonly watchers = new Map<number, (() => void)[]>();
  private readonly callListeners: CallListener[] = [];
  private readonly returnListeners: (() => void)[] = [];
  private readonly interests: Interest[] = [];

  constructor(readonly program: Program) {
    const cpu = new guards.GuardedCpu(program);
    cpu.writeHooks[SREG] = (value, old) => {
      if (value & ~old & FLAG.I) cpu.interruptsJustEnabled = true;
      return false;
    };
    cpu.pc = program.resetBytes >> 1;
    this.cpu = cpu;
    this.plan = planFor(program);
    this.heap = new Heap(this);
    this.stack = new StackMonitor(cpu, program, this.heap);
    this.peripherals = new Peripherals(cpu, program);
    this.uart = this.peripherals.console;
  }

  /** What the figures of the run so far may miss. */
  get warnings(): Warning[] {
    return [
      ...this.program.warnings,
      ...this.peripherals.warnings,
      ...this.heap.warnings,
      ...stackWarnings(this.stack),
    ];
  }

  /** Static data, the heap and the stacks so far, with no byte counted twice. */
  get ramBytes(): number {
    return ramBytesOf(this.program, this.stack, this.heap);
  }

  /** Calls `listener` just before the instruction at `pcBytes` runs. */
  watch(pcBytes: number, listener: () => void): void {
    const pcWords = pcBytes >> 1;
    this.singleOut(pcWords);
    replan(this.plan, pcWords, this.plan[pcWords] | WATCHED);
    this.watchers.set(pcWords, [...(this.watchers.get(pcWords) ?? []), listener]);
  }

  /** Keeps the instruction at `pcWords` out of bursts, so that the observer hears of it. */
  singleOut(pcWords: number): void {
    replan(this.plan, pcWords, (this.plan[pcWords] | SINGLY) & ~ONCE);
  }

  /** Lets the observer hear of each instruction the next time that it runs. */
  singleOutFirstRuns(): void {
    const { plan, program } = this;
    for (const { startBytes, endBytes } of program.loaded) {
      for (let pc = startBytes >> 1; 2 * pc < endBytes; pc++) {
        if ((plan[pc] & SINGLY) === 0) replan(plan, pc, plan[pc] | SINGLY | ONCE);
      }
    }
  }

  /** Calls `listener` after each call and each entry to an interrupt, with where that came from. */
  onCall(listener: CallListener): void {
    this.callListeners.push(listener);
    this.interests.push(ALL_DEPTHS);
  }

  /** Calls `listener` after each RET or RETI, or at least each that is of `interest`. */
  onReturn(listener: () => void, interest = ALL_DEPTHS): void {
    this.returnListeners.push(listener);
    this.interests.push(interest);
  }

  snapshot(): MachineSnapshot {
    const { data, pc, cycles } = this.cpu;
    return {
      data: data.slice(),
      pcWords: pc,
      cycles,
      stack: this.stack.snapshot(),
      heap: { ...this.heap.state },
      asleep: this.asleep,
      peripherals: this.peripherals.snapshot(),
    };
  }

  restore(snapshot: MachineSnapshot): void {
    this.cpu.data.set(snapshot.data);
    this.cpu.pc = snapshot.pcWords;
    this.cpu.cycles = snapshot.cycles;
    this.heap.state = { ...snapshot.heap };
    this.stack.restore(snapshot.stack);
    this.asleep = snapshot.asleep;
    this.peripherals.restore(snapshot.peripherals);
    this.stop = undefined;
  }

  /** Runs whole instructions until the cycle counter reaches `untilCycle`, or the machine stops. */
  run(untilCycle: number): Stop | undefined {
    try {
      while (this.cpu.cycles < untilCycle && this.stop === undefined) this.advance(untilCycle);
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.stop = {
        reason: 'fault',
        fault: locateFault(error, this.program, 2 * this.cpu.lastPcWords),
      };
    }
    return this.stop;
  }

  /** Runs one instruction, or one cycle of a sleep, and the entry to an interrupt if one is due. */
  step(): Stop | undefined {
    return this.run(this.cpu.cycles + 1);
  }

  /** A burst and the instruction that ends it, or a spell of sleep. Then whatever is due. */
  private advance(untilCycle: number): void {
    if (this.asleep) this.sleep(untilCycle);
    else if (this.burst(untilCycle)) this.runSingly(untilCycle);
    // An interrupt entered now would count towards a run that has ended.
    if (this.stop !== undefined) return this.stack.finish();
    if (this.cpu.tickAndReport()) {
      this.enter(true);
      this.observer?.afterInterruptEntry();
    }
  }

  /** Runs until a peripheral or an interrupt is due. True if it met an instruction to run singly. */
  private burst(untilCycle: number): boolean {
    const { cpu, stack, observer, interests } = this;
    const start = cpu.cycles;
    const interruptWaits = cpu.nextInterrupt >= 0 && (cpu.data[SREG] & FLAG.I) !== 0;
    const end = Math.min(untilCycle, cpu.firstEvent?.cycles ?? untilCycle);
    const cycles = interruptWaits ? 0 : Math.min(end - start, LONGEST_BURST_CYCLES);
    const quietSp = Math.max(stack.quietSp, observer?.quietSp ?? 0);
    let callerSp = observer && !observer.afterBurst ? 0 : stack.current.top;
    for (let i = 0; callerSp > 0 && i < interests.length; i++)
      callerSp = Math.min(callerSp, interests[i].fromSp);
    const waits = executeBurst(
      cpu,
      this.plan,
      Math.ceil(cycles) | 0,
      quietSp,
      this.inspector,
      callerSp,
    );
    if (!this.inspector) observer?.afterBurst?.(start);
    return waits;
  }

  private runSingly(untilCycle: number): void {
    const { cpu } = this;
    const pcWords = cpu.pc;
    const entry = this.plan[pcWords];
    if (handlingIn(entry) === Handling.Outside) throw guards.leftProgram(pcWords);
    cpu.lastPcWords = pcWords;
    if (entry & ONCE) replan(this.plan, pcWords, entry & ~(SINGLY | ONCE));
    if (entry & WATCHED) for (const listener of this.watchers.get(pcWords) ?? []) listener();
    this.handle(entry, untilCycle);
    if (this.stop?.reason !== 'halted') this.observer?.afterInstruction(pcWords);
  }

  /** An instruction that ends the run is not run, and takes no cycles. */
  private handle(entry: number, untilCycle: number): void {
    const { cpu, stack } = this;
    const interruptible = (cpu.data[SREG] & FLAG.I) !== 0;
    switch (handlingIn(entry)) {
      case Handling.Plain:
        return executeOne(cpu, entry);
      case Handling.Push:
        executeOne(cpu, entry);
        return stack.settle();
      case Handling.Pop:
        stack.requireBytes(1, 'POP');
        return executeOne(cpu, entry);
      case Handling.FarJump:
        guards.guardJump(cpu);
        return executeOne(cpu, entry);
      case Handling.Call:
        guards.guardJump(cpu);
        executeOne(cpu, entry);
        return this.enter(false);
      case Handling.ReturnFromInterrupt:
        cpu.interruptsJustEnabled = true;
        return this.leave(entry);
      case Handling.Return:
        return this.leave(entry);
      case Handling.EnableInterrupts:
        cpu.interruptsJustEnabled = !interruptible;
        return executeOne(cpu, entry);
      case Handling.JumpToSelf:
        return this.canLeaveWait(interruptible) ? executeOne(cpu, entry) : this.halt();
      case Handling.Sleep:
        return this.canLeaveWait(interruptible) ? this.sleep(untilCycle) : this.halt();
      case Handling.Break:
        return this.halt();
      case Handling.WriteFlash:
        throw guards.writesFlash();
      default:
        throw guards.illegalOpcode(cpu, this.program.chip);
    }
  }

  private canLeaveWait(interruptible: boolean): boolean {
    return interruptible || this.peripherals.watchdog.willReset;
  }

  private enter(byInterrupt: boolean): void {
    this.stack.settle();
    for (const listener of this.callListeners) listener(2 * this.cpu.lastPcWords, byInterrupt);
  }

  private leave(entry: number): void {
    this.stack.requireBytes(returnAddressBytes(this.program.chip), 'A return');
    guards.guardReturn(this.cpu);
    executeOne(this.cpu, entry);
    this.stack.rise();
    for (const listener of this.returnListeners) listener();
  }

  private sleep(untilCycle: number): void {
    this.cpu.lastPcWords = this.cpu.pc;
    this.asleep = sleepUntil(untilCycle, this.cpu, this.peripherals, this.asleep);
  }

  private halt(): void {
    this.stop = { reason: 'halted' };
  }
}
