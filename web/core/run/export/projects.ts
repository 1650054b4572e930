/** What `threebears export` writes and the page offers as downloads. */
import { loadProgram } from '../../program/load';
import { menuOf } from '../build/makeups';
import { allSources } from '../build/parts';
import { imageNamed, readToolchain } from '../catalogue';
import type { Library } from '../kem/identify';
import { findScheme } from '../kem/scheme';
import { LIBRARY_NAME, libraryFiles } from './library';
import { makeProject } from './make-project';
import type { Texts } from './texts';
import { contentsOf } from './units';

export interface Project {
  /** Of its top folder. */
  readonly name: string;
  readonly files: Texts;
}

export async function exportLibrary(library: Library): Promise<Project> {
  const [menu, texts] = await Promise.all([menuOf(library), allSources(library.read)]);
  return { name: LIBRARY_NAME, files: libraryFiles(menu, texts) };
}

export async function exportImage(id: string, library: Library): Promise<Project> {
  const { read } = library;
  const menu = await menuOf(library);
  const image = imageNamed(menu.images, id);
  const scheme = findScheme(menu.schemes, image.scheme);
  const [elf, toolchain, texts] = await Promise.all([
    read(`firmware/${image.file}`),
    readToolchain(read),
    allSources(read),
  ]);
  const recipe = menu.recipes[scheme.family].image(image, scheme);
  const program = loadProgram(elf, id, image.mcu);
  return { name: id, files: makeProject({ image, scheme, recipe, program, toolchain }, texts) };
}

/** How the library's functions begin, by the id of the image whose design they have. */
export async function libraryPrefixes({ read }: Library): Promise<ReadonlyMap<string, string>> {
  return new Map(
    contentsOf(await allSources(read)).members.flatMap(({ image, prefix, streaming }) => [
      [image, prefix] as const,
      ...(streaming ? [[streaming, `${prefix}_stream`] as const] : []),
    ]),
  );
}
