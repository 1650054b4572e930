/** The user's chip, application and power supply. */
import { CLOCK_MHZ, type Chip } from '../../program/chips';

export interface Conditions {
  /** Undefined judges each image on the chip that it was built for. */
  readonly chip: Chip | undefined;
  readonly clockMHz: number;
  readonly milliamps: number;
  readonly volts: number;
  readonly appRamBytes: number;
  readonly appFlashBytes: number;
  readonly appEepromBytes: number;
  readonly timeLimitMs: number | undefined;
}

export type Quantity = Exclude<keyof Conditions, 'chip'>;

export interface QuantityRule {
  /** In a link, and after `--` on the command line. */
  readonly name: string;
  readonly about: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
}

const BYTES = { unit: 'bytes', min: 0, max: 1_000_000, whole: true };

export const QUANTITIES: Readonly<Record<Quantity, QuantityRule>> = {
  clockMHz: { name: 'clock', about: 'the clock', unit: 'MHz', ...CLOCK_MHZ, whole: false },
  milliamps: {
    name: 'current',
    about: 'the supply current',
    unit: 'mA',
    min: 0.001,
    max: 1000,
    whole: false,
  },
  volts: {
    name: 'voltage',
    about: 'the supply voltage',
    unit: 'V',
    min: 0.5,
    max: 12,
    whole: false,
  },
  appRamBytes: { name: 'app-ram', about: "the application's own RAM", ...BYTES },
  appFlashBytes: { name: 'app-flash', about: "the application's own flash", ...BYTES },
  appEepromBytes: { name: 'app-eeprom', about: "the application's own EEPROM", ...BYTES },
  timeLimitMs: {
    name: 'time',
    about: 'the time allowed',
    unit: 'ms',
    min: 0.001,
    max: 1e9,
    whole: false,
  },
};

export const QUANTITY_KEYS = Object.keys(QUANTITIES) as readonly Quantity[];

/** The current is a round assumption, not a measurement. */
export const DEFAULT_CONDITIONS: Conditions = {
  chip: undefined,
  clockMHz: CLOCK_MHZ.default,
  milliamps: 10,
  volts: 5,
  appRamBytes: 0,
  appFlashBytes: 0,
  appEepromBytes: 0,
  timeLimitMs: undefined,
};

export function millisecondsOf(cycles: number, { clockMHz }: Pick<Conditions, 'clockMHz'>): number {
  return cycles / clockMHz / 1000;
}

export function millijoulesOf(cycles: number, conditions: Conditions): number {
  return (millisecondsOf(cycles, conditions) * conditions.milliamps * conditions.volts) / 1000;
}

export function formatEnergy(millijoules: number): string {
  const digits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return `${millijoules.toLocaleString('en-US', digits)} mJ`;
}
