/** What the page and the command line both say about an image. */
import { formatCount } from '../../base/format';
import type { KeyStorage } from './key-storage';
import type { Scheme } from './scheme';

export const LEAKY_IMAGE_NOTE = 'This image is not constant time, on purpose.';

export function formatWriteTime({ writeMilliseconds }: KeyStorage): string {
  return `${(writeMilliseconds / 1000).toFixed(2)} s`;
}

export function describeKeyStorage(storage: KeyStorage): string {
  const { bytes, writeMilliseconds } = storage;
  const rate = `${formatCount(bytes)} bytes at ${(writeMilliseconds / bytes).toFixed(1)} ms each`;
  return `Storing the public key in EEPROM takes ${formatWriteTime(storage)} (${rate}), which the cycles leave out.`;
}

export const OUTSIDE_RAM = 'public key and capsule outside RAM';

/** Where the messages of a program that uses the port have to live. */
export function describeOutside({ bytes }: Scheme): string {
  return `The public key and capsule pass through callbacks, and no figure counts room for them. Encapsulation reads the key more than once, so its ${formatCount(bytes.pk)} bytes must lie in flash, EEPROM or another store.`;
}

export const CALLBACKS_NOTE = 'The callbacks never wait, so a real line adds its own time.';

export function describeCallbacks(cycles: number): string {
  return `The cycles include ${formatCount(cycles)} in callbacks. ${CALLBACKS_NOTE}`;
}

/** Both of those. The cycles are undefined if no callback of ours was called. */
export function portNotes(scheme: Scheme, callbackCycles: number | undefined): string[] {
  return [describeOutside(scheme), ...(callbackCycles ? [describeCallbacks(callbackCycles)] : [])];
}
