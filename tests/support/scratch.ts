import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export interface Scratch {
  readonly folder: string;
  /** Gives the file's full path. */
  readonly write: (name: string, contents: string | Uint8Array) => string;
}

/** A folder that is removed after the calling file's tests. */
export function scratchFolder(): Scratch {
  const folder = mkdtempSync(join(tmpdir(), 'threebears-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }), 120_000);
  return {
    folder,
    write: (name, contents) => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, contents);
      return path;
    },
  };
}
