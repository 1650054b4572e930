/** Catches a load or store outside a call's own memory, at the instruction that makes it. */
import type { Inspector } from '../../avr/execute';
import { PORT_REGISTERS } from '../../avr/peripherals/port';
import { formatAddress, plural } from '../../base/format';
import { oncePer } from '../../base/memo';
import { IO_START, RAMPZ, returnAddressBytes, SPL, SREG } from '../../program/chips';
import {
  dataAddressName,
  firstAddress,
  indirectWrite,
  pointerAccess,
  wordAt,
  type IndirectAccess,
} from '../../program/debug/effects';
import { decodeInstruction } from '../../program/debug/instruction';
import { loadedEnd, type RamRange } from '../../program/layout';
import type { Program } from '../../program/program';
import type { Run } from '../../run/run';

export interface Stray {
  /** The byte address of the instruction. */
  readonly pc: number;
  readonly kind: 'store' | 'load';
  readonly address: number;
}

/** What a call may use, besides the registers, SP, SREG, RAMPZ and its own stack. */
export interface Allowed {
  readonly writable: readonly RamRange[];
  /** As well as what is writable. Without it, a load may come from anywhere. */
  readonly readable?: readonly RamRange[];
}

const [LOAD, STORE] = [1, 2];
const ADDRESSES = 0x10000;
const PROCESSOR: readonly RamRange[] = [
  { address: 0, bytes: IO_START },
  { address: RAMPZ, bytes: 1 },
  { address: SPL, bytes: SREG + 1 - SPL },
];

interface Access {
  /** `LOAD` or `STORE`. */
  readonly right: number;
  readonly at: number | IndirectAccess;
}

function accessAt({ flash, chip }: Program, pcWords: number): Access | null {
  const instruction = decodeInstruction(flash, 2 * pcWords);
  if (!instruction) return null;
  const { mnemonic, address } = instruction;
  const written = indirectWrite(instruction, chip);
  if (written) return { right: STORE, at: written };
  if (/^(sts|out|sbi|cbi)$/.test(mnemonic)) return { right: STORE, at: address };
  if (/^(lds|in|sbi[cs])$/.test(mnemonic)) return { right: LOAD, at: address };
  if (mnemonic === 'pop') return { right: LOAD, at: { pointer: SPL, offset: 1, bytes: 1 } };
  return /^ldd?$/.test(mnemonic) ? { right: LOAD, at: pointerAccess(instruction) } : null;
}

/** By word address. Each is filled in when its instruction first runs. */
const accessesOf = oncePer((program: Program) => {
  const words = loadedEnd(program) >> 1;
  return new Array<Access | null | undefined>(words + 1).fill(undefined);
});

/** The registers that a program writes in order to read the EEPROM, or to use the port. */
export function messageRegisters({ chip: { io }, keyPlace }: Program): RamRange[] {
  const names = keyPlace === 'port' ? PORT_REGISTERS : ['EEARL', 'EEARH', 'EECR'];
  return names.map((name) => ({ address: io.registers[name] ?? 0, bytes: 1 }));
}

/** Make it the machine's inspector at cycle 0. */
export class StrayWatch implements Inspector {
  first: Stray | undefined;
  /** The lowest address that was used as stack, however SP came to be below it. */
  lowest = ADDRESSES;
  private readonly rights = new Uint8Array(ADDRESSES);
  private readonly accesses: (Access | null | undefined)[];
  private readonly data: Uint8Array;
  /** The lowest address of the caller's return address, which is no longer the call's own stack. */
  private readonly returnAt: number;

  constructor(
    private readonly run: Run,
    { writable, readable }: Allowed,
  ) {
    this.accesses = accessesOf(run.program);
    this.data = run.machine.cpu.data;
    this.returnAt = run.callerSp + 1 - returnAddressBytes(run.program.chip);
    const grant = (right: number, ranges: readonly RamRange[]): void => {
      for (const { address, bytes } of ranges) this.rights.fill(right, address, address + bytes);
    };
    grant(LOAD, readable ?? [{ address: 0, bytes: ADDRESSES }]);
    // Arguments that do not fit the registers lie just above the return address.
    const stacked = run.places.filter((place, i) => place !== run.buffers[i]);
    grant(LOAD | STORE, [...PROCESSOR, ...stacked, ...writable]);
  }

  beforeInstruction(pcWords: number): void {
    let access = this.accesses[pcWords];
    if (access === undefined) access = this.accesses[pcWords] = accessAt(this.run.program, pcWords);
    if (access === null || this.first) return;
    const { right, at } = access;
    const address = typeof at === 'number' ? at : firstAddress(at, this.data);
    const bySp = typeof at !== 'number' && at.pointer === SPL;
    if (!bySp && this.rights[address] & right) return;
    // An interrupt may overwrite all that lies below SP.
    if (this.isStackRoom(address) && (bySp || address > wordAt(this.data, SPL)))
      this.lowest = Math.min(this.lowest, address);
    else this.first = { pc: 2 * pcWords, kind: right === STORE ? 'store' : 'load', address };
  }

  private isStackRoom(address: number): boolean {
    return address >= this.run.machine.stack.floor && address < this.returnAt;
  }
}

/** So near to a buffer, a stray has probably run off its end. */
const NEAR_BYTES = 16;

function describeAddress({ buffers, program, callerSp, machine }: Run, address: number): string {
  const { chip, freeRamStart } = program;
  if (address < chip.ramStart) return `the I/O register ${dataAddressName(chip, address)}`;
  const where = formatAddress(address);
  const gaps = buffers
    .filter(({ bytes }) => bytes > 0)
    .map(({ name, bytes, address: start }) => {
      const index = address - start;
      return { name, index, gap: Math.max(0, -index, index + 1 - bytes) };
    });
  const near = gaps.sort((a, b) => a.gap - b.gap).at(0);
  if (near?.gap === 0) return `${near.name}[${near.index}], which is an input`;
  if (address < freeRamStart) return `${where}, in static data`;
  if (near && near.gap <= NEAR_BYTES) {
    const side = near.index < 0 ? 'before the start' : 'past the end';
    return `${where}, ${plural(near.gap, 'byte')} ${side} of ${near.name}`;
  }
  if (address > chip.ramEnd) return `${where}, which is outside SRAM`;
  if (address > callerSp) return `${where}, in its caller's stack`;
  if (address > callerSp - returnAddressBytes(chip)) return `${where}, its own return address`;
  if (address >= machine.stack.lowest - NEAR_BYTES) return `${where}, below the stack pointer`;
  return `${where}, which is in none of its buffers`;
}

export function describeStray(run: Run, { kind, address }: Stray): string {
  return `It ${kind === 'store' ? 'stores to' : 'loads from'} ${describeAddress(run, address)}.`;
}
