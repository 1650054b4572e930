import type { OperationName } from '../../../../run/kem/entry-points';
import type { KeyStorage } from '../../../../run/kem/key-storage';
import type { ProductData } from '../products';

export const RAM_USES = [
  'sum',
  'hash',
  'packed',
  'seed',
  'chunk',
  'carries',
  'returns',
  'saved',
  'static',
  'free',
] as const;
export type RamUse = (typeof RAM_USES)[number];

/** Bytes that lie together and have one use. */
export interface RamRun {
  readonly use: RamUse;
  readonly bytes: number;
}

export interface RamData {
  /** Both cover all the RAM that the operation ever takes, each byte once. */
  readonly now: readonly RamRun[];
  readonly deepest: readonly RamRun[];
  readonly deepestCycle: number;
  /** The caller's, which come on top of that. */
  readonly buffers: readonly { readonly name: string; readonly bytes: number }[];
}

/** From `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export interface StreamData extends ProductData {
  /** What the stream is, and how its bytes arrive. */
  readonly source: string;
  /** The row that is running, has just ended or is waiting for its chunk. It counts from 0. */
  readonly row: number;
  /** That row's ten bytes once they have arrived. For noise, it is what eight digits spell. */
  readonly chunk: bigint | undefined;
  readonly packed: Uint8Array;
  readonly digits: Int16Array;
  /** The digits that the chunk is meeting. Undefined between rows. */
  readonly meeting: Range | undefined;
  /** The sum's bytes at the cursor, and the caller's buffer that they lie in, if they do. */
  readonly sum: bigint;
  readonly sumBuffer: string | undefined;
  readonly ram: RamData;
  /** Together they are the whole product's. */
  readonly cycles: Readonly<Record<'rows' | 'hashing' | 'rest', number>>;
  readonly operation: {
    readonly scheme: string;
    readonly name: OperationName;
    readonly cycles: number;
    /** Given if it reads the public key from EEPROM, to save that RAM. */
    readonly keyStorage: KeyStorage | undefined;
  };
}
