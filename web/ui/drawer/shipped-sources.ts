/** DWARF holds no text, so the site ships the sources of its own images. */
import { readManifest } from '../../core/catalogue';
import { assetsAt } from '../../worker/assets';

const FOLDER = '../../../firmware/';
const LOADERS = import.meta.glob<string>('../../../firmware/**/*.{c,h,s,inc}', {
  query: '?raw',
  import: 'default',
});

let shippedDigests: readonly string[] | undefined;

/** Undefined unless the program is one of the site's images: another's file may share a name. */
export async function shippedSource(
  programSha256: string,
  file: string,
): Promise<string | undefined> {
  const path = FOLDER + file;
  if (!Object.hasOwn(LOADERS, path)) return undefined;
  shippedDigests ??= (await readManifest(assetsAt(document.baseURI))).map(({ sha256 }) => sha256);
  return shippedDigests.includes(programSha256) ? LOADERS[path]() : undefined;
}
