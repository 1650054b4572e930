/** Every scheme, by its descriptor. A family adds itself to `FAMILIES`. */
import { chipNamed } from '../avr/chips';
import type { ReadAsset } from '../catalogue';
import type { ImageEntry } from '../manifest';
import type { Family } from '../run/kem/family';
import type { Kernel } from '../run/kem/kernel';
import type { Library } from '../run/resolve';
import { BEARS_FAMILY } from '../schemes/threebears/family';
import { keyStorageOf, type KeyStorage } from './calls';
import { HYBRID_FAMILY } from './families/hybrid';
import { ML_KEM_FAMILY } from './families/ml-kem';
import { RLIZARD_FAMILY } from './families/rlizard';
import { X25519_FAMILY } from './families/x25519';
import type { OperationName } from './operation-names';
import { findScheme, type Scheme } from './scheme';

export type { Field, KnownAnswerDigests, Scheme } from './scheme';

export const FAMILIES: readonly Family[] = [
  BEARS_FAMILY,
  ML_KEM_FAMILY,
  RLIZARD_FAMILY,
  X25519_FAMILY,
  HYBRID_FAMILY,
];

export const SCHEMES: readonly Scheme[] = FAMILIES.flatMap(({ schemes }) => schemes);

export const KERNELS: readonly Kernel[] = [...new Set(SCHEMES.flatMap(({ kernels }) => kernels))];

/** Whichever scheme has it. Undefined for one of a KEM's own operations. */
export function kernelNamed(name: OperationName): Kernel | undefined {
  return KERNELS.find((kernel) => kernel.name === name);
}

export function familyOfImage(image: ImageEntry): Family {
  const scheme = schemeNamed(image.scheme);
  return FAMILIES.filter(({ schemes }) => schemes.includes(scheme))[0];
}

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
