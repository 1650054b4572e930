import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The browser that the variable names, or else the first of `names` on the PATH. */
export function findBrowser(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`Cannot find ${names.join(' or ')}. Install it, or set ${variable}.`);
  return found;
}

/** The headless shell is the same engine, and opens a page in far less time. */
export function findChromium(): string {
  return findBrowser('CHROMIUM', [
    'chromium-headless-shell',
    'chromium',
    'chromium-browser',
    'google-chrome',
  ]);
}
