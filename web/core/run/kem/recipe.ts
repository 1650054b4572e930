/** How a family's images and host builds are put together, by avr-gcc or by our own toolchain. */
import { InputError } from '../../base/errors';
import type { ImageEntry } from '../manifest';
import { KEM_SYMBOLS, type OperationName } from './entry-points';
import type { Scheme } from './scheme';

/** The manifest's fields that a recipe reads. */
export type Makeup = Pick<
  ImageEntry,
  'id' | 'scheme' | 'mcu' | 'mac' | 'karatsubaDepth' | 'keccak' | 'noise' | 'publicKey'
>;

export interface Source {
  /** Relative to firmware/. */
  readonly path: string;
  /** -D options, for C. */
  readonly flags: readonly string[];
  /** What --defsym gives the assembler. */
  readonly symbols?: Readonly<Record<string, number>>;
}

export interface Recipe {
  /** All but `main`, in the order in which they are linked. */
  readonly sources: readonly Source[];
  /** What a C file needs to include the scheme's headers. */
  readonly defines: readonly string[];
  /** Nothing in an image calls these, so the linker must be told to keep them. */
  readonly entryPoints: readonly string[];
  /** The function behind each `WIPING_ENTRY` of common/wipe.inc. */
  readonly wiped: Readonly<Partial<Record<OperationName, string>>>;
  /** The assembly with the multiplier's inner loop, and the kernel that runs it, if any does. */
  readonly innerLoop?: { readonly path: string; readonly op?: OperationName };
  /** False if its C leaks on purpose. */
  readonly constantTime?: false;
  /** If the time depends on public inputs: over how many seeds to record its spread. */
  readonly spreadSeeds?: number;
}

export interface HostRecipe {
  /** C files, relative to firmware/. */
  readonly sources: readonly string[];
  readonly defines: readonly string[];
  /** For wasm-core/entry.c, unless the sources have the KEM's entry points themselves. */
  readonly kem?: { readonly prefix: string; readonly header: string };
  /** What the module exports, beside `host_arguments`. */
  readonly entryPoints: readonly string[];
}

/** The same scheme on a Cortex-M4, which is measured in QEMU and never runs in the page. */
export type CortexM4Recipe = Omit<HostRecipe, 'kem'>;

export const PARTS = ['mac', 'karatsubaDepth', 'keccak', 'noise', 'publicKey'] as const;
export type Part = (typeof PARTS)[number];

export interface FamilyRecipes {
  /** What a design may have, the usual first. Those of the family's listed images are added. */
  readonly offers: { readonly [Field in Part]?: readonly Makeup[Field][] };
  /** A sentence for each reason why a combination of those cannot work. */
  readonly objections?: (makeup: Makeup, scheme: Scheme) => string[];
  readonly image: (makeup: Makeup, scheme: Scheme) => Recipe;
  readonly host: (scheme: Scheme) => HostRecipe;
  readonly cortexM4?: (scheme: Scheme) => CortexM4Recipe;
}

/** By a scheme's `family`. */
export type RecipeBook = Readonly<Record<string, FamilyRecipes>>;

export const IDLE_MAIN: Source = { path: 'board/idle.c', flags: [] };

export const KEM_ENTRY_POINTS = Object.values(KEM_SYMBOLS);

export function isC(path: string): boolean {
  return path.endsWith('.c');
}

/** C files get the scheme's defines. Assembly gets none, so that images share its objects. */
export function sourcesOf(paths: readonly string[], defines: readonly string[] = []): Source[] {
  return paths.map((path) => ({ path, flags: isC(path) ? defines : [] }));
}

/** As avr-gcc takes them. */
export function flagsOf({ flags, symbols = {} }: Source): string[] {
  const defined = Object.entries(symbols).map(([name, value]) => `-Wa,--defsym,${name}=${value}`);
  return [...flags, ...defined];
}

/** The manifest's `defines`. */
export function ownFlagsOf({ defines, sources }: Recipe): string {
  return [...new Set([...defines, ...sources.flatMap(flagsOf)])].join(' ');
}

export function required<Field extends Part>(
  makeup: Makeup,
  field: Field,
): NonNullable<Makeup[Field]> {
  const value = makeup[field];
  if (value === undefined) throw new InputError(`${makeup.id} needs a "${field}".`);
  return value;
}

/** The row of a table that one of the fields names. */
export function chosen<Row>(
  table: Readonly<Record<string, Row>>,
  makeup: Makeup,
  field: 'mac' | 'noise',
): Row {
  const key = makeup[field];
  if (key !== undefined && Object.hasOwn(table, key)) return table[key];
  throw new InputError(`${makeup.id} needs a "${field}" from ${Object.keys(table).join(', ')}.`);
}
