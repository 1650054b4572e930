import { InputError, quoted } from '../base/errors';
import * as maps from './io-maps';

export interface Chip {
  /** As avr-gcc's -mmcu spells it. */
  readonly name: string;
  readonly label: string;
  readonly flashBytes: number;
  readonly ramStart: number;
  /** The last address of SRAM. */
  readonly ramEnd: number;
  readonly eepromBytes: number;
  readonly io: maps.IoMap;
}

type Build = Omit<Chip, 'name' | 'label'>;

function build(flashKb: number, sramKb: number, eepromBytes: number, io: maps.IoMap): Build {
  const ramStart = io === maps.ATMEGA2560_IO ? 0x200 : 0x100;
  // A product with 2.5 would be kept as a fraction, and slow every sum that it comes into.
  const ramEnd = ramStart + Math.round(1024 * sramKb) - 1;
  return { flashBytes: 1024 * flashKb, ramStart, ramEnd, eepromBytes, io };
}

function named(numbers: string, shared: Build): Chip[] {
  return numbers.split(' ').map((number) => ({
    name: `atmega${number.toLowerCase()}`,
    label: `ATmega${number}`,
    ...shared,
  }));
}

const ATMEGA168 = build(16, 1, 512, maps.ATMEGA328P_IO);
const ATMEGA644P = build(64, 4, 2048, maps.ATMEGA644P_IO);
const ATMEGA128 = build(128, 4, 4096, maps.ATMEGA128_IO);

export const CHIPS: readonly Chip[] = [
  ...named('168', ATMEGA168),
  ...named('328P 328', build(32, 2, 1024, maps.ATMEGA328P_IO)),
  ...named('32U4', build(32, 2.5, 1024, maps.ATMEGA32U4_IO)),
  ...named('644P', ATMEGA644P),
  ...named('128', ATMEGA128),
  ...named('1284 1284P', build(128, 16, 4096, maps.ATMEGA1284_IO)),
  ...named('2560', build(256, 8, 4096, maps.ATMEGA2560_IO)),
];

/** Accepted by name, but left out of lists. Each has the registers of a chip above. */
export const CHIP_VARIANTS: readonly Chip[] = [
  ...named('168A 168P 168PA', ATMEGA168),
  ...named('644A 644PA', ATMEGA644P),
  ...named('128A', ATMEGA128),
  ...named('1280', build(128, 8, 4096, maps.ATMEGA2560_IO)),
];

export const CHIP_NAMES = CHIPS.map((chip) => chip.name).join(', ');

export function chipNamed(name: string): Chip {
  const isNamed = (chip: Chip): boolean => chip.name === name.toLowerCase();
  const chip = CHIPS.find(isNamed) ?? CHIP_VARIANTS.find(isNamed);
  if (chip) return chip;
  throw new InputError(`The chip ${quoted(name)} is not supported. Choose from ${CHIP_NAMES}.`);
}

export function sramBytes({ ramStart, ramEnd }: Chip): number {
  return ramEnd + 1 - ramStart;
}

/** Past 128 KB of flash, the program counter needs a third byte. */
export function returnAddressBytes(chip: Chip): number {
  return chip.flashBytes > 0x20000 ? 3 : 2;
}

/** The data space begins with the registers. */
export const REGISTERS = 32;
/** The data address of I/O address 0. */
export const IO_START = REGISTERS;
/** The register that avr-gcc keeps at zero. */
export const ZERO_REGISTER = 1;

/** Data addresses that every supported chip shares. */
export const MCUCR = 0x55;
export const RAMPZ = 0x5b;
export const EIND = 0x5c;
export const SPL = 0x5d;
export const SPH = 0x5e;
export const SREG = 0x5f;

/** The bits of SREG. */
export const FLAG = { C: 1, Z: 2, N: 4, V: 8, S: 16, H: 32, T: 64, I: 128 } as const;

/** The clock only turns cycles into time. The default is an Arduino's. */
export const CLOCK_MHZ = { min: 0.1, max: 100, default: 16 } as const;
