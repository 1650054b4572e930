/** The page's side of `threebears export`. It is loaded when it is first needed. */
import { exportImage, exportLibrary, libraryPrefixes } from '../../core/run/export/projects';
import { zipOf } from '../../core/run/export/texts';
import { libraryOf } from '../../core/schemes/schemes';
import { readPageAsset } from '../shell/page-assets';

const library = libraryOf(readPageAsset);

export async function zipped(image: string | undefined): Promise<Blob> {
  const { name, files } = await (image ? exportImage(image, library) : exportLibrary(library));
  return new Blob([zipOf(name, files).slice()], { type: 'application/zip' });
}

export function prefixes(): Promise<ReadonlyMap<string, string>> {
  return libraryPrefixes(library);
}
