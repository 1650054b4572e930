/** The prebuilt images and host builds, wherever they are kept: on a web server or on disk. */
import { sha256Of } from '../base/bytes';
import { attempt, InputError, quoted } from '../base/errors';
import type { Toolchain } from '../program/debug/toolchain';
import { HostBuild } from './kem/host';
import { OPERATIONS, type OperationName } from './kem/operations';
import type { Scheme } from './kem/scheme';
import {
  manifestIn,
  type CortexM4Entry,
  type ExampleEntry,
  type ImageEntry,
  type Manifest,
} from './manifest';

export type { ExampleEntry, ImageEntry, Toolchain };

/** Gives the bytes of a file under `public/`, or throws an `InputError` that names it. */
export type ReadAsset = (path: string) => Promise<Uint8Array>;

export const MANIFEST_PATH = 'firmware/manifest.json';

export function hostPath(schemeName: string): string {
  return `host/${schemeName}.wasm`;
}

export async function parseManifest(read: ReadAsset): Promise<Manifest> {
  const text = new TextDecoder().decode(await read(MANIFEST_PATH));
  return attempt(
    () => manifestIn(text),
    `${MANIFEST_PATH} is truncated or is not a list of images.`,
  );
}

export async function readManifest(read: ReadAsset): Promise<readonly ImageEntry[]> {
  return (await parseManifest(read)).images;
}

/** What the images were compiled with, but for any that names its own. */
export async function readToolchain(read: ReadAsset): Promise<Toolchain> {
  const { compiler, flags } = await parseManifest(read);
  if (compiler !== undefined && flags !== undefined) return { compiler, flags };
  throw new InputError(`${MANIFEST_PATH} does not name its compiler and flags.`);
}

export async function readExamples(read: ReadAsset): Promise<readonly ExampleEntry[]> {
  return (await parseManifest(read)).examples ?? [];
}

export async function readCortexM4(read: ReadAsset): Promise<readonly CortexM4Entry[]> {
  return (await parseManifest(read)).cortexM4 ?? [];
}

const CORTEX_M4_ID = /^m4-ml-kem-(512|768|1024)$/;

export function imageNamed(images: readonly ImageEntry[], id: string): ImageEntry {
  const image = images.find((candidate) => candidate.id === id);
  if (image) return image;
  if (CORTEX_M4_ID.test(id)) {
    throw new InputError(
      `${id} is for a Cortex-M4, and is only measured in QEMU at build time. Its figures go with those of ${id.slice('m4-'.length)} in Trade-offs and "threebears sweep".`,
    );
  }
  // All of them would not fit in a message, so it offers a few that start the same way.
  const ids = images.map((candidate) => candidate.id);
  const alike = ids.filter((known) => known.startsWith(id.slice(0, 2).toLowerCase()));
  const offered = (alike.length > 0 ? alike : ids).slice(0, 8).join(', ');
  throw new InputError(
    `There is no image ${quoted(id)}. Try ${offered}, or another from "threebears list".`,
  );
}

/** The entry of an image that was built from a blueprint. What it records was measured on it. */
export interface DesignEntry extends ImageEntry {
  readonly design: {
    /** What stands for its blueprint in a link. */
    readonly linkText: string;
    /** The id of the shipped image to compare it with. */
    readonly nearest: string;
    /** The paths of its files that are not as shipped. */
    readonly edited: readonly string[];
    /** The names of probes that, as edited, give other values than the views read. */
    readonly alteredProbes: readonly string[];
    /** With those that failed, which have no record. */
    readonly operations: readonly OperationName[];
    /** What went wrong in the runs of its build. */
    readonly problems: readonly string[];
  };
}

export function isDesign(image: ImageEntry | undefined): image is DesignEntry {
  return image?.design !== undefined;
}

/** Those that the image has entry points for, which are those that its build measured. */
export function operationsOf(image: ImageEntry): readonly OperationName[] {
  if (isDesign(image)) return image.design.operations;
  return OPERATIONS.filter((op) => op in image.recorded);
}

export const NOT_CONSTANT_TIME = 'not constant time';

/** Its label, with the warning that must go wherever an image that leaks or fails is shown. */
export function imageLabel(image: ImageEntry): string {
  const { label, constantTime } = image;
  if (isDesign(image) && image.design.problems.length > 0) return `${label} (failed)`;
  const warn = constantTime === false && !label.toLowerCase().includes(NOT_CONSTANT_TIME);
  return warn ? `${label} (${NOT_CONSTANT_TIME})` : label;
}

/** The image that a file is a copy of, as it is or as it was released, if any. */
export function imageWithBytes(
  images: readonly ImageEntry[],
  elf: Uint8Array,
): ImageEntry | undefined {
  const digest = sha256Of(elf);
  return images.find((image) => image.sha256 === digest || image.releasedSha256 === digest);
}

export async function loadHost(read: ReadAsset, scheme: Scheme): Promise<HostBuild> {
  return HostBuild.load(scheme, await read(hostPath(scheme.name)), hostPath(scheme.name));
}
