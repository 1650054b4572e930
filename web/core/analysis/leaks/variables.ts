import { DATA_SPACE, type Program } from '../../program/program';
import type { NamedBuffer } from '../../run/run';

export type Variable = Pick<NamedBuffer, 'address' | 'bytes'>;

const NO_VARIABLE = 0;
const NOT_SPREAD = -1;

/**
 * After a store to a secret address, the bytes that it missed tell as much as the one that it hit.
 * So all that it could have hit become secret, as far as the ends of the variable are known: those
 * of static data and of the caller's buffers are, and those of an array on the stack are not.
 */
export class Variables {
  private readonly extents: readonly Variable[];
  /** For each address, an index into `extents`. */
  private readonly owner: Uint16Array;
  /** For each variable, the last set of addresses made secret, while all of them still are. */
  private readonly spreadTo: Float64Array;

  constructor(
    program: Program,
    buffers: readonly Variable[],
    private readonly taint: Uint8Array,
  ) {
    const statics = program.elf.symbols
      .map(({ value, size }) => ({ address: value - DATA_SPACE, bytes: size }))
      .filter(({ address, bytes }) => bytes > 0 && address >= 0 && address + bytes <= taint.length)
      .slice(0, taint.length);
    this.extents = [{ address: 0, bytes: 0 }, ...statics, ...buffers];
    this.owner = new Uint16Array(taint.length);
    this.extents.forEach(({ address, bytes }, i) => this.owner.fill(i, address, address + bytes));
    this.spreadTo = new Float64Array(this.extents.length).fill(NOT_SPREAD);
  }

  spread(address: number, addressTaint: number): void {
    this.taint[address] = 0xff;
    if (address < 0 || address >= this.owner.length) return;
    const variable = this.owner[address];
    const lowest = address & ~addressTaint;
    const key = lowest * 0x10000 + addressTaint;
    if (variable === NO_VARIABLE || this.spreadTo[variable] === key) return;
    this.spreadTo[variable] = key;
    const extent = this.extents[variable];
    const last = Math.min(extent.address + extent.bytes - 1, address | addressTaint);
    for (let other = Math.max(extent.address, lowest); other <= last; other++) {
      if ((other & ~addressTaint) === lowest) this.taint[other] = 0xff;
    }
  }

  /** Some bit at `address` has become public. */
  touch(address: number): void {
    this.spreadTo[this.owner[address]] = NOT_SPREAD;
  }
}
