import { fileURLToPath } from 'node:url';
import type { Installation } from './session';

/** Where the built package keeps things, as seen from dist/cli. */
export const INSTALLED: Installation = {
  appFolder: fileURLToPath(new URL('../app', import.meta.url)),
  threadScript: new URL('sweep-thread.js', import.meta.url),
};
