/** What the build needs to know of a family of schemes. */
import type { OperationName } from '../../../web/core/run/kem/operations';
import type { Scheme } from '../../../web/core/schemes/schemes';
import type { Source } from '../compiler';
import { BuildError } from '../toolchain';
import type { Variant } from '../variants';

export interface Recipe {
  /** All but `main`, in the order in which they are linked. */
  readonly sources: readonly Source[];
  /** What a C file needs to include the scheme's headers. */
  readonly defines: readonly string[];
  /** Nothing in an image calls these, so the linker must be told to keep them. */
  readonly entryPoints: readonly string[];
  /** The function behind each `WIPING_ENTRY` of common/wipe.inc. */
  readonly wiped: Readonly<Partial<Record<OperationName, string>>>;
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

export interface Family {
  readonly image: (variant: Variant, scheme: Scheme) => Recipe;
  readonly host: (scheme: Scheme) => HostRecipe;
}

export const KEM_ENTRY_POINTS = [
  'crypto_kem_keypair_derand',
  'crypto_kem_enc_derand',
  'crypto_kem_dec',
];

/** C files get the scheme's defines. Assembly gets none, so that images share its objects. */
export function sourcesOf(paths: readonly string[], defines: readonly string[]): Source[] {
  return paths.map((path) => ({ path, flags: path.endsWith('.c') ? defines : [] }));
}

/** The row of a table that one of a variant's fields names. */
export function chosen<Row>(
  table: Readonly<Record<string, Row>>,
  variant: Variant,
  field: 'mac' | 'keccak' | 'noise',
): Row {
  const key = variant[field];
  if (key !== undefined && Object.hasOwn(table, key)) return table[key];
  throw new BuildError(
    `variants.json: ${variant.id} needs a "${field}" from ${Object.keys(table).join(', ')}.`,
  );
}

/** `keccak/NAME.s`, or the portable C. */
export function keccakSource({ id, keccak }: Variant): Source {
  if (keccak === undefined) throw new BuildError(`variants.json: ${id} needs a "keccak".`);
  return { path: keccak === 'c' ? 'keccak/portable.c' : `keccak/${keccak}.s`, flags: [] };
}
