/** What one call of a command works with: the package's files, and its caller's wishes. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_ELF_BYTES } from '../core/program/elf';
import { parseManifest, type ReadAsset } from '../core/run/catalogue';
import { requireOneNamespace } from '../core/run/kem/namespaces';
import { libraryOf } from '../core/schemes/schemes';
import { resolveProgram, type Library, type LoadedProgram } from '../core/run/resolve';
import { finishInSlices, type Progress as RunProgress, type LongWork } from '../core/run/sliced';
import type { Origin, Subject } from '../core/run/subject';
import { assetsIn, readLimited, requireSize } from './files';
import type { Target } from './rules';

export interface Installation {
  /** The folder with firmware/ and host/ in it. */
  readonly appFolder: string;
  /** The built page, if that is elsewhere. */
  readonly siteFolder?: string;
  /** The built `sweep-thread.ts`. Without it, `sweep` measures one image at a time. */
  readonly threadScript?: URL;
}

export interface Progress {
  /** Such as "Key generation" or "Measured 2 of 5". */
  readonly doing: string;
  /** Of the call that is running. `sweep` gives `share` instead. */
  readonly cycles?: number;
  /** How much of a sweep is done, from 0 to 1. */
  readonly share?: number;
}

export interface Controls {
  /** Aborting it stops the work, and rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Called many times a second while a program runs. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** What a command does with its first argument and its options. */
export type Act<Argument, Given, Result> = (
  argument: Argument,
  settings: Given,
  session: Session,
) => Promise<Result>;

/** What a report calls a program that came as bytes. */
const UNNAMED = 'program';

export function nameOf(target: Target): string {
  return typeof target === 'string' ? target : UNNAMED;
}

export class Session {
  readonly library: Library;
  /** The paths of its inputs so far, which no output may replace. */
  readonly filesRead = new Set<string>();

  constructor(
    readonly installation: Installation,
    readonly controls: Controls = {},
    /** Whether there is a standard output to write to. */
    readonly isCommandLine = false,
  ) {
    const read = assetsIn(installation.appFolder);
    const readAsset: ReadAsset = (path) => {
      this.filesRead.add(join(installation.appFolder, path));
      return read(path).finally(() => controls.signal?.throwIfAborted());
    };
    this.library = libraryOf(readAsset, ({ doing, cycles }) => this.pause({ doing, cycles }));
  }

  /** Throws if the caller has given up. */
  show(progress: Progress): void {
    this.controls.signal?.throwIfAborted();
    this.controls.onProgress?.(progress);
  }

  /** Shows the progress, and lets the event loop turn. */
  async pause(progress: Progress): Promise<void> {
    this.show(progress);
    await nextTurn();
    this.controls.signal?.throwIfAborted();
  }

  /** Lets the event loop turn between slices.  */
  async finish<Result>(
    work: LongWork<Result>,
    show = ({ doing, cycles }: RunProgress): void => this.show({ doing, cycles }),
  ): Promise<Result> {
    const result = await finishInSlices(work, (progress) => {
      show(progress);
      return nextTurn();
    });
    this.controls.signal?.throwIfAborted();
    return result;
  }

  /** An image's id comes before a file of that name, and a file before an example. */
  async originOf(target: Target, maxBytes = MAX_ELF_BYTES): Promise<Origin> {
    const name = nameOf(target);
    if (typeof target !== 'string')
      return { kind: 'file', name, bytes: requireSize(target, name, maxBytes) };
    const { images, examples } = await parseManifest(this.library.read);
    if (!images.some(({ id }) => id === name) && (existsSync(name) || /[./\\]/.test(name))) {
      this.filesRead.add(name);
      return { kind: 'file', name, bytes: await readLimited(name, maxBytes) };
    }
    return { kind: examples?.some(({ id }) => id === name) ? 'example' : 'image', name };
  }

  /** A command's settings name the parts of a subject as a subject does. */
  async load(
    target: Target,
    settings: Omit<Subject, 'origin'>,
  ): Promise<LoadedProgram & { readonly subject: Subject }> {
    const wanted = (settings.op ?? settings.function) === undefined ? 'all' : 'called';
    const subject = { ...settings, origin: await this.originOf(target) };
    const loaded = await resolveProgram(subject, this.library, wanted);
    if (wanted === 'all') requireOneNamespace(loaded.program);
    return { ...loaded, subject };
  }
}
