import { readManifest, type ImageEntry } from '../core/run/catalogue';
import type { Session } from './session';

export interface ListReport {
  readonly images: readonly ImageEntry[];
}

export async function list({ library }: Session): Promise<{ report: ListReport }> {
  return { report: { images: await readManifest(library.read) } };
}
