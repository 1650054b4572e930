import type { CPU } from 'avr8js';
import * as chips from '../../program/chips';
import type { Machine } from '../../avr/machine';
import { sum } from './arithmetic';
import type { FindingKind, Reporter } from './findings';
import { IoShadow } from './io-shadow';
import type { Overruns } from './overruns';
import type { Pointers } from './pointers';
import { eachValue, spanOfBits, type Span } from './spans';

// Local copies: some loaders make each import a getter.
const { IO_START, SPL } = chips;

/** A load from a secret place in a larger table is taken to be wholly secret. */
const LARGEST_TABLE_BYTES = 1024;

/** Runs just before one instruction, and does to the taint what that will do to the data. */
export type Rule = (shadow: Shadow) => void;

/** For each byte of a machine's data space, registers and SREG included, its secret bits. */
export class Shadow {
  readonly data: Uint8Array;
  readonly taint: Uint8Array;
  /** 1 for a byte of SRAM that has not been written since it was marked here. */
  readonly original: Uint8Array;
  /** 1 for one that was loaded while that was so. */
  readonly loaded: Uint8Array;
  readonly io: IoShadow;
  readonly returnAddressBytes: number;
  /** Without these, a secret address is bounded by its secret bits alone. */
  bounds: { readonly pointers: Pointers; readonly overruns: Overruns } | undefined;
  private readonly cpu: CPU;
  private readonly ramStart: number;

  constructor(
    { cpu, program }: Pick<Machine, 'cpu' | 'program'>,
    private readonly reporter: Reporter,
  ) {
    this.cpu = cpu;
    this.data = cpu.data;
    this.ramStart = cpu.ramStart;
    this.taint = new Uint8Array(cpu.data.length);
    this.original = new Uint8Array(cpu.data.length);
    this.loaded = new Uint8Array(cpu.data.length);
    this.returnAddressBytes = chips.returnAddressBytes(program.chip);
    this.io = new IoShadow(program.chip, this.data, this.taint, reporter);
  }

  /** The instruction about to run is steered by a secret. */
  report(kind: FindingKind): void {
    this.reporter.report(kind);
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

  word(low: number): number {
    return this.data[low] | (this.data[low + 1] << 8);
  }

  load(address: number, addressTaint: number): number {
    if (address >= this.ramStart) this.loaded[address] |= this.original[address];
    if (addressTaint !== 0) return this.gather(address, addressTaint);
    return address >= this.ramStart ? this.taint[address] : this.io.read(address);
  }

  /** From flash, where `page` is RAMPZ or 0. */
  loadFlash(page: number, address: number, addressTaint: number): number {
    return this.lookUp(address, addressTaint, page);
  }

  store(address: number, addressTaint: number, value: number, taint: number): void {
    this.original[address] = 0;
    if (addressTaint !== 0)
      return this.scatter(address, addressTaint, this.bounds?.pointers.accessed);
    if (address >= this.ramStart) this.taint[address] = taint;
    else this.io.write(address, value, taint);
    this.bounds?.overruns.stored(address);
  }

  push(bytes: number, taint: number): void {
    const sp = this.cpu.SP;
    const spTaint = this.pair(SPL);
    for (let i = 0; i < bytes; i++) {
      if (spTaint === 0) this.taint[sp - i] = taint;
      else this.scatter(sp - i, this.pairPlus(SPL, -i), undefined);
    }
    if (spTaint !== 0) this.setPair(SPL, this.pairPlus(SPL, -bytes));
  }

  declarePublic(address: number, bytes: number): void {
    this.taint.fill(0, address, address + bytes);
    this.bounds?.overruns.stored(address, bytes);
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

  /** A load from a secret address. */
  private gather(address: number, addressTaint: number): number {
    this.report('address');
    const highest = address | addressTaint;
    // Reading some registers changes their peripheral.
    if (highest >= IO_START && highest < this.ramStart) this.report('peripheral');
    return this.lookUp(address, addressTaint, undefined);
  }

  /**
   * What is loaded from a secret address is secret, even from a public table. Where the table is
   * known, the bits that all its entries share are not: an index that it gives is then bounded too.
   */
  private lookUp(address: number, taint: number, flashPage: number | undefined): number {
    const span = this.bounds?.pointers.accessed;
    if (!span || span.most >= LARGEST_TABLE_BYTES) return 0xff;
    // A table of equal entries has probably not been filled in yet.
    return this.differencesIn(span, address, taint, flashPage) || 0xff;
  }

  private differencesIn(
    span: Span,
    address: number,
    taint: number,
    flashPage: number | undefined,
  ): number {
    const { data, cpu } = this;
    const differenceAt = (other: number): number => {
      if (flashPage !== undefined)
        return (
          cpu.progBytes[(flashPage << 16) | other] ^ cpu.progBytes[(flashPage << 16) | address]
        );
      const inSram = other >= this.ramStart && other < data.length;
      return inSram ? (data[other] ^ data[address]) | this.taint[other] : 0xff;
    };
    let differences = 0;
    eachValue(span, address, taint, (other) => (differences |= differenceAt(other)) !== 0xff);
    return differences;
  }

  /** After a store to a secret address, the bytes that it missed tell as much as the one that it hit. */
  private scatter(address: number, addressTaint: number, known: Span | undefined): void {
    const { taint, ramStart, bounds } = this;
    this.reporter.reportScatter();
    const span = known ?? spanOfBits(address, addressTaint);
    const mark = (other: number): void => {
      if (other >= ramStart) taint[other] = 0xff;
      else this.io.write(other, 0, 0xff);
      bounds?.pointers.forget(other);
    };
    if (!bounds) return eachValue(span, address, addressTaint, mark);
    // The byte that is really hit may hold a label from before, even if it is still marked.
    bounds.pointers.forget(address);
    if (bounds.overruns.scatter(span, address, addressTaint, mark)) this.report('overrun');
  }
}
