/** The prebuilt images and host builds, wherever they are kept: on a web server or on disk. */
import { sha256 } from '@noble/hashes/sha2.js';
import * as z from 'zod/mini';
import { chipNamed } from './avr/chips';
import { KEY_PLACES, loadProgram } from './avr/program';
import { toHex } from './bytes';
import { InputError, quoted } from './errors';
import { keyStorageOf, type KeyStorage } from './kem/calls';
import { HostBuild } from './kem/host';
import type { Firmware } from './kem/operation-run';
import { OPERATIONS, type OperationName } from './kem/operations';
import { schemeNamed } from './kem/schemes';

// zod would otherwise try `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

const recordedSchema = z.object({
  cycles: z.number(),
  stackBytes: z.number(),
  bufferBytes: z.number(),
  /** Cycles over several seeds, where they vary with public data. */
  spread: z.optional(
    z.object({ seeds: z.number(), min: z.number(), median: z.number(), max: z.number() }),
  ),
});
const imageSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  file: z.string(),
  scheme: z.string(),
  mcu: z.string(),
  /** Which MAC kernel it has. */
  mac: z.optional(z.string()),
  /** One sentence on what sets it apart. */
  about: z.optional(z.string()),
  keccak: z.optional(z.string()),
  /** Its memory schedule. */
  noise: z.optional(z.string()),
  karatsubaDepth: z.optional(z.number()),
  /** `eeprom` if encapsulation reads the key there. */
  publicKey: z.optional(z.enum(KEY_PLACES)),
  /** False if it is not constant time, on purpose. */
  constantTime: z.optional(z.boolean()),
  flashBytes: z.number(),
  staticRamBytes: z.number(),
  /** The compiler flags that configure it. */
  defines: z.optional(z.string()),
  sha256: z.string(),
  /** Measured when the image was built. */
  recorded: z.record(z.string(), recordedSchema),
});
/** A program to profile or check, which need not have the entry points of an image. */
const exampleSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  /** The ELF. */
  file: z.string(),
  /** The same program as Intel HEX, if it is meant for a real board. */
  hexFile: z.optional(z.string()),
  mcu: z.string(),
  /** For a self-test: the image whose code it runs, and the board that it expects. */
  image: z.optional(z.string()),
  clockHz: z.optional(z.number()),
  baud: z.optional(z.number()),
});
const manifestSchema = z.looseObject({
  compiler: z.optional(z.string()),
  flags: z.optional(z.string()),
  images: z.array(imageSchema),
  examples: z.optional(z.array(exampleSchema)),
});

export type ImageEntry = z.infer<typeof imageSchema>;
export type ExampleEntry = z.infer<typeof exampleSchema>;

/** Gives the bytes of a file under `public/`, or throws an `InputError` that names it. */
export type ReadAsset = (path: string) => Promise<Uint8Array>;

export const MANIFEST_PATH = 'firmware/manifest.json';

export function hostPath(schemeName: string): string {
  return `host/${schemeName}.wasm`;
}

async function parseManifest(read: ReadAsset): Promise<z.infer<typeof manifestSchema>> {
  const text = new TextDecoder().decode(await read(MANIFEST_PATH));
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    throw new InputError(`${MANIFEST_PATH} is truncated or is not a list of images.`);
  }
}

export async function readManifest(read: ReadAsset): Promise<readonly ImageEntry[]> {
  return (await parseManifest(read)).images;
}

/** What every image was compiled with. */
export interface Toolchain {
  readonly compiler: string;
  readonly flags: string;
}

export async function readToolchain(read: ReadAsset): Promise<Toolchain> {
  const { compiler, flags } = await parseManifest(read);
  if (compiler !== undefined && flags !== undefined) return { compiler, flags };
  throw new InputError(`${MANIFEST_PATH} does not name its compiler and flags.`);
}

export async function readExamples(read: ReadAsset): Promise<readonly ExampleEntry[]> {
  return (await parseManifest(read)).examples ?? [];
}

export function imageNamed(images: readonly ImageEntry[], id: string): ImageEntry {
  const image = images.find((candidate) => candidate.id === id);
  if (image) return image;
  // All of them would not fit in a message, so it offers a few that start the same way.
  const ids = images.map((candidate) => candidate.id);
  const alike = ids.filter((known) => known.startsWith(id.slice(0, 2).toLowerCase()));
  const offered = (alike.length > 0 ? alike : ids).slice(0, 8).join(', ');
  throw new InputError(
    `There is no image ${quoted(id)}. Try ${offered}, or another from "threebears list".`,
  );
}

/** Those that the image has entry points for, which are those that its build measured. */
export function operationsOf(image: ImageEntry): readonly OperationName[] {
  return OPERATIONS.filter((op) => op in image.recorded);
}

export function keyStorageOfImage({ mcu, publicKey, scheme }: ImageEntry): KeyStorage | undefined {
  return keyStorageOf({ chip: chipNamed(mcu), keyPlace: publicKey }, schemeNamed(scheme));
}

export const NOT_CONSTANT_TIME = 'not constant time';

/** Its label, with the warning that must go wherever an image that leaks is shown. */
export function imageLabel({ label, constantTime }: ImageEntry): string {
  const warn = constantTime === false && !label.toLowerCase().includes(NOT_CONSTANT_TIME);
  return warn ? `${label} (${NOT_CONSTANT_TIME})` : label;
}

/** The image that a file is a copy of, if any. */
export function imageWithBytes(
  images: readonly ImageEntry[],
  elf: Uint8Array,
): ImageEntry | undefined {
  const digest = toHex(sha256(elf));
  return images.find((image) => image.sha256 === digest);
}

export async function loadHost(read: ReadAsset, schemeName: string): Promise<HostBuild> {
  const scheme = schemeNamed(schemeName);
  return HostBuild.load(scheme, await read(hostPath(scheme.name)), hostPath(scheme.name));
}

export async function loadFirmware(read: ReadAsset, image: ImageEntry): Promise<Firmware> {
  const path = `firmware/${image.file}`;
  const [elf, host] = await Promise.all([read(path), loadHost(read, image.scheme)]);
  return { program: loadProgram(elf, path, image.mcu, image.publicKey), host, image };
}
