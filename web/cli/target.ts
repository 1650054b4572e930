import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { MAX_ELF_BYTES } from '../core/avr/elf';
import { KEY_PLACES, type KeyPlace } from '../core/avr/program';
import { parseManifest, type ImageEntry } from '../core/catalogue';
import type { OperationName } from '../core/kem/operations';
import { libraryOf, SCHEMES } from '../core/kem/schemes';
import { DEFAULT_SEED } from '../core/kem/seed';
import { resolveProgram, type LoadedProgram } from '../core/run/resolve';
import type { Origin } from '../core/run/subject';
import type { Context } from './context';
import { assetsIn, readLimited } from './files';

export const DEFAULT_SCHEME = SCHEMES[0].name;

export interface TargetOptions {
  readonly scheme?: string;
  readonly mcu?: string;
  readonly publicKey?: KeyPlace;
}

export function publicKeyOption(): Option {
  return new Option(
    '--public-key <PLACE>',
    'where a FILE reads the public key, if it does not say',
  ).choices(KEY_PLACES);
}

export function namesFile(target: string, images: readonly ImageEntry[]): boolean {
  return !images.some(({ id }) => id === target) && (existsSync(target) || /[./\\]/.test(target));
}

/** IMAGE|FILE: an image or an example by its id, or else the path of a file. */
export async function originOf(
  target: string,
  context: Context,
  maxBytes = MAX_ELF_BYTES,
): Promise<Origin> {
  const { images, examples } = await parseManifest(assetsIn(context.appFolder));
  if (namesFile(target, images))
    return { kind: 'file', name: target, bytes: readLimited(target, maxBytes) };
  return { kind: examples?.some(({ id }) => id === target) ? 'example' : 'image', name: target };
}

export async function loadTarget(
  target: string,
  { scheme, mcu, publicKey, op }: TargetOptions & { readonly op?: OperationName },
  context: Context,
): Promise<LoadedProgram> {
  const subject = {
    origin: await originOf(target, context),
    scheme,
    mcu,
    publicKey,
    op,
    seed: DEFAULT_SEED,
  };
  return resolveProgram(subject, libraryOf(assetsIn(context.appFolder)));
}
