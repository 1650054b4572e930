/** The taint rules of instructions that work on registers alone. */
import * as chips from '../../program/chips';
import type { Instruction } from '../../program/debug/instruction';
import * as arithmetic from './arithmetic';
import type { Rule } from './shadow';

// Local copies: these run for most instructions, and some loaders make each import a getter.
const { SREG } = chips;
const { C, Z, N, V, S, H } = chips.FLAG;
const { and, chainedDifference, difference, logic, or, product, shiftLeft, shiftRight, sum } =
  arithmetic;
const { FLAGS_SHIFT } = arithmetic;

// prettier-ignore
type AluMnemonic =
  | 'mov' | 'movw' | 'ldi' | 'swap' | 'add' | 'adc' | 'sub' | 'sbc' | 'cp' | 'cpc' | 'subi' | 'sbci'
  | 'cpi' | 'inc' | 'dec' | 'adiw' | 'sbiw' | 'neg' | 'com' | 'eor' | 'and' | 'or' | 'andi' | 'ori'
  | 'lsr' | 'asr' | 'ror' | 'mul' | 'muls' | 'mulsu' | 'fmul' | 'fmuls' | 'fmulsu';

/** The flags that each kind of instruction writes. The rest keep their taint. */
const LOGIC = Z | N | V | S;
const SHIFT = LOGIC | C;
const ARITHMETIC = SHIFT | H;

function setFlags(taint: Uint8Array, written: number, outcome: arithmetic.Outcome): void {
  taint[SREG] = (taint[SREG] & ~written) | ((outcome >> FLAGS_SHIFT) & written);
}

function setByte(taint: Uint8Array, d: number, written: number, outcome: arithmetic.Outcome): void {
  taint[d] = outcome;
  setFlags(taint, written, outcome);
}

function setWord(taint: Uint8Array, d: number, written: number, outcome: arithmetic.Outcome): void {
  taint[d + 1] = outcome >> 8;
  setByte(taint, d, written, outcome);
}

/** `carry` is the mask of the flag that is added, or 0. */
function add(d: number, r: number, carry: number): Rule {
  if (d === r) {
    return ({ data, taint }) => {
      const outcome = shiftLeft(data[d], taint[d], data[SREG] & carry, taint[SREG] & carry);
      setByte(taint, d, ARITHMETIC, outcome);
    };
  }
  return ({ data, taint }) => {
    const bit = data[SREG] & carry;
    const bitTaint = taint[SREG] & carry;
    setByte(taint, d, ARITHMETIC, sum(data[d], taint[d], data[r], taint[r], bit, bitTaint, 0x80));
  };
}

/** Subtracts register `r`, or else the constant `k`. A register minus itself is 0 minus 0. */
function subtract(d: number, r: number | undefined, k: number, name: string): Rule {
  const borrows = ['sbc', 'sbci', 'cpc'].includes(name);
  const compares = name.startsWith('cp');
  const kept = d === r ? 0 : 0xff;
  return ({ data, taint }) => {
    const a = data[d] & kept;
    const aTaint = taint[d] & kept;
    const b = r === undefined ? k : data[r] & kept;
    const bTaint = r === undefined ? 0 : taint[r] & kept;
    const outcome = borrows
      ? chainedDifference(a, aTaint, b, bTaint, data[SREG], taint[SREG])
      : difference(a, aTaint, b, bTaint);
    if (!compares) taint[d] = outcome;
    setFlags(taint, ARITHMETIC, outcome);
  };
}

function addConstant(d: number, k: number): Rule {
  return ({ data, taint }) => setByte(taint, d, LOGIC, sum(data[d], taint[d], k, 0, 0, 0, 0x80));
}

function addToWord(d: number, k: number, carry: number): Rule {
  return (shadow) => {
    const value = shadow.data[d] | (shadow.data[d + 1] << 8);
    setWord(shadow.taint, d, SHIFT, sum(value, shadow.pair(d), k, 0, carry, 0, 0x8000));
  };
}

function multiply(d: number, r: number, name: string): Rule {
  const signed = name.includes('muls');
  const shift = name.startsWith('f') ? 1 : 0;
  return ({ data, taint }) =>
    setWord(taint, 0, C | Z, product(data[d], taint[d], data[r], taint[r], signed, shift));
}

/** What comes in at the top is the bit `mask` of the byte at `from`. */
function rightShift(d: number, from: number, mask: number): Rule {
  return ({ data, taint }) => {
    const bit = data[from] & mask ? 1 : 0;
    setByte(taint, d, SHIFT, shiftRight(data[d], taint[d], bit, taint[from] & mask ? 1 : 0));
  };
}

export function aluRule(mnemonic: AluMnemonic, { d, r, constant }: Instruction): Rule {
  switch (mnemonic) {
    case 'mov':
      return ({ taint }) => (taint[d] = taint[r]);
    case 'movw':
      return (shadow) => shadow.setPair(d, shadow.pair(r));
    case 'ldi':
      return ({ taint }) => (taint[d] = 0);
    case 'swap':
      return ({ taint }) => (taint[d] = (taint[d] << 4) | (taint[d] >> 4));
    case 'add':
      return add(d, r, 0);
    case 'adc':
      return add(d, r, C);
    case 'sub':
    case 'sbc':
    case 'cp':
    case 'cpc':
      return subtract(d, r, 0, mnemonic);
    case 'subi':
    case 'sbci':
    case 'cpi':
      return subtract(d, undefined, constant, mnemonic);
    case 'inc':
      return addConstant(d, 1);
    case 'dec':
      return addConstant(d, 0xff);
    case 'adiw':
      return addToWord(d, constant, 0);
    case 'sbiw':
      return addToWord(d, constant ^ 0xffff, 1);
    case 'neg':
      return ({ data, taint }) =>
        setByte(taint, d, ARITHMETIC, difference(0, 0, data[d], taint[d]));
    case 'com':
      return ({ data, taint }) => setByte(taint, d, SHIFT, logic(data[d] ^ 0xff, taint[d]));
    case 'eor':
      return ({ data, taint }) =>
        setByte(taint, d, LOGIC, logic(data[d] ^ data[r], d === r ? 0 : taint[d] | taint[r]));
    case 'and':
      return ({ data, taint }) =>
        setByte(taint, d, LOGIC, and(data[d], taint[d], data[r], taint[r]));
    case 'or':
      return ({ data, taint }) =>
        setByte(taint, d, LOGIC, or(data[d], taint[d], data[r], taint[r]));
    case 'andi':
      return ({ data, taint }) => setByte(taint, d, LOGIC, and(data[d], taint[d], constant, 0));
    case 'ori':
      return ({ data, taint }) => setByte(taint, d, LOGIC, or(data[d], taint[d], constant, 0));
    case 'lsr':
      return rightShift(d, d, 0);
    case 'asr':
      return rightShift(d, d, 0x80);
    case 'ror':
      return rightShift(d, SREG, C);
    default:
      return multiply(d, r, mnemonic);
  }
}
