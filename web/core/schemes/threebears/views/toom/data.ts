import type { Advance } from '../../../../run/walk/walk';
import type { ProductData } from '../products';

/** A step of Toom-Cook, or a node of a Karatsuba tree. */
export interface ToomNode {
  readonly caption: string;
  readonly name: string;
  readonly start: number;
  readonly cycles: number;
  readonly progress: Advance;
  /** Whether the cursor's step is about it. */
  readonly isCurrent: boolean;
  /** Whether what it made is the model's, once it is done. */
  readonly holds: boolean | undefined;
}

/** One level of the tree on show. */
export interface ToomLevel {
  /** Three places for each above. Those below a leaf are empty. */
  readonly places: readonly (ToomNode | undefined)[];
  readonly sizes: readonly number[];
  readonly areLeaves: boolean;
}

/** A line of working. It has no value until the chip has made it. */
export interface WorkingLine {
  readonly formula: string;
  readonly owner: 'a' | 'b' | 'product';
  readonly value: bigint | undefined;
  readonly holds: boolean | undefined;
}

export interface ToomCost {
  /** If splitting stopped: with none, after Toom-Cook, and after each level of Karatsuba. */
  readonly byteProducts: readonly number[];
  /** The multiplying instructions that the leaves really run. */
  readonly multiplications: number;
  /** Those of one leaf, by its length. */
  readonly leafMultiplications: Readonly<Record<number, number>>;
  readonly leaves: number;
  /** Together they are the whole MAC's. */
  readonly cycles: Readonly<Record<'leaves' | 'karatsuba' | 'toom' | 'reduce', number>>;
  readonly stackBytes: number;
  readonly codeBytes: number | undefined;
}

export interface ToomData extends ProductData {
  /** Cutting, the nine points, solving and reducing. */
  readonly stages: readonly ToomNode[];
  /** The tree of the point that is nearest the cursor. */
  readonly levels: readonly ToomLevel[];
  readonly title: string;
  /** Why this step is taken. */
  readonly idea: string;
  readonly lines: readonly WorkingLine[];
  readonly cost: ToomCost;
}
