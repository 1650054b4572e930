/**
 * Where avr8js 0.21.1 departs from the AVR instruction set manual. Each function runs the
 * instruction at the program counter through avr8js, then corrects what it got wrong.
 */
import { avrInstruction, CPU } from 'avr8js';
import * as chips from './chips';
import type { Interrupt } from './peripherals/peripheral';

// Local copies: these run for most instructions, and some loaders make each import a getter.
const { FLAG, SREG } = chips;
const execute = avrInstruction;

/** avr8js takes H from bit 0. It is the carry into bit 4: that bit of the three values' xor. */
function setHalfCarry(data: Uint8Array, left: number, right: number, result: number): void {
  data[SREG] = (data[SREG] & ~FLAG.H) | (((left ^ right ^ result) & 0x10) << 1);
}

function sourceRegister(opcode: number): number {
  return (opcode & 0xf) | ((opcode >> 5) & 0x10);
}

/** ADD and ADC. */
export function add(cpu: CPU): void {
  const { data } = cpu;
  const opcode = cpu.progMem[cpu.pc];
  const destination = (opcode >> 4) & 0x1f;
  const left = data[destination];
  const right = data[sourceRegister(opcode)];
  execute(cpu);
  setHalfCarry(data, left, right, data[destination]);
}

/** SUB, SBC, CP and CPC, or with `immediate` SUBI, SBCI and CPI. */
export function subtract(cpu: CPU, immediate: boolean, withCarry: boolean): void {
  const { data } = cpu;
  const opcode = cpu.progMem[cpu.pc];
  const before = data[SREG];
  const left = data[((opcode >> 4) & 0x1f) | (immediate ? 0x10 : 0)];
  const right = immediate ? (opcode & 0xf) | ((opcode >> 4) & 0xf0) : data[sourceRegister(opcode)];
  const result = left - right - (withCarry ? before & FLAG.C : 0);
  execute(cpu);
  setHalfCarry(data, left, right, result);
  // 0 − 255 − 1 is zero in eight bits, so it keeps Z.
  if (result === -256) data[SREG] |= before & FLAG.Z;
}

export function negate(cpu: CPU): void {
  const { data } = cpu;
  const value = data[(cpu.progMem[cpu.pc] >> 4) & 0x1f];
  execute(cpu);
  setHalfCarry(data, 0, value, -value);
  if (value === 0x80) data[SREG] = (data[SREG] | FLAG.V) & ~FLAG.S;
}

/** SBIW leaves H alone. */
export function subtractFromWord(cpu: CPU): void {
  const halfCarry = cpu.data[SREG] & FLAG.H;
  execute(cpu);
  cpu.data[SREG] = (cpu.data[SREG] & ~FLAG.H) | halfCarry;
}

/** FMULSU sets Z when the result is zero, not when it is not. */
export function multiplyFractionSignedUnsigned(cpu: CPU): void {
  execute(cpu);
  cpu.data[SREG] = (cpu.data[SREG] & ~FLAG.Z) | (cpu.data16[0] === 0 ? FLAG.Z : 0);
}

/** CBI takes two cycles. */
export function clearIoBit(cpu: CPU): void {
  execute(cpu);
  cpu.cycles++;
}

/** RET and RETI. avr8js loses the top byte of an address whose low 16 bits are zero. */
export function returnFromCall(cpu: CPU): void {
  execute(cpu);
  if (cpu.pc22Bits) {
    const { data, SP: sp } = cpu;
    cpu.pc = ((data[sp - 2] << 16) | (data[sp - 1] << 8) | data[sp]) % cpu.progMem.length;
  }
}

/** A relative jump, call or branch back past address 0 wraps to the top of flash. */
export function jumpRelative(cpu: CPU): void {
  execute(cpu);
  if (cpu.pc < 0) cpu.pc += cpu.progMem.length;
}

/** An entry in avr8js's list of what is due, soonest first. */
export interface ClockEvent {
  cycles: number;
  readonly callback: () => void;
  readonly next: ClockEvent | null;
}

/** A CPU whose interrupts are timed as the manual says. */
export class CorrectedCpu extends CPU {
  /** Whether the instruction just run set I. One more must run before any interrupt. */
  interruptsJustEnabled = false;

  override get interruptsEnabled(): boolean {
    return !this.interruptsJustEnabled && (this.data[SREG] & FLAG.I) !== 0;
  }

  get firstEvent(): ClockEvent | null {
    return this['nextClockEvent'] as ClockEvent | null;
  }

  set firstEvent(event: ClockEvent | null) {
    this['nextClockEvent'] = event;
  }

  get waitingInterrupts(): readonly Interrupt[] {
    return (this['pendingInterrupts'] as (Interrupt | null)[]).filter((it) => it !== null);
  }

  set waitingInterrupts(interrupts: readonly Interrupt[]) {
    for (const interrupt of this.waitingInterrupts) this.clearInterrupt(interrupt, false);
    for (const interrupt of interrupts) this.queueInterrupt(interrupt);
  }

  /** Runs what is due between two instructions. True if that entered an interrupt. */
  tickAndReport(): boolean {
    // Nearly always nothing is due, and this much is small enough to be inlined in the run loop.
    const event = this['nextClockEvent'] as ClockEvent | null;
    const entered =
      (this.nextInterrupt >= 0 || (event !== null && event.cycles <= this.cycles)) && this.runDue();
    this.interruptsJustEnabled = false;
    return entered;
  }

  /** Runs every event that is due. avr8js runs one an instruction, and the rest late. */
  runEvents(): void {
    for (let due = this.firstEvent; due && due.cycles <= this.cycles; due = this.firstEvent) {
      this.firstEvent = due.next;
      due.callback();
    }
  }

  /** Entry takes 4 cycles, or 5 with a 22-bit program counter. Waking takes as many again. */
  get interruptEntryCycles(): number {
    return this.pc22Bits ? 5 : 4;
  }

  private runDue(): boolean {
    this.runEvents();
    if (this.nextInterrupt < 0 || !this.interruptsEnabled) return false;
    this.tick();
    // avr8js has charged 2.
    this.cycles += this.interruptEntryCycles - 2;
    return true;
  }
}
