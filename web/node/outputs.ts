/** The files that a command writes. Their paths are checked before the run, and none is touched until after it. */
import {
  accessSync,
  constants,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../core/base/errors';
import { causeOf } from './file-errors';
import type { Session } from './session';

/** The path that stands for standard output. */
export const STANDARD_OUTPUT = '-';

/** Paths by the names of their flags. */
type Paths<Flag extends string> = Readonly<Record<Flag, string | undefined>>;

/** What became of the outputs. Only the command line gives either. */
export interface Written {
  /** The one that goes to standard output. */
  readonly piped?: string;
  /** Why one could not be written after all, as on a full disk. */
  readonly unwritten?: string;
}

/** The same for every path to one file, even if it is yet to be made. Undefined for a device or pipe. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  const folder = realpathSync(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return isLink ? identityOf(resolve(folder, readlinkSync(path))) : resolve(folder, basename(path));
}

export function cannotWrite(path: string, error: unknown): string {
  return `Cannot write ${path}: ${causeOf(error, 'writing')}.`;
}

/** Gives the file's identity. */
function requireWritable(path: string): string | undefined {
  if (path === '') throw new InputError('The path of an output file is empty.');
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() || /[/\\]$/.test(path)) throw new Error('it is a folder');
    accessSync(stats ? path : dirname(path), constants.W_OK);
    return identityOf(path);
  } catch (error) {
    throw new InputError(cannotWrite(path, error));
  }
}

export class Outputs<Flag extends string> {
  private readonly wanted: readonly (readonly [Flag, string])[];

  /** Make it once the inputs are read, so that it knows which files they are. */
  constructor(
    paths: Paths<Flag>,
    private readonly session: Session,
  ) {
    this.wanted = (Object.entries(paths) as [Flag, string | undefined][]).flatMap(([flag, path]) =>
      path === undefined ? [] : [[flag, path] as const],
    );
    const inputs = new Set([...session.filesRead].map(identityOf));
    const taken = new Map<string, Flag>();
    for (const [flag, path] of this.wanted) {
      if (path === STANDARD_OUTPUT && !session.isCommandLine) {
        throw new InputError(`The option "${flag}" must be a file's path: the API prints nothing.`);
      }
      const identity = path === STANDARD_OUTPUT ? path : requireWritable(path);
      if (identity === undefined) continue;
      if (inputs.has(identity)) {
        throw new InputError(`Cannot write ${path}: it is the program or another input.`);
      }
      if (taken.has(identity)) {
        throw new InputError(`--${taken.get(identity)} and --${flag} cannot both write ${path}.`);
      }
      taken.set(identity, flag);
    }
  }

  /** One that fails does not keep the others from being written. Only text can be piped. */
  write(contents: Readonly<Record<Flag, () => string | Uint8Array>>): Written {
    let piped, unwritten;
    for (const [flag, path] of this.wanted) {
      const data = contents[flag]();
      try {
        if (path === STANDARD_OUTPUT) piped = String(data);
        else writeFileSync(path, data);
      } catch (error) {
        unwritten ??= cannotWrite(path, error);
      }
    }
    if (unwritten && !this.session.isCommandLine) throw new InputError(unwritten);
    return { piped, unwritten };
  }
}
