import type { Machine } from '../../avr/machine';
import { SPH, SPL, SREG } from '../../program/chips';
import { pointerAccess } from '../../program/debug/effects';
import { Labels, type Flow, type Follower } from './labels';
import { added, doubled, negated, shifted, spanBetween, spanOfBits, type Span } from './spans';

/** A low byte's is empty. A high byte's says which low byte it belongs with, and their span. */
interface Half {
  readonly low?: Half;
  readonly span?: Span;
}

/** One operand, as it was when its instruction ran. */
interface Byte {
  readonly value: number;
  readonly taint: number;
  readonly half?: Half;
}

/** The first instruction of a 16-bit sum or difference, whose carry is still in SREG. */
interface Begun {
  readonly subtracts: boolean;
  readonly doubles: boolean;
  readonly a: Byte;
  readonly b: Byte;
  readonly result: Half;
}

function spanOfPair(low: Byte, high: Byte): Span {
  const taint = low.taint | (high.taint << 8);
  const known = taint !== 0 && high.half?.low === low.half ? high.half?.span : undefined;
  return known ?? spanOfBits(low.value | (high.value << 8), taint);
}

/** Follows the span of each 16-bit number that is made by adding to a secret one. */
export class Pointers implements Follower {
  /** Of the address that the instruction about to run takes from X, Y or Z, if that is secret. */
  accessed: Span | undefined;
  private readonly halves: Labels<Half>;
  private readonly data: Uint8Array;
  private begun: Begun | undefined;

  constructor(
    machine: Machine,
    private readonly taint: Uint8Array,
  ) {
    this.halves = new Labels(machine);
    this.data = machine.cpu.data;
  }

  /** A store to a secret address may have hit this one. */
  forget(address: number): void {
    this.halves.at[address] = undefined;
    if (address === SREG) this.begun = undefined;
  }

  before(flow: Flow): void {
    const { mnemonic, d, r, constant } = flow.instruction;
    this.accessed = undefined;
    switch (mnemonic) {
      case 'add':
      case 'sub':
      case 'subi':
        return this.begin(flow);
      case 'adc':
      case 'sbc':
      case 'sbci':
        return this.complete(flow);
      case 'adiw':
      case 'sbiw':
        return this.replace(
          flow,
          d,
          shifted(this.spanAt(d), mnemonic === 'adiw' ? constant : -constant),
        );
      case 'mul': {
        const [a, b] = [d, r].map((n) => spanOfBits(this.data[n], this.taint[n]));
        return this.replace(
          flow,
          0,
          spanBetween(a.low * b.low, (a.low + a.most) * (b.low + b.most)),
        );
      }
      case 'ld':
      case 'ldd':
      case 'st':
      case 'std':
      case 'lpm':
      case 'elpm':
        return this.access(flow);
      case 'pop':
        this.apply(flow);
        return (this.taint[SPL] | this.taint[SPH]) === 0 ? undefined : this.forget(d);
      default:
        return this.apply(flow);
    }
  }

  private apply(flow: Flow): void {
    if (this.begun && this.writesSreg(flow)) this.begun = undefined;
    this.halves.apply(flow);
  }

  private writesSreg({ results, copies }: Flow): boolean {
    return results.includes(SREG) || copies.some(({ to }) => this.halves.addressOf(to) === SREG);
  }

  private byteAt(register: number): Byte {
    const half = this.halves.at[register];
    return { value: this.data[register], taint: this.taint[register], half };
  }

  private secondOperand({ instruction: { pattern, r, constant } }: Flow): Byte {
    return pattern.includes('K') ? { value: constant, taint: 0 } : this.byteAt(r);
  }

  private spanAt(low: number): Span {
    return spanOfPair(this.byteAt(low), this.byteAt(low + 1));
  }

  private replace(flow: Flow, register: number, span: Span): void {
    this.apply(flow);
    const low = {};
    this.halves.at[register] = low;
    this.halves.at[register + 1] = { low, span };
  }

  private begin(flow: Flow): void {
    const { mnemonic, d, r } = flow.instruction;
    const [a, b] = [this.byteAt(d), this.secondOperand(flow)];
    const subtracts = mnemonic !== 'add';
    this.apply(flow);
    this.begun = { subtracts, doubles: !subtracts && d === r, a, b, result: {} };
    this.halves.at[d] = this.begun.result;
  }

  private complete(flow: Flow): void {
    const { mnemonic, d, r } = flow.instruction;
    const { begun } = this;
    if (begun?.subtracts !== (mnemonic !== 'adc')) return this.apply(flow);
    const a = spanOfPair(begun.a, this.byteAt(d));
    const b = spanOfPair(begun.b, this.secondOperand(flow));
    const span = begun.doubles && d === r ? doubled(a) : added(a, begun.subtracts ? negated(b) : b);
    this.apply(flow);
    this.halves.at[d] = { low: begun.result, span };
  }

  private access(flow: Flow): void {
    const { mnemonic, pointer: form = '', d } = flow.instruction;
    const { pointer, offset } = pointerAccess(flow.instruction);
    if ((this.taint[pointer] | this.taint[pointer + 1]) === 0) return this.apply(flow);
    const span = this.spanAt(pointer);
    this.accessed = shifted(span, offset);
    if (form.length < 2) this.apply(flow);
    else this.replace(flow, pointer, shifted(span, form.startsWith('-') ? -1 : 1));
    // Another secret would have loaded another byte.
    if (!mnemonic.startsWith('st')) this.halves.at[d] = undefined;
  }
}
