/** Every scheme, by its descriptor. A family adds itself to `FAMILIES`. */
import { chipNamed } from '../program/chips';
import type { ReadAsset } from '../run/catalogue';
import type { ImageEntry } from '../run/manifest';
import type { Family } from '../run/kem/family';
import type { Kernel } from '../run/kem/kernel';
import type { Library } from '../run/kem/identify';
import { BEARS_FAMILY } from './threebears/family';
import { keyStorageOf, type KeyStorage } from '../run/kem/key-storage';
import { HYBRID_FAMILY } from './hybrid/descriptor';
import { ML_KEM_FAMILY } from './ml-kem/descriptor';
import { RLIZARD_FAMILY } from './rlizard/descriptor';
import { X25519_FAMILY } from './x25519/descriptor';
import { KEM_OPERATIONS, type OperationName } from '../run/kem/entry-points';
import { CALLBACKS_NOTE, describeOutside } from '../run/kem/explain-image';
import { findScheme, type Scheme } from '../run/kem/scheme';

export type { Field, KnownAnswerDigests, Scheme } from '../run/kem/scheme';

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
export function libraryOf(read: ReadAsset, between?: Library['between']): Library {
  const recipes: Library['recipes'] = async () => (await import('./recipes')).RECIPES;
  return { read, schemes: SCHEMES, recipes, between };
}

export function keyStorageOfImage(
  { mcu, publicKey, scheme }: ImageEntry,
  op?: string,
): KeyStorage | undefined {
  return keyStorageOf({ chip: chipNamed(mcu), keyPlace: publicKey }, schemeNamed(scheme), op);
}

/** What qualifies the figures of an image that uses the port. Without `op`, it is an exchange. */
export function portNotesOfImage({ publicKey, scheme }: ImageEntry, op?: string): string[] {
  const isKem = op === undefined || KEM_OPERATIONS.some((name) => name === op);
  return publicKey === 'port' && isKem
    ? [describeOutside(schemeNamed(scheme)), CALLBACKS_NOTE]
    : [];
}
