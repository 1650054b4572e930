/** public/parts: what a design is built from. firmware/tools/parts.ts writes it. */
import { attempt } from '../../base/errors';
import { oncePer } from '../../base/memo';
import type { Chip } from '../../program/chips';
import { ATMEGA128_IO } from '../../program/io-maps';
import type { ReadAsset } from '../catalogue';
import type { Source } from '../kem/recipe';
import { readPack, type Pack } from './pack';

/** Every .s and .inc file, by its path under firmware/. */
export const ASSEMBLY_PACK = 'parts/assembly.pack';

/** The other sources, which only an exported project needs: the C, and the library's own files. */
export const EXPORTS_PACK = 'parts/exports.pack';

/** Each chip's start-up code, and the members of libgcc and avr-libc that our code calls. */
export const RUNTIME_PACK = 'parts/runtime.pack';

/** The chip that C is compiled for in this one's place. It has its core and its EEPROM registers. */
export function compiledFor({ flashBytes, io }: Chip): string {
  if (io === ATMEGA128_IO) return 'atmega128';
  if (flashBytes === 0x20000) return 'atmega1284';
  return flashBytes > 0x20000 ? 'atmega2560' : 'atmega328p';
}

/** The C of a folder shares a pack. */
export function packOf({ path }: Source): string {
  return `parts/${path.slice(0, path.lastIndexOf('/')).replaceAll('/', '-')}.pack`;
}

export function objectName(chip: Chip, { path, flags }: Source): string {
  return [compiledFor(chip), path, ...flags].join(' ');
}

export function startUpName(chip: Chip): string {
  return `crt${chip.name}.o`;
}

/** In the order in which they are searched. */
export const LIBRARIES = ['libgcc.a', 'libc.a'];

/** A member's own name follows it. */
export function memberPrefix(chip: Chip, library: string): string {
  return `${compiledFor(chip)} ${library} `;
}

const packsFrom = oncePer<ReadAsset, Map<string, Pack>>(() => new Map());

export async function openPack(read: ReadAsset, path: string): Promise<Pack> {
  const packs = packsFrom(read);
  const known = packs.get(path);
  if (known) return known;
  const bytes = await read(path);
  const pack =
    packs.get(path) ?? attempt(() => readPack(bytes), `${path} is truncated or damaged.`);
  packs.set(path, pack);
  return pack;
}

const textsIn = oncePer(
  (pack: Pack) => new Map([...pack].map(([path, get]) => [path, new TextDecoder().decode(get())])),
);

/** The text of every assembly file, by its path under firmware/. */
export async function shippedSources(read: ReadAsset): Promise<ReadonlyMap<string, string>> {
  return textsIn(await openPack(read, ASSEMBLY_PACK));
}

/** The text of every source, in C or assembly. */
export async function allSources(read: ReadAsset): Promise<ReadonlyMap<string, string>> {
  const [assembly, rest] = await Promise.all([shippedSources(read), openPack(read, EXPORTS_PACK)]);
  return new Map([...assembly, ...textsIn(rest)]);
}
