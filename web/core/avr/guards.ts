/** Refuses what avr8js lets pass: an access beyond SRAM, a jump beyond flash, a word it cannot run. */
import type { CPU } from 'avr8js';
import { formatAddress } from '../base/format';
import { EIND, type Chip } from '../program/chips';
import { CorrectedCpu } from './errata';
import type { Counts } from './execute';
import { FaultSignal } from './faults';
import type { Program } from '../program/program';

const Z = 30;

export class GuardedCpu extends CorrectedCpu {
  /** The instruction being run, or the last one run. A fault is reported there. */
  lastPcWords = 0;
  counts: Counts | undefined;
  readonly ramStart: number;
  /** For a burst to copy the registers by. */
  readonly data32 = new Int32Array(this.data.buffer);

  constructor({ flash, chip }: Program) {
    super(flash, chip.ramEnd - 0xff);
    this.ramStart = chip.ramStart;
  }

  override readData(address: number): number {
    if (address >= this.data.length || address < 0) throw outsideSram('load from', address);
    return super.readData(address);
  }

  override writeData(address: number, value: number, mask?: number): void {
    if (address >= this.data.length || address < 0) throw outsideSram('store to', address);
    super.writeData(address, value, mask);
    if (address >= this.ramStart) this.counts?.written.add(address);
  }
}

function outsideSram(access: string, address: number): FaultSignal {
  const message = `A ${access} ${formatAddress(address < 0 ? 0xffff : address)} is outside SRAM`;
  return new FaultSignal('memory-access', message);
}

export function illegalOpcode({ progMem, pc }: CPU, chip: Chip): FaultSignal {
  const message = `${formatAddress(progMem[pc])} is not an instruction of the ${chip.label}`;
  return new FaultSignal('illegal-opcode', message);
}

export function writesFlash(): FaultSignal {
  return new FaultSignal('unsupported-instruction', 'SPM writes flash, which is not simulated');
}

export function leftProgram(pcWords: number): FaultSignal {
  const message = `Execution left the program for ${formatAddress(2 * pcWords)}`;
  return new FaultSignal('jump-outside-program', message);
}

/** Before a jump or call. Past the end of flash it would wrap, and pass for a restart. */
export function guardJump({ progMem, pc, data, dataView }: CPU): void {
  const opcode = progMem[pc];
  let target = 0;
  if ((opcode & 0xfe0c) === 0x940c) {
    // JMP and CALL.
    target = ((opcode & 0x1f0) << 13) | ((opcode & 1) << 16) | progMem[pc + 1];
  } else if ((opcode & 0xfeef) === 0x9409) {
    // IJMP and ICALL, and with bit 4 their extended forms.
    target = (opcode & 0x10 ? data[EIND] << 16 : 0) | dataView.getUint16(Z, true);
  }
  if (target >= progMem.length) throw leftProgram(target);
}

/** Before a return, with its address on the stack. */
export function guardReturn({ progMem, data, SP: sp, pc22Bits }: CPU): void {
  const high = (data[sp + 1] << 8) | data[sp + 2];
  const target = pc22Bits ? (high << 8) | data[sp + 3] : high;
  if (target >= progMem.length) throw leftProgram(target);
}
