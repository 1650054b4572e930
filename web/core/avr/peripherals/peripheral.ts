/** What the peripherals share: finding their registers, and saving their state. */
import type { CPU } from 'avr8js';
import type { Warning } from '../../base/warning';
import { CLOCK_MHZ } from '../../program/chips';
import type { IoMap } from '../../program/io-maps';

export type Interrupt = Parameters<CPU['queueInterrupt']>[0];

/** The values of SM2 to SM0 in which more than the watchdog and the EEPROM runs. */
export const SleepMode = { Idle: 0, AdcNoiseReduction: 1, PowerSave: 3, ExtendedStandby: 7 };

/** Its state is its own fields that hold a number, a boolean or bytes that it never changes. */
export interface Peripheral {
  /** Every callback that it leaves on the CPU's clock, so that a snapshot can name them. */
  readonly events: readonly (() => void)[];
  /**
   * Names its power reduction bit, such as USART0 for PRUSART0. Its events then wait while that bit
   * or a sleep stops its clock, so it needs no `sleep`, `wake` or `power` of its own.
   */
  readonly unit?: string;
  /** The clock of its `unit` has stopped, or started again. */
  clockChanged?(running: boolean): void;
  /** A snapshot has been restored, with its clock. */
  restored?(): void;
  /** The cycle counter is about to go back by `cycles`. */
  rewindClock?(cycles: number): void;
  sleep?(mode: number): void;
  wake?(): void;
  /** A power reduction register was written. `isOff` takes the name of a bit, such as PRTIM1. */
  power?(isOff: (bit: string) => boolean): void;
  /** What the program has so far asked of it that the simulation cannot give. */
  warnings?(): readonly Warning[];
}

export type PeripheralState = Readonly<Record<string, unknown>>;

function isState(value: unknown): boolean {
  return typeof value === 'number' || typeof value === 'boolean' || value instanceof Uint8Array;
}

/** Gives `earlier` itself if nothing has changed, as most peripherals lie idle through a run. */
export function stateOf(peripheral: object, earlier?: PeripheralState): PeripheralState {
  const fields = peripheral as PeripheralState;
  for (const name in fields) {
    if (isState(fields[name]) && fields[name] !== earlier?.[name]) {
      return Object.fromEntries(Object.entries(fields).filter(([, value]) => isState(value)));
    }
  }
  return earlier ?? {};
}

/** The EEPROM and the watchdog have oscillators of their own, so their times need a CPU clock. */
export const CLOCK_HZ = CLOCK_MHZ.default * 1e6;

export function cyclesIn(milliseconds: number): number {
  return Math.round((milliseconds * CLOCK_HZ) / 1000);
}

/** Four cycles after the instruction that opens a timed sequence, which itself takes up to two. */
const WINDOW_CYCLES = 5;

/** Starts a timed sequence. `close` runs when it is too late for the second write. */
export function openWindow(cpu: CPU, close: () => void): void {
  cpu.clearClockEvent(close);
  cpu.addClockEvent(close, WINDOW_CYCLES);
}

/** The address of the first of these registers that the chip has, or 0. */
export function register(io: IoMap, ...names: string[]): number {
  return names.map((name) => io.registers[name]).find((found) => found !== undefined) ?? 0;
}

/** The addresses of the chip's registers whose names match. */
export function registersLike(io: IoMap, names: RegExp): number[] {
  return Object.keys(io.registers)
    .filter((name) => names.test(name))
    .map((name) => register(io, name));
}

/** avr8js's types leave out that an address may have no hook. */
export function hookAt<Hook>(
  hooks: Readonly<Record<number, Hook>>,
  address: number,
): Hook | undefined {
  return hooks[address];
}

/** Calls `listener` once a write to `address` has done all that it did before. */
export function afterWrite(cpu: CPU, address: number, listener: () => void): void {
  const write = hookAt(cpu.writeHooks, address);
  cpu.writeHooks[address] = (value, old, at, mask) => {
    if (!write?.(value, old, at, mask)) cpu.data[address] = value;
    listener();
    return true;
  };
}

/** An interrupt whose flag and enable bit share a register. */
export function ownFlag(
  address: number,
  at: number,
  flagMask: number,
  enableMask: number,
): Interrupt {
  return { address, flagRegister: at, flagMask, enableRegister: at, enableMask };
}

/** The word address of the first of these vectors that the chip has, or 0. */
export function vector(io: IoMap, ...names: string[]): number {
  return 2 * (names.map((name) => io.vectors[name]).find((found) => found !== undefined) ?? 0);
}

/** Makes an interrupt pending exactly if its flag and its enable bit say so. */
export function refresh(cpu: CPU, interrupt: Interrupt): void {
  cpu.clearInterrupt(interrupt, false);
  cpu.updateInterruptEnable(interrupt, cpu.data[interrupt.enableRegister]);
}
