/** What the Karatsuba view draws. A value is undefined until the run has made it. */
import type { Difference, Halves, Role } from '../../model/algorithm2-tree';
import type { Shape } from '../../model/shape';
import type { Advance, ViewData } from '../../../../run/walk/walk';
import type { ScanProgress, Stage } from './record';

export interface TreeNode {
  readonly name: string;
  readonly level: number;
  readonly role: Role;
  readonly words: number;
  readonly progress: Advance;
  readonly operands: readonly bigint[] | undefined;
  readonly z: bigint | undefined;
  /** Whether z = a·b by BigInt. */
  readonly isTrueProduct: boolean | undefined;
  /** Undefined if the run broke off before it. */
  readonly start: number | undefined;
}

/** Measured over the whole node. The rest of `total` is its overhead. */
export interface CycleSplit {
  readonly total: number;
  readonly products: number;
}

export interface SplitOperand extends Halves {
  readonly difference: Difference | undefined;
}

interface Halving {
  readonly words: number;
  readonly lowWords: number;
  readonly operands: readonly SplitOperand[];
  readonly products: readonly TreeNode[];
  readonly cycles: CycleSplit | undefined;
}

/** Algorithm 2 itself, between its three products. */
export interface MacFocus extends Halving {
  readonly kind: 'mac';
  /** Whether the current line leads up to a product. */
  readonly preparesProduct: boolean;
  /** Each product cut at λ, with m signed. */
  readonly halves: Readonly<Partial<Record<Role, Halves>>>;
  /** RL and RH as the current line found them. */
  readonly sum: Halves;
}

/** Worked out from the node's three products. */
export interface Recombination {
  /** With its sign. */
  readonly m: bigint;
  /** ℓ + h + m, which is aL·bH + aH·bL. */
  readonly cross: bigint;
  /** ℓ, cross·W and h·W², whose sum is z. */
  readonly terms: readonly bigint[];
}

export interface NodeFocus extends Halving, Omit<TreeNode, 'operands'> {
  readonly kind: 'node';
  readonly stage: Stage;
  readonly recombination: Recombination | undefined;
}

export interface LeafFocus extends TreeNode {
  readonly kind: 'leaf';
  readonly scan: ScanProgress | undefined;
  /** What the step in `scan` works out: the word product and new sum, or the stored word and carry. */
  readonly outcome: readonly bigint[];
  readonly cycles: CycleSplit | undefined;
}

export interface ResultFocus {
  readonly kind: 'result';
  readonly result: bigint;
  readonly residue: bigint;
  /** r + a ⋆ b mod N, by its definition. */
  readonly expected: bigint;
  readonly isRight: boolean;
}

export type Focus = MacFocus | NodeFocus | LeafFocus | ResultFocus;

export interface EquationTerm {
  /** Such as mL, the low half of m. */
  readonly name: string;
  /** The line that adds it. Undefined for r, which is there from the start. */
  readonly line: number | undefined;
  readonly progress: Advance;
}

export interface MacCost {
  /** The word products that a MAC would take with 0, 1, 2 and 3 levels of splitting. */
  readonly wordProducts: readonly number[];
  readonly wordProductsSoFar: number;
  /** Of the whole MAC, where `products` counts only the word products. */
  readonly cycles: CycleSplit | undefined;
}

/** A stretch of T and Z, in bytes from the start of T. The toy's bytes are digits. */
export interface ScratchRange {
  readonly name: string;
  readonly offset: number;
  readonly bytes: number;
}

export interface Block extends ScratchRange {
  readonly owner: 'a' | 'b' | 'product';
  /** `lent` is an operand that a child is overwriting. */
  readonly state: 'held' | 'writing' | 'lent';
  readonly value: bigint | undefined;
}

export interface Scratch {
  readonly buffers: readonly ScratchRange[];
  readonly bytes: number;
  /** What Algorithm 2 keeps there, then each running node from level 1 down. */
  readonly rows: readonly (readonly Block[])[];
  /** Where the node in focus has its a, b and z, each from the start of its buffer. */
  readonly borrowed: readonly (ScratchRange & { readonly buffer: string })[];
  readonly address: number | undefined;
  readonly stackBytes: number | undefined;
}

export interface KaratsubaData extends ViewData {
  readonly source: 'chip' | 'toy';
  readonly shape: Shape;
  readonly start: number;
  readonly line: number | undefined;
  /** The 39 nodes, in the order that they start. */
  readonly tree: readonly TreeNode[];
  readonly focus: Focus;
  /** The two sums of Equation 5. */
  readonly equation: Readonly<Record<'RL' | 'RH', readonly EquationTerm[]>>;
  readonly cost: MacCost;
  readonly scratch: Scratch;
  /** The first value so far that is not what the BigInt model says. */
  readonly disagreement: string | undefined;
}
