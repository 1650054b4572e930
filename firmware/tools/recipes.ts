/** What goes into an image. A new family of schemes needs only its recipe here. */
import { schemeNamed } from '../../web/core/kem/schemes';
import type { Source } from './compiler';
import { KEM_SOURCES, schemeDefines } from './toolchain';
import type { Variant } from './variants';

export interface Recipe {
  /** All but `main`, in the order in which they are linked. */
  readonly sources: readonly Source[];
  /** What a C file needs to include the scheme's headers. */
  readonly defines: readonly string[];
  /** Nothing in an image calls these, so the linker must be told to keep them. */
  readonly entryPoints: readonly string[];
}

export function recipeOf(variant: Variant): Recipe {
  const defines = schemeDefines(schemeNamed(variant.scheme), variant.noise === 'stored');
  const assembly = [
    'threebears/entry.s',
    `threebears/mac/${variant.mac}.s`,
    `keccak/${variant.keccak}.s`,
  ];
  return {
    sources: [
      ...KEM_SOURCES.map((path) => ({ path, flags: defines })),
      ...assembly.map((path) => ({ path, flags: [] })),
    ],
    defines,
    entryPoints: [
      'crypto_kem_keypair_derand',
      'crypto_kem_enc_derand',
      'crypto_kem_dec',
      'bears_mac',
      'keccak_f1600',
    ],
  };
}
