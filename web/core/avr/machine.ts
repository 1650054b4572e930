import { avrInstruction } from 'avr8js';
import { FLAG, returnAddressBytes, SREG } from './chips';
import * as errata from './errata';
import { FaultSignal, locateFault, type Fault } from './faults';
import * as guards from './guards';
import * as handling from './handling';
import type { Console } from './peripherals/console';
import { Peripherals, type PeripheralsSnapshot } from './peripherals/peripherals';
import type { Program } from './program';
import { sleepUntil } from './sleep';
import { StackMonitor, type StackState } from './stack-monitor';

// Local copies for the run loop: some loaders make each import a getter.
const { Handling } = handling;
const { add, subtract } = errata;
const execute = avrInstruction;

/** Set in the handling table where a listener waits. */
const WATCHED = 0x80;

export type Stop =
  { readonly reason: 'halted' | 'returned' } | { readonly reason: 'fault'; readonly fault: Fault };

/** All that a machine needs to go on from one moment. */
export interface MachineSnapshot {
  readonly data: Uint8Array;
  readonly pcWords: number;
  readonly cycles: number;
  readonly stack: StackState;
  readonly asleep: boolean;
  readonly peripherals: PeripheralsSnapshot;
}

/** Follows a run closely, at some cost in speed. */
export interface InstructionObserver {
  /** Not called for one that halts or faults, nor again for a SLEEP while the chip sleeps. */
  afterInstruction(pcWords: number): void;
  afterInterruptEntry(): void;
}

/** One simulated chip: avr8js with its errata corrected, faults named and the stack followed. */
export class Machine {
  readonly cpu: errata.CorrectedCpu;
  readonly stack: StackMonitor;
  readonly peripherals: Peripherals;
  /** What the program has sent so far, as `output` or `text`, and its `input`. */
  readonly uart: Console;
  /** While so, the program counter stays at the SLEEP. */
  asleep = false;
  /** Why the machine can run no further, once that is so. Set it to end a run from a listener. */
  stop: Stop | undefined;
  observer: InstructionObserver | undefined;

  private readonly table: Uint8Array;
  private readonly watchers = new Map<number, (() => void)[]>();
  private readonly callListeners: ((fromBytes: number) => void)[] = [];
  private readonly returnListeners: (() => void)[] = [];
  /** The instruction being run, or the last one run. */
  private lastPcWords = 0;

  constructor(readonly program: Program) {
    const cpu = new guards.GuardedCpu(program.flash, program.chip.ramEnd - 0xff);
    cpu.writeHooks[SREG] = (value, old) => {
      if (value & ~old & FLAG.I) cpu.interruptsJustEnabled = true;
      return false;
    };
    this.cpu = cpu;
    this.stack = new StackMonitor(cpu, program);
    this.peripherals = new Peripherals(cpu, program);
    this.uart = this.peripherals.console;
    this.table = handling.handlingTable(program);
  }

  /** Calls `listener` just before the instruction at `pcBytes` runs. */
  watch(pcBytes: number, listener: () => void): void {
    const pcWords = pcBytes >> 1;
    this.table[pcWords] |= WATCHED;
    this.watchers.set(pcWords, [...(this.watchers.get(pcWords) ?? []), listener]);
  }

  /** Calls `listener` after each call and each entry to an interrupt, with where that came from. */
  onCall(listener: (fromBytes: number) => void): void {
    this.callListeners.push(listener);
  }

  /** Calls `listener` after each RET or RETI. */
  onReturn(listener: () => void): void {
    this.returnListeners.push(listener);
  }

  snapshot(): MachineSnapshot {
    const { data, pc, cycles } = this.cpu;
    const { lowest, floor, pendingHalf, beforeWrite } = this.stack;
    return {
      data: data.slice(),
      pcWords: pc,
      cycles,
      stack: { lowest, floor, pendingHalf, beforeWrite },
      asleep: this.asleep,
      peripherals: this.peripherals.snapshot(),
    };
  }

  restore(snapshot: MachineSnapshot): void {
    this.cpu.data.set(snapshot.data);
    this.cpu.pc = snapshot.pcWords;
    this.cpu.cycles = snapshot.cycles;
    this.stack.restore(snapshot.stack);
    this.asleep = snapshot.asleep;
    this.peripherals.restore(snapshot.peripherals);
    this.stop = undefined;
  }

  /** Runs whole instructions until the cycle counter reaches `untilCycle`, or the machine stops. */
  run(untilCycle: number): Stop | undefined {
    try {
      if (this.observer) this.observedLoop(untilCycle, this.observer);
      else this.loop(untilCycle);
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.stop = {
        reason: 'fault',
        fault: locateFault(error, this.program, 2 * this.lastPcWords),
      };
    }
    return this.stop;
  }

