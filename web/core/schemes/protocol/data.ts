/** What the Protocol view draws. An `agrees` compares the chip with the model, once it can. */
import type { Message, Scheme, Story } from '../../run/kem/scheme';
import type { Advance, ViewData } from '../../run/walk/walk';

export interface ProtocolData extends ViewData {
  readonly plan: readonly Chapter[];
  readonly scene: ProtocolScene;
  /** Where the step under way finishes. */
  readonly stepEnd: number | undefined;
  /** Of a CCA decapsulation, once the chip has reached it. */
  readonly verdict: CapsuleVerdict | undefined;
  readonly notation: Notation;
  /** Key generation receives nothing. */
  readonly wire: Wire | undefined;
}

/** How a family's elements are drawn and spoken of. */
export interface Notation {
  /** The sign of its product. */
  readonly times: string;
  /** How many digits a tile plots, the one that reaches its edge, and the largest that noise has. */
  readonly digits: number;
  readonly limit: number;
  readonly noiseLimit: number;
  /** Sentences on what a tile is, on what its plot shows, and on how this code spends its RAM. */
  readonly element: string;
  readonly plot: string;
  readonly memory: string;
}

/** The message that the operation received, in which bits can be flipped. */
export interface Wire extends Pick<Scheme, 'fields'>, Pick<Story, 'suggested'> {
  readonly message: Message;
  readonly bytes: Uint8Array;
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
  readonly buffers: readonly Buffer[];
  readonly samplings: number;
  /** How many of those made an element that had been made before. */
  readonly repeats: number;
}

/** Room for one element, and what it holds now. */
export interface Buffer {
  readonly address: number;
  readonly bytes: number;
  readonly holds: string | undefined;
}

/** A symbol between the matrices, or a matrix by rows. */
export type EquationPart =
  string | { readonly caption: string; readonly rows: readonly (readonly Entry[])[] };

export interface Entry {
  readonly name: string;
  readonly about: string;
  readonly state:
    'waiting' | 'writing' | 'in-ram' | 'added-in' | 'in-key' | 'in-capsule' | 'dropped';
  /** Its place in the product under way. */
  readonly operand: 'a' | 'b' | 'r' | undefined;
  /** Its signed digits, as far as they have been written. */
  readonly digits: Int16Array;
  readonly tag: string | undefined;
  /** Whether the digits are the model's, because the chip never holds them all. */
  readonly modelled: boolean;
  /** Whether the flips on the wire changed it. */
  readonly changed: boolean;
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
  /** The standard function that it computes, such as SHAKE128. */
  readonly hash: string;
  readonly rate: number;
  /** The fixed bytes that go in before the input. */
  readonly prefixBytes: number;
  /** Whether the permutation keeps lanes in a form of its own while no one reads them. */
  readonly rearranged: boolean;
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
  /** Undefined if it works on no one element. */
  readonly about: string | undefined;
  readonly factors: readonly string[] | undefined;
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
  /** Why the operation returned −1, if it did. */
  readonly refusal: string | undefined;
  readonly wiped: Count;
}

export interface HashScene {
  readonly kind: 'hash';
  readonly sponge: Sponge;
  readonly inputs: readonly { readonly label: string; readonly length: number }[];
  /** As far as it has been squeezed. */
  readonly output: Bytes;
  readonly note: string | undefined;
}

/** How a scheme turns what arrived into a message bit. */
export interface Decision {
  /** Differences count from `lowest`, once round the modulus. Those from `lowestOne` on read as 1. */
  readonly modulus: number;
  readonly lowest: number;
  readonly lowestOne: number;
  /** What the capsule has for each bit, what Alice's mask has, and how they give the difference. */
  readonly received: string;
  readonly maskUnit: string;
  readonly formula: string;
}

export interface BitMargin {
  /** The number in the capsule's last field that carries the bit. */
  readonly received: number;
  /** Which digit or coefficient of Alice's mask it meets, and the value of that. */
  readonly maskIndex: number;
  readonly mask: number;
  /** Near 0 for a 0 bit, and near half the modulus for a 1. */
  readonly difference: number;
  readonly bit: 0 | 1;
  /** The least change in the difference that would invert the bit. */
  readonly distance: number;
}

export interface Margins {
  readonly kind: 'margins';
  readonly decision: Decision;
  readonly margins: readonly BitMargin[];
  /** If bits were flipped on the wire: the model's margins without that, and the bits that differ. */
  readonly unflipped: readonly BitMargin[] | undefined;
  readonly inverted: readonly number[];
  /** The index of the bit nearest to a boundary. */
  readonly closest: number;
  /** Those that the chip has stored so far. Undefined while code that keeps no count is at work. */
  readonly bits: Uint8Array | undefined;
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
  /** Whether it looks up tables, where the paper's code goes through the word bit by bit. */
  readonly byTable: boolean;
  /** The word as the decoder was given it. While encoding, the message alone. */
  readonly bits: Uint8Array;
  readonly syndrome: {
    readonly value: number | undefined;
    readonly bits: Count;
    readonly end: number;
  };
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
