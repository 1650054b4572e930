import { readManifest, type ImageEntry } from '../core/catalogue';
import type { KeyPlace } from '../core/avr/program';
import type { Session } from './session';

/** An entry of the manifest, which may say more. */
export interface ListedImage {
  readonly id: string;
  readonly label: string;
  readonly file: string;
  readonly scheme: string;
  readonly mcu: string;
  readonly publicKey?: KeyPlace;
  /** False if it is not constant time, on purpose. */
  readonly constantTime?: boolean;
  readonly flashBytes: number;
  readonly staticRamBytes: number;
  readonly sha256: string;
  /** What its build measured, by operation. */
  readonly recorded: Readonly<
    Record<string, Record<'cycles' | 'stackBytes' | 'bufferBytes', number>>
  >;
  readonly [more: string]: unknown;
}

export interface ListReport {
  readonly images: readonly ListedImage[];
}

export async function list({
  library,
}: Session): Promise<{ report: { images: readonly ImageEntry[] } }> {
  return { report: { images: await readManifest(library.read) } };
}
