import type { Machine } from '../../avr/machine';
import { returnAddressBytes } from '../../program/chips';
import { localsAt } from '../../program/debug/locals';
import { RCALL_NEXT } from '../../program/opcodes';
import { DATA_SPACE } from '../../program/layout';
import type { CallStack } from '../../run/call-stack';
import type { NamedBuffer, Run } from '../../run/run';
import type { Flow, Follower, Step } from './labels';
import { eachValue, holds, type Span } from './spans';

type Variable = Pick<NamedBuffer, 'address' | 'bytes'>;

/** What last wrote a byte. A `SCATTER` is a store to a secret address, which may have. */
const [STORE, PUSH, CALL, SCATTER] = [0, 1, 2, 0xff];
/** A span with fewer than one value in this many addresses is quicker to list than to scan. */
const SPARSE = 8;

/** What the check made of a byte that a store could have hit. */
export const [SPARED, MARKED] = [1, 2];

/** An index of which a whole byte is secret, so that its bits say nothing of its bound. */
function isUnbounded({ mask }: Span): boolean {
  return mask < 0x8000 && ((mask / (mask & -mask)) & 0xff) === 0xff;
}

/**
 * An index is often bounded by reasons that its secret bits do not show, as when it counts the terms
 * of a secret of fixed weight. By those bits alone, a store could then overwrite a return address or
 * leave SRAM, which no working program does. Only such a store is taken to do less than it could.
 */
export class Overruns implements Follower {
  /** For each such store, by its byte address: which data addresses were `SPARED` or `MARKED`. */
  readonly assumed = new Map<number, Uint8Array>();
  /** The data space as the call found it. */
  readonly initial: Uint8Array;
  private readonly machine: Machine;
  private readonly writers: Uint8Array;
  private readonly writersByFour: Int32Array;
  private readonly returnBytes: number;
  private readonly named: readonly Variable[];

  constructor(
    { machine, program, buffers }: Run,
    private readonly calls: CallStack,
    /** The instruction about to run. */
    private readonly now: { readonly pcWords: number },
  ) {
    const { cpu } = machine;
    this.machine = machine;
    this.initial = cpu.data.slice();
    this.writers = new Uint8Array(cpu.data.length);
    this.writersByFour = new Int32Array(this.writers.buffer);
    this.returnBytes = returnAddressBytes(program.chip);
    const statics = program.elf.symbols
      .filter(({ value, size }) => value >= DATA_SPACE && size > 0)
      .map(({ value, size }) => ({ address: value - DATA_SPACE, bytes: size }));
    this.named = [...buffers, ...statics];
    const called = (): unknown =>
      this.writers.fill(CALL, cpu.SP + 1, cpu.SP + 1 + this.returnBytes);
    called();
    machine.onCall(called);
    machine.onReturn(() => this.writers.fill(STORE, cpu.SP + 1 - this.returnBytes, cpu.SP + 1));
  }

  ahead<Subject>({ instruction: { mnemonic, pcBytes } }: Flow, rule: Step<Subject>): Step<Subject> {
    const { cpu } = this.machine;
    const reserves = cpu.progMem[pcBytes >> 1] === RCALL_NEXT;
    if (mnemonic !== 'push' && mnemonic !== 'pop' && !reserves) return rule;
    return (subject) => {
      if (reserves) this.writers.fill(STORE, cpu.SP + 1 - this.returnBytes, cpu.SP + 1);
      else if (mnemonic === 'push') this.writers[cpu.SP] = PUSH;
      else this.writers[cpu.SP + 1] = STORE;
      rule(subject);
    };
  }

  /** These bytes have been given a taint of their own. */
  stored(address: number, bytes = 1): void {
    for (let i = 0; i < bytes; i++) this.writers[address + i] = STORE;
  }

  /**
   * Calls `mark` for each byte that the store about to run is taken to reach, unless it still has
   * such a mark. True if that spares any: all but SRAM, what was pushed, and all but the store's own
   * variable if that is known.
   */
  scatter(span: Span, address: number, taint: number, mark: (other: number) => void): boolean {
    const { writers } = this;
    const pcBytes = 2 * this.now.pcWords;
    const { SP: sp, ramStart } = this.machine.cpu;
    const targets = this.unmarked(span, address, taint);
    const reach = (other: number): void => {
      mark(other);
      if (other >= ramStart && writers[other] === STORE) writers[other] = SCATTER;
    };
    const leavesSram = Math.min(span.low + span.most, address | taint) >= writers.length;
    if (!leavesSram && !targets.some((other) => other > sp && writers[other] === CALL)) {
      targets.forEach(reach);
      return false;
    }

    const own = isUnbounded(span) ? this.variableHolding(span.low, address) : undefined;
    const [start, end] = own ? [own.address, own.address + own.bytes] : [ramStart, writers.length];
    const fates = this.assumed.get(pcBytes) ?? new Uint8Array(0x10000).fill(SPARED, writers.length);
    this.assumed.set(pcBytes, fates);
    for (const other of targets) {
      const isPushed = !own && other > sp && writers[other] !== STORE;
      const spared = other < start || other >= end || isPushed;
      fates[other] |= spared ? SPARED : MARKED;
      if (!spared || other === address) reach(other);
    }
    return true;
  }

  /** A loop that stores through a secret pointer meets the same bytes each time, so it must skip them fast. */
  private unmarked(span: Span, address: number, taint: number): number[] {
    const { writers, writersByFour } = this;
    const found: number[] = [];
    const consider = (other: number): void => {
      if (other < writers.length && writers[other] !== SCATTER) found.push(other);
    };
    let values = 1;
    for (let bits = span.mask; bits !== 0; bits &= bits - 1) values *= 2;
    if (values * SPARSE < span.most) {
      eachValue(span, address, taint, consider);
      return found;
    }
    const wraps = span.low + span.most > 0xffff;
    const last = Math.min(span.low + span.most, writers.length - 1);
    for (let other = wraps ? 0 : span.low; other <= last; other++) {
      if (writersByFour[other >> 2] === -1) other |= 3;
      else if (((other ^ address) & ~taint) === 0 && holds(span, other)) consider(other);
    }
    return found;
  }

  private variableHolding(first: number, last: number): Variable | undefined {
    const holds = ({ address, bytes }: Variable): boolean =>
      address <= first && first <= last && last < address + bytes;
    return this.named.find(holds) ?? this.localsAround(last).find(holds);
  }

  /** Those of the frame in which `address` lies. */
  private localsAround(address: number): Variable[] {
    const { frames } = this.calls;
    const depth = frames.findLastIndex(({ entrySp }) => entrySp >= address);
    if (depth < 0) return [];
    const top = frames[depth].entrySp + this.returnBytes;
    const pcBytes = frames.at(depth + 1)?.callerBytes ?? 2 * this.now.pcWords;
    const locals = localsAt(this.machine.program, pcBytes);
    return locals.map(({ offset, bytes }) => ({ address: top + offset, bytes }));
  }
}
