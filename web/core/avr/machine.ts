import { avrInstruction } from 'avr8js';
import { formatAddress } from '../format';
import { FLAG, returnAddressBytes, SREG } from './chips';
import * as errata from './errata';
import { FaultSignal, locateFault, type Fault } from './faults';
import * as handling from './handling';
import type { Program } from './program';
import { StackMonitor } from './stack-monitor';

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
  readonly stack: Pick<StackMonitor, 'lowest' | 'floor' | 'pendingHalf' | 'beforeWrite'>;
}

/** Refuses what avr8js lets pass: a load or store beyond SRAM. */
class GuardedCpu extends errata.CorrectedCpu {
  override readData(address: number): number {
    if (address >= this.data.length || address < 0) throw outsideSram('load from', address);
    return super.readData(address);
  }

  override writeData(address: number, value: number, mask?: number): void {
    if (address >= this.data.length || address < 0) throw outsideSram('store to', address);
    super.writeData(address, value, mask);
  }
}

function outsideSram(access: string, address: number): FaultSignal {
  const message = `A ${access} ${formatAddress(address & 0xffff)} is outside SRAM`;
  return new FaultSignal('memory-access', message);
}

/** One simulated chip: avr8js with its errata corrected, faults named and the stack followed. */
export class Machine {
  readonly cpu: errata.CorrectedCpu;
  readonly stack: StackMonitor;
  /** Why the machine can run no further, once that is so. Set it to end a run from a listener. */
  stop: Stop | undefined;

  private readonly table: Uint8Array;
  private readonly watchers = new Map<number, (() => void)[]>();
  private readonly callListeners: ((fromBytes: number) => void)[] = [];
  private readonly returnListeners: (() => void)[] = [];
  /** The instruction being run, or the last one run. */
  private lastPcWords = 0;

  constructor(readonly program: Program) {
    const cpu = new GuardedCpu(program.flash, program.chip.ramEnd - 0xff);
    cpu.writeHooks[SREG] = (value, old) => {
      if (value & ~old & FLAG.I) cpu.interruptsJustEnabled = true;
      return false;
    };
    this.cpu = cpu;
    this.stack = new StackMonitor(cpu, program);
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
    };
  }

  restore(snapshot: MachineSnapshot): void {
    this.cpu.data.set(snapshot.data);
    this.cpu.pc = snapshot.pcWords;
    this.cpu.cycles = snapshot.cycles;
    Object.assign(this.stack, snapshot.stack);
    this.stop = undefined;
  }

  /** Runs whole instructions until the cycle counter reaches `untilCycle`, or the machine stops. */
  run(untilCycle: number): Stop | undefined {
    try {
      this.loop(untilCycle);
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.stop = {
        reason: 'fault',
        fault: locateFault(error, this.program, 2 * this.lastPcWords),
      };
    }
    return this.stop;
  }

  /** Runs one instruction, and the entry to an interrupt if one is then due. */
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
        this.executeSpecial(kind);
        // An interrupt entered now would count towards a run that has ended.
        if (this.stop !== undefined) return this.stack.finish();
      }
      if (cpu.tickAndReport()) this.enter();
    }
  }

  private executeSpecial(entry: number): void {
    const { cpu, stack } = this;
    const kind = entry & ~WATCHED;
    if (kind === Handling.Outside) {
      const message = `Execution left the program for ${formatAddress(2 * cpu.pc)}`;
      throw new FaultSignal('jump-outside-program', message);
    }
    this.lastPcWords = cpu.pc;
    if (entry !== kind) for (const listener of this.watchers.get(cpu.pc) ?? []) listener();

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
      case Handling.Push:
        execute(cpu);
        return stack.settle();
      case Handling.Call:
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
        return this.executeEnding(kind);
    }
  }

  private enter(): void {
    this.stack.settle();
    for (const listener of this.callListeners) listener(2 * this.lastPcWords);
  }

  private executeReturn(): void {
    this.stack.requireBytes(returnAddressBytes(this.program.chip), 'A return');
    errata.returnFromCall(this.cpu);
    for (const listener of this.returnListeners) listener();
  }

  /** Instructions that may end the run. One that does is not run, and takes no cycles. */
  private executeEnding(kind: number): void {
    const { cpu } = this;
    if (kind === Handling.Illegal) {
      const message = `${formatAddress(cpu.progMem[cpu.pc])} is not an instruction of the ${this.program.chip.label}`;
      throw new FaultSignal('illegal-opcode', message);
    }
    if (kind === Handling.WriteFlash) {
      throw new FaultSignal('unsupported-instruction', 'SPM writes flash, which is not simulated');
    }
    if (kind === Handling.Break || (cpu.data[SREG] & FLAG.I) === 0) {
      this.stop = { reason: 'halted' };
    } else if (kind === Handling.Sleep && cpu.nextInterrupt < 0) {
      throw new FaultSignal(
        'endless-sleep',
        'SLEEP waits for an interrupt that nothing will raise',
      );
    } else {
      execute(cpu);
    }
  }
}
