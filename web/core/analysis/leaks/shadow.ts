import type { CPU } from 'avr8js';
import * as chips from '../../program/chips';
import type { Machine } from '../../avr/machine';
import { sum } from './arithmetic';
import { EepromShadow } from './eeprom-shadow';
import type { FindingKind } from './findings';
import { Variables, type Variable } from './variables';

// A local copy: some loaders make each import a getter.
const { SPL } = chips;

/** Runs just before one instruction, and does to the taint what that will do to the data. */
export type Rule = (shadow: Shadow) => void;

/** For each byte of a machine's data space, registers and SREG included, its secret bits. */
export class Shadow {
  readonly data: Uint8Array;
  readonly taint: Uint8Array;
  readonly returnAddressBytes: number;
  private readonly cpu: CPU;
  private readonly eeprom: EepromShadow;
  private readonly variables: Variables;

  constructor(
    { cpu, program }: Machine,
    buffers: readonly Variable[],
    /** Told when the instruction about to run is steered by a secret. */
    readonly report: (kind: FindingKind) => void,
  ) {
    this.cpu = cpu;
    this.data = cpu.data;
    this.taint = new Uint8Array(cpu.data.length);
    this.returnAddressBytes = chips.returnAddressBytes(program.chip);
    this.eeprom = new EepromShadow(program.chip, this.data, this.taint, report);
    this.variables = new Variables(program, buffers, this.taint);
  }

  /** The taint of the 16-bit value whose low byte is at `low`. */
  pair(low: number): number {
    return this.taint[low] | (this.taint[low + 1] << 8);
  }

  setPair(low: number, taint: number): void {
    this.taint[low] = taint;
    this.taint[low + 1] = taint >> 8;
  }

  /** The taint of that value plus a constant. */
  pairPlus(low: number, constant: number): number {
    return sum(this.word(low), this.pair(low), constant & 0xffff, 0, 0, 0, 0x8000) & 0xffff;
  }

  pairMayOverflow(low: number): boolean {
    return (this.word(low) | this.pair(low)) === 0xffff;
  }

  /** What is loaded from a secret address is secret, even from a public table. */
  load(address: number, addressTaint: number): number {
    if (addressTaint === 0) return this.taint[address];
    this.report('address');
    return 0xff;
  }

  store(address: number, addressTaint: number, value: number, taint: number): void {
    if (addressTaint !== 0) {
      this.report('address');
      return this.variables.spread(address, addressTaint);
    }
    if (address === this.eeprom.control) this.eeprom.command(value);
    if (taint !== 0xff) this.variables.touch(address);
    this.taint[address] = taint;
  }

  push(bytes: number, taint: number): void {
    const sp = this.cpu.SP;
    const spTaint = this.pair(SPL);
    for (let i = 0; i < bytes; i++) this.taint[sp - i] = spTaint === 0 ? taint : 0xff;
    if (spTaint === 0) return;
    this.report('address');
    this.setPair(SPL, this.pairPlus(SPL, -bytes));
  }

  pushReturnAddress(): void {
    this.push(this.returnAddressBytes, 0);
  }

  /** Gives the bytes' taints, merged. */
  pop(bytes: number): number {
    if (this.pair(SPL) !== 0) {
      this.report('address');
      this.setPair(SPL, this.pairPlus(SPL, bytes));
      return 0xff;
    }
    const sp = this.cpu.SP;
    let taint = 0;
    for (let i = 1; i <= bytes; i++) taint |= this.taint[sp + i];
    return taint;
  }

  declarePublic(address: number, bytes: number): void {
    for (let i = 0; i < bytes; i++) {
      this.taint[address + i] = 0;
      this.variables.touch(address + i);
    }
  }

  private word(low: number): number {
    return this.data[low] | (this.data[low + 1] << 8);
  }
}
