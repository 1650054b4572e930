import type { Machine } from '../../avr/machine';
import type { Mutable } from '../../base/collections';
import * as chips from '../../program/chips';
import { pointerAccess } from '../../program/debug/effects';
import { Labels, type Flow, type Follower, type Step } from './labels';
import * as spans from './spans';
import type { Span } from './spans';

// Local copies: these run for most instructions, and some loaders make each import a getter.
const { added, doubled, negated, shifted, spanBetween, spanOfBits } = spans;
const { SPH, SPL, SREG } = chips;

/** A high byte's label: the span of its number, and which low byte belongs with it. */
class High implements Span {
  constructor(
    readonly partner: number,
    readonly low: number,
    readonly mask: number,
    readonly most: number,
  ) {}
}

/** A low byte's label is a serial number. */
type Half = number | High;

const [NOTHING, SUM, DOUBLE, DIFFERENCE] = [0, 1, 2, 3];

/** The low byte of an operand, as it was when its instruction ran. */
class Low {
  value = 0;
  taint = 0;
  serial = 0;
}

/** Follows the span of each 16-bit number that is made by adding to a secret one. */
export class Pointers implements Follower {
  /** Of the last secret address that an instruction took, or is about to take, from X, Y or Z. */
  readonly accessed: Mutable<Span> = { low: 0, mask: 0, most: 0 };
  private readonly halves: Labels<Half>;
  private readonly data: Uint8Array;
  private serial = 0;
  /** The first instruction of a 16-bit sum or difference, while its carry is still in SREG. */
  private begun = NOTHING;
  /** That instruction's result and operands, which are reused. So is room for a pair's low byte. */
  private result = 0;
  private readonly a = new Low();
  private readonly b = new Low();
  private readonly lower = new Low();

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
    if (address === SREG) this.begun = NOTHING;
  }

  ahead<Subject>(flow: Flow, rule: Step<Subject>): Step<Subject> {
    const { mnemonic, d, r, constant } = flow.instruction;
    const { data, taint } = this;
    switch (mnemonic) {
      case 'add':
      case 'sub':
      case 'subi':
        return this.beginning(flow, rule);
      case 'adc':
      case 'sbc':
      case 'sbci':
        return this.completing(flow, rule);
      case 'adiw':
      case 'sbiw': {
        const addend = mnemonic === 'adiw' ? constant : -constant;
        return (subject) => {
          this.begun = NOTHING;
          this.label(d, taint[d] | taint[d + 1] ? shifted(this.spanAt(d), addend) : undefined);
          rule(subject);
        };
      }
      case 'mul':
        return (subject) => {
          const least = (data[d] & ~taint[d]) * (data[r] & ~taint[r]);
          const greatest = (data[d] | taint[d]) * (data[r] | taint[r]);
          this.begun = NOTHING;
          this.label(0, taint[d] | taint[r] ? spanBetween(least, greatest) : undefined);
          rule(subject);
        };
      case 'ld':
      case 'ldd':
      case 'st':
      case 'std':
      case 'lpm':
      case 'elpm':
        return this.accessing(flow, rule);
    }
    return this.passing(flow, rule);
  }

  /** An instruction that makes no span. Most write one register, and have short rules of their own. */
  private passing<Subject>(flow: Flow, rule: Step<Subject>): Step<Subject> {
    const { halves, taint } = this;
    const { at } = halves;
    const { instruction, copies, results } = flow;
    const { mnemonic, d, r } = instruction;
    if (results.length + copies.length === 0) return rule;
    if (mnemonic === 'mov' || mnemonic === 'movw') {
      const last = copies.length - 1;
      return (subject) => {
        at[d] = at[r];
        at[d + last] = at[r + last];
        rule(subject);
      };
    }
    const setsFlags = results.includes(SREG);
    if (copies.length === 0 && results.every((address) => address === d || address === SREG)) {
      const [written] = results;
      return (subject) => {
        if (setsFlags) this.begun = NOTHING;
        at[written] = undefined;
        rule(subject);
      };
    }
    const pops = mnemonic === 'pop';
    return (subject) => {
      if (setsFlags || (copies.length > 0 && halves.addressOf(copies[0].to) === SREG))
        this.begun = NOTHING;
      halves.apply(flow);
      if (pops && taint[SPL] | taint[SPH]) this.forget(d);
      rule(subject);
    };
  }

  private read(into: Low, register: number): Low {
    const half = this.halves.at[register];
    into.value = this.data[register];
    into.taint = this.taint[register];
    into.serial = typeof half === 'number' ? half : 0;
    return into;
  }

  /** Of the number with this low byte, whose high byte is in `register`. */
  private spanOf(lower: Low, register: number): Span {
    const taint = lower.taint | (this.taint[register] << 8);
    const high = this.halves.at[register];
    const known = taint !== 0 && typeof high === 'object' && high.partner === lower.serial;
    // One literal for both cases, so that the engine need not allocate it.
    return {
      low: known ? high.low : (lower.value | (this.data[register] << 8)) & ~taint,
      mask: known ? high.mask : taint,
      most: known ? high.most : taint,
    };
  }

  private spanAt(low: number): Span {
    return this.spanOf(this.read(this.lower, low), low + 1);
  }

  /** A public number needs no span. */
  private label(register: number, span: Span | undefined): void {
    const { at } = this.halves;
    at[register] = span && ++this.serial;
    at[register + 1] = span && new High(this.serial, span.low, span.mask, span.most);
  }

  private beginning<Subject>(
    { instruction: { mnemonic, d, r, constant } }: Flow,
    rule: Step<Subject>,
  ): Step<Subject> {
    const kind = mnemonic !== 'add' ? DIFFERENCE : d === r ? DOUBLE : SUM;
    const immediate = mnemonic === 'subi';
    return (subject) => {
      const { b } = this;
      this.read(this.a, d);
      if (immediate) {
        b.value = constant;
        b.taint = b.serial = 0;
      } else this.read(b, r);
      this.begun = kind;
      this.halves.at[d] = this.result = ++this.serial;
      rule(subject);
    };
  }

  private completing<Subject>(
    { instruction: { mnemonic, d, r, constant } }: Flow,
    rule: Step<Subject>,
  ): Step<Subject> {
    const subtracts = mnemonic !== 'adc';
    const immediate = mnemonic === 'sbci';
    const complete = (doubles: boolean): High => {
      const a = this.spanOf(this.a, d);
      const b = immediate
        ? spanOfBits(this.b.value | (constant << 8), this.b.taint)
        : this.spanOf(this.b, r);
      const { low, mask, most } = doubles ? doubled(a) : added(a, subtracts ? negated(b) : b);
      return new High(this.result, low, mask, most);
    };
    return (subject) => {
      const { begun } = this;
      const follows = begun !== NOTHING && (begun === DIFFERENCE) === subtracts;
      this.halves.at[d] = follows ? complete(begun === DOUBLE && d === r) : undefined;
      this.begun = NOTHING;
      rule(subject);
    };
  }

  private accessing<Subject>({ instruction }: Flow, rule: Step<Subject>): Step<Subject> {
    const { halves, data, taint, accessed } = this;
    const { at } = halves;
    const { mnemonic, pointer: form = '', d, r } = instruction;
    const { pointer, offset } = pointerAccess(instruction);
    const step = form.length < 2 ? 0 : form.startsWith('-') ? -1 : 1;
    const [stores, fromFlash] = [mnemonic.startsWith('st'), mnemonic.endsWith('lpm')];
    return (subject) => {
      // `firstAddress`, written out so that each access has one object fewer to read.
      const address = ((data[pointer] | (data[pointer + 1] << 8)) + offset) & 0xffff;
      const isSecret = (taint[pointer] | taint[pointer + 1]) !== 0;
      if (isSecret) {
        const { low, mask, most } = this.spanAt(pointer);
        accessed.low = (low + offset) & 0xffff;
        accessed.mask = mask;
        accessed.most = most;
      }
      // Another secret would have loaded another byte.
      if (!stores) at[d] = isSecret || fromFlash ? undefined : at[address];
      else if (address === SREG) this.begun = NOTHING;
      else halves.put(address, at[r]);
      if (step !== 0) this.label(pointer, isSecret ? shifted(accessed, step - offset) : undefined);
      rule(subject);
    };
  }
}
