/** What the Protocol view draws. An `agrees` compares the chip with the model, once it can. */
import type { Advance, ViewData } from '../../../../run/walk/walk';

export interface ProtocolData extends ViewData {
  readonly plan: readonly Chapter[];
  readonly scene: ProtocolScene;
  /** Where the step under way finishes. */
  readonly stepEnd: number | undefined;
  /** Of a CCA decapsulation, once the chip has reached it. */
  readonly verdict: CapsuleVerdict | undefined;
}

export interface Chapter {
  readonly title: string;
  /** Its formula or purpose, or what came of it. */
  readonly detail: string;
  readonly explanation: string;
  readonly start: number;
  readonly progress: Advance;
}

export type ProtocolScene = BoardScene | HashScene | Margins | Code | Nibbles;

export interface BoardScene {
  readonly kind: 'board';
  readonly board: Board;
  readonly aside: { readonly kind: 'plan' } | Sponge | ElementWork | Results;
}

export interface Board {
  readonly equations: readonly (readonly EquationPart[])[];
  /** The stack's buffers for one element each, by address, and what each holds now. */
  readonly buffers: readonly { readonly address: number; readonly holds: string | undefined }[];
  readonly samplings: number;
  /** How many of those made an element that had been made before. */
  readonly repeats: number;
}

/** A symbol between the matrices, or a matrix by rows. */
export type EquationPart =
  string | { readonly caption: string; readonly rows: readonly (readonly Entry[])[] };

export interface Entry {
  readonly name: string;
  readonly state:
    'waiting' | 'writing' | 'in-ram' | 'added-in' | 'in-key' | 'in-capsule' | 'dropped';
  /** Its place in the MAC under way. */
  readonly operand: 'a' | 'b' | 'r' | undefined;
  /** Its signed digits, as far as they have been written. */
  readonly digits: Int16Array;
  readonly timesSampled: number;
  readonly agrees: boolean | undefined;
  /** Whether it equals the part of the capsule that it was compared with. */
  readonly sameAsReceived: boolean | undefined;
  /** The next step that writes it, or else the first. */
  readonly writtenAt: number | undefined;
}

export interface Sponge {
  readonly kind: 'sponge';
  /** What its output becomes. */
  readonly making: string;
  readonly mode: 'loading' | 'absorbing' | 'padding' | 'permuting' | 'squeezing' | 'done';
  readonly address: number;
  readonly state: Uint8Array;
  /** Bytes of the rate used since the last permutation. */
  readonly position: number;
  /** From 0, while permuting. */
  readonly round: number | undefined;
  readonly absorbed: Count;
  readonly squeezed: Count;
  /** Counting the one under way. */
  readonly permutations: Count;
}

export interface Count {
  readonly done: number;
  readonly total: number;
}

/** A step of arithmetic or copying. */
export interface ElementWork {
  readonly kind: 'work';
  readonly title: string;
  readonly target: string;
  readonly factors: readonly [string, string] | undefined;
  /** What has been added into the target, this step's term last. */
  readonly terms: readonly string[];
  /** The target's buffer as it is now. */
  readonly digits: Int16Array;
  readonly cycles: Count;
  readonly agrees: boolean | undefined;
}

export interface Bytes {
  readonly label: string;
  readonly bytes: Uint8Array;
  readonly agrees: boolean | undefined;
}

export interface Results {
  readonly kind: 'results';
  readonly outputs: readonly Bytes[];
  readonly wiped: Count;
}

export interface HashScene {
  readonly kind: 'hash';
  readonly sponge: Sponge;
  readonly inputs: readonly { readonly label: string; readonly length: number }[];
  /** As far as it has been squeezed. */
  readonly output: Bytes;
}

export interface BitMargin {
  readonly digitIndex: number;
  readonly digit: number;
  readonly nibble: number;
  /** 64 · nibble − digit, modulo 1024: near 0 for a 0 bit, and near 512 for a 1. */
  readonly difference: number;
  /** The same, moved into [0, 1023] so that 512 and over reads as 1. */
  readonly position: number;
  /** The least change in the digit that would invert the bit. */
  readonly distance: number;
}

export interface Margins {
  readonly kind: 'margins';
  readonly margins: readonly BitMargin[];
  /** The index of the bit nearest to a boundary. */
  readonly closest: number;
  /** Those that the chip has stored so far. */
  readonly bits: Uint8Array;
  readonly agrees: boolean | undefined;
}

export interface LocatorWalk {
  readonly progress: Advance;
  readonly end: number;
  readonly bitsTried: number;
  readonly locator: number | undefined;
  /** The bit at which the locator became 1. */
  readonly found: number | undefined;
}

/** The Melas code at work. Encoding is the syndrome alone, with no walks. */
export interface Code {
  readonly kind: 'code';
  readonly decoding: boolean;
  /** The code word in SRAM. While encoding, the message alone. */
  readonly bits: Uint8Array;
  readonly syndrome: { readonly value: number; readonly bits: Count; readonly end: number };
  readonly walks: readonly LocatorWalk[];
  /** The wrong bits by the model's search. Undefined if no two bits explain the syndrome. */
  readonly modelErrors: readonly number[] | undefined;
  readonly agrees: boolean | undefined;
}

export interface Nibbles {
  readonly kind: 'nibbles';
  readonly bits: Uint8Array;
  /** Those computed so far. */
  readonly nibbles: Uint8Array;
  /** When making the capsule again: the nibbles that arrived, and where they differ so far. */
  readonly received: Uint8Array | undefined;
  readonly differing: readonly number[];
  readonly agrees: boolean | undefined;
}

export interface CapsuleVerdict {
  readonly rejected: boolean;
  /** The parts of the capsule that differ, such as "B₀" or "2 nibbles". */
  readonly differences: readonly string[];
  readonly agrees: boolean;
}
