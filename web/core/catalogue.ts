/** The prebuilt images and host builds, wherever they are kept: on a web server or on disk. */
import * as z from 'zod/mini';
import { loadProgram } from './avr/program';
import { InputError, quoted } from './errors';
import { HostBuild } from './kem/host';
import type { Firmware } from './kem/operation-run';
import { schemeNamed } from './kem/schemes';

// zod would otherwise try `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

const imageSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  file: z.string(),
  scheme: z.string(),
  mcu: z.string(),
  /** Which MAC kernel it has. */
  mac: z.optional(z.string()),
  sha256: z.string(),
  /** Measured when the image was built. The page uses it only to size its progress bars. */
  recorded: z.record(z.string(), z.object({ cycles: z.number(), stackBytes: z.number() })),
});
const manifestSchema = z.looseObject({ images: z.array(imageSchema) });

export type ImageEntry = z.infer<typeof imageSchema>;

/** Gives the bytes of a file under `public/`, or throws an `InputError` that names it. */
export type ReadAsset = (path: string) => Promise<Uint8Array>;

export const MANIFEST_PATH = 'firmware/manifest.json';

export function hostPath(schemeName: string): string {
  return `host/${schemeName}.wasm`;
}

export async function readManifest(read: ReadAsset): Promise<readonly ImageEntry[]> {
  const text = new TextDecoder().decode(await read(MANIFEST_PATH));
  try {
    return manifestSchema.parse(JSON.parse(text)).images;
  } catch {
    throw new InputError(`${MANIFEST_PATH} is truncated or is not a list of images.`);
  }
}

export function imageNamed(images: readonly ImageEntry[], id: string): ImageEntry {
  const image = images.find((candidate) => candidate.id === id);
  if (image) return image;
  const known = images.map((candidate) => candidate.id).join(', ');
  throw new InputError(`There is no image ${quoted(id)}. Choose from ${known}.`);
}

export async function loadHost(read: ReadAsset, schemeName: string): Promise<HostBuild> {
  const scheme = schemeNamed(schemeName);
  return HostBuild.load(scheme, await read(hostPath(scheme.name)), hostPath(scheme.name));
}

export async function loadFirmware(read: ReadAsset, image: ImageEntry): Promise<Firmware> {
  const path = `firmware/${image.file}`;
  const [elf, host] = await Promise.all([read(path), loadHost(read, image.scheme)]);
  return { program: loadProgram(elf, path, image.mcu), host };
}
