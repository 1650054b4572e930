import type { Machine } from '../../avr/machine';
import * as chips from '../../program/chips';
import { firstAddress, pointerAccess } from '../../program/debug/effects';
import { Labels, type Flow, type Follower } from './labels';
import type { Rule } from './shadow';
import * as spans from './spans';
import type { Span } from './spans';

// Local copies: these run for most instructions, and some loaders make each import a getter.
const { added, doubled, negated, shifted, spanBetween, spanOfBits } = spans;
const { SPH, SPL, SREG } = chips;

/** A low byte's is a serial number. A high byte's says which low byte it belongs with, and their span. */
type Half = number | { readonly low: number; readonly span: Span };

const [NOTHING, SUM, DOUBLE, DIFFERENCE] = [0, 1, 2, 3];

/** One operand, as it was when its instruction ran. */
class Byte {
  value = 0;
  taint = 0;
  half: Half | undefined = undefined;
}

function spanOfPair(low: Byte, { value, taint, half }: Byte): Span {
  const both = low.taint | (taint << 8);
  if (both !== 0 && typeof half === 'object' && half.low === low.half) return half.span;
  return spanOfBits(low.value | (value << 8), both);
}

/** Follows the span of each 16-bit number that is made by adding to a secret one. */
export class Pointers implements Follower {
  /** Of the last secret address that an instruction took, or is about to take, from X, Y or Z. */
  accessed: Span | undefined;
  private readonly halves: Labels<Half>;
  private readonly data: Uint8Array;
  private serial = 0;
  /** The first instruction of a 16-bit sum or difference, while its carry is still in SREG. */
  private begun = NOTHING;
  /** That instruction's result and operands. Bytes are reused, as a new one for each would be slow. */
  private result = 0;
  private second = new Byte();
  private readonly a = new Byte();
  private readonly b = new Byte();
  private readonly low = new Byte();
  private readonly high = new Byte();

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

  ahead(flow: Flow, rule: Rule): Rule {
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
        return (shadow) => {
          this.begun = NOTHING;
          this.label(d, taint[d] | taint[d + 1] ? shifted(this.spanAt(d), addend) : undefined);
          rule(shadow);
        };
      }
      case 'mul':
        return (shadow) => {
          const least = (data[d] & ~taint[d]) * (data[r] & ~taint[r]);
          const greatest = (data[d] | taint[d]) * (data[r] | taint[r]);
          this.begun = NOTHING;
          this.label(0, taint[d] | taint[r] ? spanBetween(least, greatest) : undefined);
          rule(shadow);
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
  private passing(flow: Flow, rule: Rule): Rule {
    const { halves, taint } = this;
    const { at } = halves;
    const { instruction, copies, results } = flow;
    const { mnemonic, d, r } = instruction;
    if (results.length + copies.length === 0) return rule;
    if (mnemonic === 'mov' || mnemonic === 'movw') {
      const last = copies.length - 1;
      return (shadow) => {
        at[d] = at[r];
        at[d + last] = at[r + last];
        rule(shadow);
      };
    }
    const setsFlags = results.includes(SREG);
    if (copies.length === 0 && results.every((address) => address === d || address === SREG)) {
      const [written] = results;
      return (shadow) => {
        if (setsFlags) this.begun = NOTHING;
        at[written] = undefined;
        rule(shadow);
      };
    }
    const pops = mnemonic === 'pop';
    return (shadow) => {
      if (setsFlags || (copies.length > 0 && halves.addressOf(copies[0].to) === SREG))
        this.begun = NOTHING;
      halves.apply(flow);
      if (pops && taint[SPL] | taint[SPH]) this.forget(d);
      rule(shadow);
    };
  }

  private read(into: Byte, register: number): Byte {
    into.value = this.data[register];
    into.taint = this.taint[register];
    into.half = this.halves.at[register];
    return into;
  }

  private spanAt(low: number): Span {
    return spanOfPair(this.read(this.low, low), this.read(this.high, low + 1));
  }

  /** A public number needs no span. */
  private label(register: number, span: Span | undefined): void {
    const { at } = this.halves;
    at[register] = span && ++this.serial;
    at[register + 1] = span && { low: this.serial, span };
  }

  private beginning({ instruction: { mnemonic, d, r, constant } }: Flow, rule: Rule): Rule {
    const kind = mnemonic !== 'add' ? DIFFERENCE : d === r ? DOUBLE : SUM;
    const given = mnemonic === 'subi' ? Object.assign(new Byte(), { value: constant }) : undefined;
    return (shadow) => {
      this.read(this.a, d);
      this.second = given ?? this.read(this.b, r);
      this.begun = kind;
      this.halves.at[d] = this.result = ++this.serial;
      rule(shadow);
    };
  }

  private completing({ instruction: { mnemonic, d, r, constant } }: Flow, rule: Rule): Rule {
    const subtracts = mnemonic !== 'adc';
    const given = mnemonic === 'sbci' ? Object.assign(new Byte(), { value: constant }) : undefined;
    const complete = (doubles: boolean): Half => {
      const a = spanOfPair(this.a, this.read(this.high, d));
      const b = spanOfPair(this.second, given ?? this.read(this.high, r));
      return {
        low: this.result,
        span: doubles ? doubled(a) : added(a, subtracts ? negated(b) : b),
      };
    };
    return (shadow) => {
      const { begun } = this;
      const follows = begun !== NOTHING && (begun === DIFFERENCE) === subtracts;
      this.halves.at[d] = follows ? complete(begun === DOUBLE && d === r) : undefined;
      this.begun = NOTHING;
      rule(shadow);
    };
  }

  private accessing({ instruction }: Flow, rule: Rule): Rule {
    const { halves, data, taint } = this;
    const { at } = halves;
    const { mnemonic, pointer: form = '', d, r } = instruction;
    const access = pointerAccess(instruction);
    const { pointer, offset } = access;
    const step = form.length < 2 ? 0 : form.startsWith('-') ? -1 : 1;
    const [stores, fromFlash] = [mnemonic.startsWith('st'), mnemonic.endsWith('lpm')];
    return (shadow) => {
      const address = firstAddress(access, data);
      const span = taint[pointer] | taint[pointer + 1] ? this.spanAt(pointer) : undefined;
      // Another secret would have loaded another byte.
      if (!stores) at[d] = span || fromFlash ? undefined : at[address];
      else if (address === SREG) this.begun = NOTHING;
      else halves.put(address, at[r]);
      if (span) this.accessed = offset === 0 ? span : shifted(span, offset);
      if (step !== 0) this.label(pointer, span && shifted(span, step));
      rule(shadow);
    };
  }
}
