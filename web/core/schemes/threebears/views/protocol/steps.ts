/** An operation as a series of steps that do not overlap, each one call in kem.c. */
import type { Extent } from '../../../../run/walk/walk';
import type { HashName } from './reference';

interface Checked extends Extent {
  /** Whether what it left is what the model says. */
  readonly agrees: boolean;
}

/** A step that leaves an element in a buffer on the stack. */
interface Write extends Checked {
  readonly name: string;
  readonly address: number;
  /** The buffer as the step left it. */
  readonly bytes: Uint8Array;
  readonly digits: Int16Array;
  /** The model's value. */
  readonly expected: bigint;
  /** What has been added up in it so far. */
  readonly terms: readonly string[];
}

/** A step that runs the sponge. */
export interface Hashing extends Checked {
  readonly name: string;
  readonly spongeAddress: number;
  readonly absorbStart: number;
  readonly paddingStart: number;
}

export type SampleStep = Write & Hashing & { readonly kind: 'sample' };
export type LoadStep = Write & { readonly kind: 'load'; readonly source: number };
export type MacStep = Write & { readonly kind: 'mac'; readonly factors: readonly [string, string] };
export type SumStep = Write & { readonly kind: 'add' | 'reduce' };
export type WriteStep = SampleStep | LoadStep | MacStep | SumStep;

/** A finished element goes into the key or capsule, or is compared with the one that arrived. */
export interface OutputStep extends Checked {
  readonly kind: 'store' | 'compare';
  readonly name: string;
  readonly terms: readonly string[];
  readonly address: number;
  readonly differs: boolean;
}

export interface HashStep extends Hashing {
  readonly kind: 'hash';
  readonly name: HashName;
  readonly inputBytes: readonly number[];
  readonly output: Uint8Array;
}

export interface CodeStep extends Checked {
  readonly kind: 'encode' | 'correct';
  readonly wordAddress: number;
}

export interface ReadStep extends Checked {
  readonly kind: 'read';
  readonly wordAddress: number;
  readonly maskAddress: number;
  readonly nibblesAddress: number;
}

/** All the calls of `rounding_hide`, each of which gives two nibbles. */
export interface HideStep extends Checked {
  readonly kind: 'hide';
  readonly wordAddress: number;
  readonly returns: readonly number[];
  readonly bytes: Uint8Array;
  /** The nibbles that differ from those that arrived. Undefined in encapsulation. */
  readonly differing: readonly number[] | undefined;
}

export interface WipeStep extends Checked {
  readonly kind: 'wipe';
  readonly topSp: number;
  readonly length: number;
}

export type Step = WriteStep | OutputStep | HashStep | CodeStep | ReadStep | HideStep | WipeStep;

export function isWrite(step: Step): step is WriteStep {
  return 'digits' in step;
}
