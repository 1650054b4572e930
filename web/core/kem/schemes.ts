/** Every scheme, by its descriptor. A family adds one line here. */
import { chipNamed } from '../avr/chips';
import type { ReadAsset } from '../catalogue';
import type { ImageEntry } from '../manifest';
import type { Library } from '../run/resolve';
import { keyStorageOf, type KeyStorage } from './calls';
import { BABYBEAR_X25519 } from './families/hybrid';
import { ML_KEM_512 } from './families/ml-kem';
import { RLIZARD } from './families/rlizard';
import { BABYBEAR_NO_FEC, BEARS_SCHEMES } from './families/threebears';
import { X25519 } from './families/x25519';
import { findScheme, type Scheme } from './scheme';

export type { Field, KnownAnswerDigests, Scheme } from './scheme';

// prettier-ignore
export const SCHEMES: readonly Scheme[] = [
  ...BEARS_SCHEMES,
  BABYBEAR_NO_FEC,
  ML_KEM_512,
  RLIZARD,
  X25519,
  BABYBEAR_X25519,
];

export function schemeNamed(name: string): Scheme {
  return findScheme(SCHEMES, name);
}

/** The prebuilt files that `read` gives, with every scheme. */
export function libraryOf(read: ReadAsset): Library {
  return { read, schemes: SCHEMES };
}

export function keyStorageOfImage({ mcu, publicKey, scheme }: ImageEntry): KeyStorage | undefined {
  return keyStorageOf({ chip: chipNamed(mcu), keyPlace: publicKey }, schemeNamed(scheme));
}
