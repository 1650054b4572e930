import type { Chip } from '../../program/chips';
import type { Program } from '../../program/program';
import { keyPlaceOf } from './operations';
import type { Scheme } from './scheme';

export interface KeyStorage {
  readonly bytes: number;
  /** It does not depend on the clock, and is no part of any operation's cycles. */
  readonly writeMilliseconds: number;
}

export function storageOn({ io }: Chip, bytes: number): KeyStorage {
  return { bytes, writeMilliseconds: Math.round(bytes * io.eepromWriteMs * 10) / 10 };
}

/**
 * What it takes to store a public key in EEPROM. Undefined if the program reads it from SRAM, or
 * `op` does not read it. Without `op`, it is an exchange.
 */
export function keyStorageOf(
  { chip, keyPlace }: Pick<Program, 'chip' | 'keyPlace'>,
  scheme: Scheme,
  op = 'encaps',
): KeyStorage | undefined {
  const readsKey = op === 'encaps' || (op === 'decaps' && scheme.decapsNeedsPublicKey);
  return readsKey && keyPlaceOf(scheme, keyPlace) === 'eeprom'
    ? storageOn(chip, scheme.bytes.pk)
    : undefined;
}
