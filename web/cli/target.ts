import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { MAX_ELF_BYTES } from '../core/avr/elf';
import { loadProgram } from '../core/avr/program';
import { imageNamed, loadFirmware, loadHost, readManifest } from '../core/catalogue';
import { InputError } from '../core/errors';
import type { Firmware } from '../core/kem/operation-run';
import { schemeNamed } from '../core/kem/schemes';
import { withReadableNames } from '../core/profile/names';
import type { Context } from './context';
import { assetsIn, readLimited } from './files';

export const DEFAULT_SCHEME = 'babybear';

export interface TargetOptions {
  readonly scheme?: string;
  readonly mcu?: string;
}

/** IMAGE|FILE: one of the prebuilt images by its id, or else the path of an ELF file. */
export async function loadTarget(
  target: string,
  options: TargetOptions,
  context: Context,
): Promise<Firmware> {
  const read = assetsIn(context.appFolder);
  const images = await readManifest(read);
  const isFile =
    !images.some(({ id }) => id === target) && (existsSync(target) || /[./\\]/.test(target));
  if (!isFile) {
    const image = imageNamed(images, target);
    if (options.scheme !== undefined && schemeNamed(options.scheme).name !== image.scheme) {
      throw new InputError(`${image.id} is ${image.scheme}, not ${options.scheme}.`);
    }
    return loadFirmware(read, { ...image, mcu: options.mcu ?? image.mcu });
  }
  const elf = readLimited(target, MAX_ELF_BYTES);
  const digest = createHash('sha256').update(elf).digest('hex');
  const scheme =
    options.scheme ?? images.find(({ sha256 }) => sha256 === digest)?.scheme ?? DEFAULT_SCHEME;
  const program = await withReadableNames(loadProgram(elf, target, options.mcu));
  return { program, host: await loadHost(read, scheme) };
}
