/** Where an entry point stands among those of the prebuilt images. */
import { loadProgram } from '../../program/load';
import { findAddress, type Program } from '../../program/program';
import { recordOf } from '../../base/collections';
import { imageLabel, type ImageEntry, type ReadAsset } from '../../run/catalogue';
import { isKemOperation, operationOf, type Operation } from '../../run/kem/operations';
import { schemeNamed } from '../../schemes/schemes';
import { reachableCodeBytes } from '../../program/code-size';

export interface Rival {
  readonly image: ImageEntry;
  readonly program: Program;
}

export interface EntryFigures {
  readonly cycles: number;
  readonly stackBytes: number;
  /** Null if the code reaches an indirect jump, whose targets are not known. */
  readonly codeBytes: number | null;
}

export const METRICS = ['cycles', 'stackBytes', 'codeBytes'] as const;

export interface Standing extends EntryFigures {
  /** Images with the same figures, as when they share a kernel, have one row. */
  readonly names: readonly string[];
  readonly yours: boolean;
  /** 1 for the least. Ties share a place. */
  readonly rank: Readonly<Record<keyof EntryFigures, number | null>>;
}

export function loadRivals(read: ReadAsset, images: readonly ImageEntry[]): Promise<Rival[]> {
  return Promise.all(
    images.map(async (image) => {
      const path = `firmware/${image.file}`;
      return { image, program: loadProgram(await read(path), path, image.mcu, image.publicKey) };
    }),
  );
}

/** Fastest first. A kernel meets every image's, and a KEM function those of its own scheme. */
export function rank(
  name: string,
  figures: EntryFigures,
  operation: Operation,
  scheme: string,
  rivals: readonly Rival[],
): Standing[] {
  const theirs = new Map<string, Omit<Standing, 'rank'>>();
  for (const { image, program } of rivals) {
    if (isKemOperation(operation.name) && image.scheme !== scheme) continue;
    if (!(operation.name in image.recorded)) continue;
    const { symbol } = operationOf(schemeNamed(image.scheme), operation.name);
    if (findAddress(program, symbol) === undefined) continue;
    const { cycles, stackBytes } = image.recorded[operation.name];
    const codeBytes = reachableCodeBytes(program, symbol) ?? null;
    const key = [cycles, stackBytes, codeBytes].join();
    const names = [...(theirs.get(key)?.names ?? []), imageLabel({ ...image, label: image.id })];
    theirs.set(key, { names, yours: false, cycles, stackBytes, codeBytes });
  }
  const rows = [...theirs.values(), { names: [name], yours: true, ...figures }];
  const place = (row: EntryFigures, metric: keyof EntryFigures): number | null => {
    const own = row[metric];
    return own === null ? null : 1 + rows.filter((other) => (other[metric] ?? own) < own).length;
  };
  return rows
    .sort((a, b) => a.cycles - b.cycles)
    .map((row) => ({ ...row, rank: recordOf(METRICS, (metric) => place(row, metric)) }));
}
