import { InputError, quoted } from '../base/errors';
import { ATMEGA128_IO, ATMEGA1284_IO, ATMEGA2560_IO, ATMEGA328P_IO, type IoMap } from './io-maps';

export interface Chip {
  /** As avr-gcc's -mmcu spells it. */
  readonly name: string;
  readonly label: string;
  readonly flashBytes: number;
  readonly ramStart: number;
  /** The last address of SRAM. */
  readonly ramEnd: number;
  readonly eepromBytes: number;
  readonly io: IoMap;
}

const ATMEGA1284 = {
  flashBytes: 0x20000,
  ramStart: 0x100,
  ramEnd: 0x40ff,
  eepromBytes: 4096,
  io: ATMEGA1284_IO,
};

export const CHIPS: readonly Chip[] = [
  {
    name: 'atmega328p',
    label: 'ATmega328P',
    flashBytes: 0x8000,
    ramStart: 0x100,
    ramEnd: 0x8ff,
    eepromBytes: 1024,
    io: ATMEGA328P_IO,
  },
  {
    name: 'atmega128',
    label: 'ATmega128',
    flashBytes: 0x20000,
    ramStart: 0x100,
    ramEnd: 0x10ff,
    eepromBytes: 4096,
    io: ATMEGA128_IO,
  },
  { name: 'atmega1284', label: 'ATmega1284', ...ATMEGA1284 },
  { name: 'atmega1284p', label: 'ATmega1284P', ...ATMEGA1284 },
  {
    name: 'atmega2560',
    label: 'ATmega2560',
    flashBytes: 0x40000,
    ramStart: 0x200,
    ramEnd: 0x21ff,
    eepromBytes: 4096,
    io: ATMEGA2560_IO,
  },
];

export const CHIP_NAMES = CHIPS.map((chip) => chip.name).join(', ');

export function chipNamed(name: string): Chip {
  const chip = CHIPS.find((candidate) => candidate.name === name.toLowerCase());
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

/** Data addresses that every supported chip shares. */
export const RAMPZ = 0x5b;
export const EIND = 0x5c;
export const SPL = 0x5d;
export const SPH = 0x5e;
export const SREG = 0x5f;

/** The bits of SREG. */
export const FLAG = { C: 1, Z: 2, N: 4, V: 8, S: 16, H: 32, T: 64, I: 128 } as const;

/** The clock only turns cycles into time. The default is an Arduino's. */
export const CLOCK_MHZ = { min: 0.1, max: 100, default: 16 } as const;
