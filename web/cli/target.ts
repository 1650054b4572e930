import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { MAX_ELF_BYTES } from '../core/avr/elf';
import { KEY_PLACES, loadProgram, type KeyPlace } from '../core/avr/program';
import {
  imageNamed,
  imageWithBytes,
  loadFirmware,
  loadHost,
  readManifest,
} from '../core/catalogue';
import type { ImageEntry } from '../core/catalogue';
import { InputError } from '../core/errors';
import type { Firmware } from '../core/kem/operation-run';
import type { OperationName } from '../core/kem/operations';
import { defaultScheme, schemeNamed } from '../core/kem/schemes';
import { withReadableNames } from '../core/profile/names';
import type { Context } from './context';
import { assetsIn, readLimited } from './files';

export const DEFAULT_SCHEME = defaultScheme().name;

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

/** Options describe a FILE. They cannot make an image something else. */
export function requireOptionsFit(name: string, image: ImageEntry, options: TargetOptions): void {
  if (options.scheme !== undefined && schemeNamed(options.scheme).name !== image.scheme) {
    throw new InputError(`${name} is ${image.scheme}, not ${options.scheme}.`);
  }
  const place = image.publicKey ?? 'buffer';
  if (options.publicKey !== undefined && options.publicKey !== place) {
    throw new InputError(
      `${name} reads the public key from its ${place}, not ${options.publicKey}.`,
    );
  }
}

/** IMAGE|FILE: one of the prebuilt images by its id, or else the path of an ELF file. */
export async function loadTarget(
  target: string,
  options: TargetOptions & { readonly op?: OperationName },
  context: Context,
): Promise<Firmware> {
  const read = assetsIn(context.appFolder);
  const images = await readManifest(read);
  if (!namesFile(target, images)) {
    const image = imageNamed(images, target);
    requireOptionsFit(image.id, image, options);
    return loadFirmware(read, { ...image, mcu: options.mcu ?? image.mcu });
  }
  const elf = readLimited(target, MAX_ELF_BYTES);
  const image = imageWithBytes(images, elf);
  const scheme = options.scheme ?? image?.scheme ?? defaultScheme(options.op).name;
  const program = await withReadableNames(
    loadProgram(elf, target, options.mcu, options.publicKey ?? image?.publicKey),
  );
  return { program, host: await loadHost(read, scheme), image };
}
