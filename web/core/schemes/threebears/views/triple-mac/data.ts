/** What the tripleMAC view draws. */
import type { Algorithm1Step, ProductIndex } from '../../model/algorithm1';
import type { Shape } from '../../model/shape';
import type { ViewData } from '../../../../run/walk/walk';

export interface WordRow {
  readonly words: readonly bigint[];
  /** The indices of the words that the step reads or writes. */
  readonly lit: readonly number[];
}

/** A word of r is first written by its column, and again by the final reduction. */
export type ResultState = 'old' | 'summed' | 'final';

export interface AccumulatorByte {
  readonly value: number;
  /** `idle` is a stack byte that holds no part of the value just now. */
  readonly place: 'register' | 'stack' | 'idle' | 'model';
  readonly register?: number;
  readonly changed: boolean;
}

export interface Accumulator {
  /** Least significant first: two's complement on the chip, digits without the sign in the toy. */
  readonly bytes: readonly AccumulatorByte[];
  /** When the step started. Halfway through an addition the bytes are not yet a number. */
  readonly value: bigint;
  readonly expected: bigint;
}

export interface Rhombus {
  readonly product: ProductIndex;
  /** The position at which each column starts. */
  readonly columnStarts: readonly number[];
  /** Every word product, by k and then j, where they are few enough to print. */
  readonly cells?: readonly (readonly bigint[])[];
}

/** What has gone into the accumulators in this column. A term is missing until it is added. */
export interface ColumnSums {
  readonly carries: readonly [bigint, bigint];
  /** By line: the six product loops, and line 12. */
  readonly added: Readonly<Partial<Record<number, bigint>>>;
  /** By line: what lines 20 and 21 add. */
  readonly folded: Readonly<Partial<Record<number, { z2: bigint; word: bigint }>>>;
  /** Before lines 22-25 move the low words out. */
  readonly totals: Algorithm1Step['z'];
}

export interface ColumnTerm {
  readonly line: number;
  readonly kind: 'carry' | 'doubled' | 'z2' | 'word' | { product: ProductIndex; wrapped: boolean };
  /** Undefined until it is added. */
  readonly value: bigint | undefined;
}

/** The values that the final reduction has reached. */
export interface Reduction {
  /** Z0 and Z1 after line 28. */
  readonly overflows?: readonly [bigint, bigint];
  /** Z0 after line 31. */
  readonly folded?: bigint;
  /** Z0 after line 37, and what it should be. */
  readonly forHighHalf?: { readonly value: bigint; readonly expected: bigint };
}

/** Both are reduced modulo N. */
export interface MacVerdict {
  readonly result: bigint;
  readonly expected: bigint;
}

/** One MUL. Its bytes are numbered within the row's and the column's factor. */
export interface ByteProduct {
  readonly cycle: number;
  readonly row: number;
  readonly column: number;
  readonly rowByte: number;
  readonly columnByte: number;
  readonly product: number;
}

/** One ADD, ADC, SUB or SBC. */
export interface ByteSum {
  readonly cycle: number;
  readonly register: number;
  readonly before: number;
  readonly operand: number;
  readonly carryIn: number;
  readonly after: number;
  readonly carryOut: number;
}

/** Additions that pass one carry along, least significant first. */
export interface CarryChain {
  readonly subtracts: boolean;
  /** The indices of the byte products that it adds, or what else it is for. */
  readonly adds: readonly number[] | 'top-bytes' | 'correction';
  readonly sums: readonly ByteSum[];
}

/** A word product as the chip runs it. */
export interface ByteLevel {
  /** Whose bytes the rows are. */
  readonly rowOperand: 'a' | 'b';
  readonly products: readonly ByteProduct[];
  readonly chains: readonly CarryChain[];
}

export interface TripleMacData extends ViewData {
  readonly source: 'chip' | 'toy';
  readonly shape: Shape;
  readonly misprint: boolean;
  /** A cycle, or a step of the toy. */
  readonly position: number;
  /** The step that starts at the position, or is under way there. */
  readonly step: Pick<Algorithm1Step, 'line' | 'i' | 'term'>;
  readonly midStep: boolean;
  /** Whether Z0, Z1, Z2, r and the factors were all the model's when the step started. */
  readonly agrees: boolean;
  readonly a: WordRow;
  readonly b: WordRow;
  readonly r: WordRow & { readonly states: readonly ResultState[] };
  readonly rhombus: Rhombus;
  readonly accumulators: readonly Accumulator[];
  readonly sums?: ColumnSums;
  readonly reduction?: Reduction;
  readonly verdict?: MacVerdict;
  readonly byteLevel?: ByteLevel;
  /** Where the next word product starts, or else the last one. */
  readonly nearestWordProduct: number;
}