  /** Runs one instruction, or one cycle of a sleep, and the entry to an interrupt if one is due. */
  step(): Stop | undefined {
    return this.run(this.cpu.cycles + 1);
  }

  private loop(untilCycle: number): void {
    const { cpu, table } = this;
    while (cpu.cycles < untilCycle && this.stop === undefined) {
      const kind = table[cpu.pc];
      if (kind === Handling.Plain) {
        this.lastPcWords = cpu.pc;
        execute(cpu);
      } else if (kind === Handling.Add) {
        this.lastPcWords = cpu.pc;
        add(cpu);
      } else {
        this.executeSpecial(kind, untilCycle);
        // An interrupt entered now would count towards a run that has ended.
        if (this.stop !== undefined) return this.stack.finish();
      }
      if (cpu.tickAndReport()) this.enter();
    }
  }

  /** A loop of its own, so that the other pays nothing for it. */
  private observedLoop(untilCycle: number, observer: InstructionObserver): void {
    const { cpu, table } = this;
    while (cpu.cycles < untilCycle && this.stop === undefined) {
      const pcWords = cpu.pc;
      const kind = table[pcWords];
      if (kind === Handling.Plain || kind === Handling.Add) {
        this.lastPcWords = pcWords;
        if (kind === Handling.Plain) execute(cpu);
        else add(cpu);
        observer.afterInstruction(pcWords);
      } else {
        const wasAsleep = this.asleep;
        this.executeSpecial(kind, untilCycle);
        const stop = this.stop as Stop | undefined;
        if (!wasAsleep && stop?.reason !== 'halted') observer.afterInstruction(pcWords);
        if (stop !== undefined) return this.stack.finish();
      }
      if (cpu.tickAndReport()) {
        this.enter();
        observer.afterInterruptEntry();
      }
    }
  }

  private executeSpecial(entry: number, untilCycle: number): void {
    const { cpu, stack } = this;
    const kind = entry & ~WATCHED;
    if (kind === Handling.Outside) throw guards.leftProgram(cpu.pc);
    this.lastPcWords = cpu.pc;
    if (entry !== kind && !this.asleep) {
      for (const listener of this.watchers.get(cpu.pc) ?? []) listener();
    }

    switch (kind) {
      case Handling.Plain:
        return execute(cpu);
      case Handling.Add:
        return add(cpu);
      case Handling.Subtract:
        return subtract(cpu, false, false);
      case Handling.SubtractWithCarry:
        return subtract(cpu, false, true);
      case Handling.SubtractImmediate:
        return subtract(cpu, true, false);
      case Handling.SubtractImmediateWithCarry:
        return subtract(cpu, true, true);
      case Handling.Negate:
        return errata.negate(cpu);
      case Handling.SubtractFromWord:
        return errata.subtractFromWord(cpu);
      case Handling.MultiplyFraction:
        return errata.multiplyFractionSignedUnsigned(cpu);
      case Handling.ClearIoBit:
        return errata.clearIoBit(cpu);
      case Handling.WrappingJump:
        return errata.jumpRelative(cpu);
      case Handling.FarJump:
        guards.guardJump(cpu);
        return execute(cpu);
      case Handling.Push:
        execute(cpu);
        return stack.settle();
      case Handling.Call:
        guards.guardJump(cpu);
        errata.jumpRelative(cpu);
        return this.enter();
      case Handling.Pop:
        stack.requireBytes(1, 'POP');
        return execute(cpu);
      case Handling.ReturnFromInterrupt:
        cpu.interruptsJustEnabled = true;
        return this.executeReturn();
      case Handling.Return:
        return this.executeReturn();
      case Handling.EnableInterrupts:
        cpu.interruptsJustEnabled = (cpu.data[SREG] & FLAG.I) === 0;
        return execute(cpu);
      default:
        return this.executeEnding(kind, untilCycle);
    }
  }

  private enter(): void {
    this.stack.settle();
    for (const listener of this.callListeners) listener(2 * this.lastPcWords);
  }

  private executeReturn(): void {
    this.stack.requireBytes(returnAddressBytes(this.program.chip), 'A return');
    guards.guardReturn(this.cpu);
    errata.returnFromCall(this.cpu);
    for (const listener of this.returnListeners) listener();
  }

  /** Instructions that may end the run. One that does is not run, and takes no cycles. */
  private executeEnding(kind: number, untilCycle: number): void {
    const { cpu } = this;
    if (kind === Handling.Illegal) throw guards.illegalOpcode(cpu, this.program.chip);
    if (kind === Handling.WriteFlash) throw guards.writesFlash();
    if (kind === Handling.Break || (cpu.data[SREG] & FLAG.I) === 0) {
      this.stop = { reason: 'halted' };
    } else if (kind === Handling.Sleep) {
      this.asleep = sleepUntil(untilCycle, cpu, this.peripherals, this.asleep);
    } else {
      execute(cpu);
    }
  }
}
