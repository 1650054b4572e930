import type { ReadAsset } from '../core/run/catalogue';
import { InputError } from '../core/base/errors';

/** Reads files from the site that serves the page at `pageUrl`. */
export function assetsAt(pageUrl: string): ReadAsset {
  return async (path) => {
    const cannot = (cause: string): InputError => new InputError(`Cannot load ${path}: ${cause}.`);
    const response = await fetch(new URL(path, pageUrl), { cache: 'no-cache' }).catch(() => {
      throw cannot('the server did not answer');
    });
    if (response.status === 404) throw cannot('it is missing (HTTP 404)');
    if (!response.ok) throw cannot(`the server answered HTTP ${response.status}`);
    // Some servers answer any unknown path with the app's own page.
    if (response.headers.get('content-type')?.startsWith('text/html')) {
      throw cannot('it is missing, and the server sent a web page in its place');
    }
    const body = await response.arrayBuffer().catch(() => {
      throw cannot('the download was truncated');
    });
    return new Uint8Array(body);
  };
}
