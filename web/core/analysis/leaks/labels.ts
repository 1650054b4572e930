/** Labels that stay with a byte as it is copied about, and are lost when anything else is written. */
import * as chips from '../../program/chips';
import {
  firstAddress,
  fixedWrites,
  pointerAccess,
  type IndirectAccess,
} from '../../program/debug/effects';
import { decodeInstruction, type Instruction } from '../../program/debug/instruction';
import type { Machine } from '../../avr/machine';

// Local copies: these are read for most instructions, and some loaders make each import a getter.
const { IO_START, SPH, SPL } = chips;

type Spot = number | IndirectAccess;

/** Where an instruction takes bytes from, and where it puts them. */
export interface Flow {
  readonly instruction: Instruction;
  readonly copies: readonly { readonly from: Spot; readonly to: Spot }[];
  /** The registers that it computes with, tests, or takes an address from. */
  readonly operands: readonly number[];
  /** What it writes, other than by copying. */
  readonly results: readonly number[];
}

/** A taint rule, as a follower sees it: it passes on what the rule works on, and never looks at that. */
export type Step<Subject> = (subject: Subject) => void;

/** Sees instructions just before the taint rules do. */
export interface Follower {
  /** Gives a rule that does its own work and then that of `rule`. It serves wherever the opcode recurs. */
  ahead<Subject>(flow: Flow, rule: Step<Subject>): Step<Subject>;
}

function copiesOf(instruction: Instruction): Flow['copies'] {
  const { mnemonic, d, r, address } = instruction;
  switch (mnemonic) {
    case 'mov':
      return [{ from: r, to: d }];
    case 'movw':
      return [0, 1].map((i) => ({ from: r + i, to: d + i }));
    case 'ld':
    case 'ldd':
      return [{ from: pointerAccess(instruction), to: d }];
    case 'st':
    case 'std':
      return [{ from: r, to: pointerAccess(instruction) }];
    case 'lds':
    case 'in':
      return [{ from: address, to: d }];
    case 'sts':
    case 'out':
      return [{ from: r, to: address }];
    case 'push':
      return [{ from: r, to: { pointer: SPL, offset: 0, bytes: 1 } }];
    case 'pop':
      return [{ from: { pointer: SPL, offset: 1, bytes: 1 }, to: d }];
    default:
      return [];
  }
}

function operandsOf(instruction: Instruction, copies: boolean): number[] {
  const { mnemonic, pattern, d, r } = instruction;
  if (/^(ldd?|std?|e?lpm|e?ijmp|e?icall)$/.test(mnemonic)) {
    const { pointer } = pointerAccess(instruction);
    return [pointer, pointer + 1];
  }
  if (copies || mnemonic === 'ldi' || (d === r && /^(eor|sub|sbc)$/.test(mnemonic))) return [];
  if (mnemonic === 'adiw' || mnemonic === 'sbiw') return [d, d + 1];
  return [...(pattern.includes('d') ? [d] : []), ...(pattern.includes('r') ? [r] : [])];
}

/** Undefined for a reserved opcode. */
export function flowAt(flash: Uint16Array, pcWords: number): Flow | undefined {
  const instruction = decodeInstruction(flash, 2 * pcWords);
  if (!instruction) return undefined;
  const copies = copiesOf(instruction);
  return {
    instruction,
    copies,
    operands: operandsOf(instruction, copies.length > 0),
    results: fixedWrites(instruction).filter((at) => !copies.some(({ to }) => to === at)),
  };
}

export class Labels<Label> {
  /** By data address. */
  readonly at: (Label | undefined)[];
  private readonly data: Uint8Array;
  private readonly ramStart: number;

  constructor(machine: Machine) {
    const { cpu } = machine;
    this.data = cpu.data;
    this.ramStart = cpu.ramStart;
    this.at = new Array<Label | undefined>(cpu.data.length).fill(undefined);
    const returnBytes = cpu.pc22Bits ? 3 : 2;
    machine.onCall(() => this.at.fill(undefined, cpu.SP + 1, cpu.SP + 1 + returnBytes));
  }

  addressOf(spot: Spot): number {
    return typeof spot === 'number' ? spot : firstAddress(spot, this.data);
  }

  /** A byte with this label is stored. A peripheral need not give back what it was given. */
  put(target: number, label: Label | undefined): void {
    const keeps = target < IO_START || target >= this.ramStart || target === SPL || target === SPH;
    if (target < this.at.length) this.at[target] = keeps ? label : undefined;
  }

  /** Does to the labels what the instruction is about to do to the bytes. */
  apply({ copies, results }: Flow): void {
    const { at } = this;
    for (let i = 0; i < copies.length; i++) {
      this.put(this.addressOf(copies[i].to), at[this.addressOf(copies[i].from)]);
    }
    for (let i = 0; i < results.length; i++) at[results[i]] = undefined;
  }
}
