import type { ProductData } from '../products';
import type { StepKind } from './schedule';

export const BASE_NAMES = ['U', 'V', 'W'];

/** What a row takes from the table. */
export interface RowPick {
  /** The place of its first digit in s. */
  readonly term: number;
  readonly entry: number;
  /** The entry's byte that the row starts at. It is negative if the entry starts within the row. */
  readonly column: number;
}

export interface TableEntry {
  /** Of U, V and perhaps W. */
  readonly multiples: readonly number[];
  readonly name: string;
  /** How many terms of this product pick it. */
  readonly picks: number;
  /** The last byte that the chip has stored in it. */
  readonly newest: number | undefined;
}

/** A block's bytes in a piece of working. There are none until the chip has made them. */
export interface BlockLine {
  readonly label: string;
  readonly owner: 'a' | 'product';
  readonly value: bigint | undefined;
}

export interface TableCost {
  /** Together they are the whole product's. */
  readonly cycles: Readonly<Record<StepKind, number>>;
  readonly rows: number;
  readonly stackBytes: number;
  readonly tableBytes: number;
  /** The length of a whole entry, and how much of it is in RAM at once. */
  readonly entryBytes: number;
  readonly keptBytes: number;
}

export interface TableData extends ProductData {
  readonly digits: Int16Array;
  readonly entries: readonly TableEntry[];
  /** How many bytes of each entry have been made. */
  readonly madeBytes: number;
  /** Undefined unless the step is a row. */
  readonly pick: RowPick | undefined;
  readonly title: string;
  readonly lines: readonly BlockLine[];
  readonly cost: TableCost;
}
