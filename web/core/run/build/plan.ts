/** From a blueprint to what its design is made of. Nothing is assembled here. */
import { closureOf } from '../../base/collections';
import type { Blueprint } from '../blueprint';
import { imageNamed, type ImageEntry } from '../catalogue';
import type { Library } from '../kem/identify';
import { isC, type Makeup, type Recipe } from '../kem/recipe';
import { findScheme } from '../kem/scheme';
import { isSameMakeup, makeupLike, menuOf } from './makeups';
import { shippedSources } from './parts';

export interface DesignFile {
  /** Under firmware/. */
  readonly path: string;
  /** With the blueprint's changes. */
  readonly text: string;
  /** Undefined for a file that only the blueprint has. */
  readonly shippedText: string | undefined;
  /** Whether it is reached only through `.include`. */
  readonly included: boolean;
}

export interface Plan {
  readonly blueprint: Blueprint;
  /** Every choice, given or implied. Its id and label are an image's only if it is that image. */
  readonly variant: Makeup & Pick<ImageEntry, 'label' | 'constantTime'>;
  readonly recipe: Recipe;
  /** The shipped image that has these choices, if any. */
  readonly shipped?: ImageEntry;
  /** Whether one of its files differs from the shipped one. */
  readonly edited: boolean;
  /** Its assembly files, and then those that they include. */
  readonly files: readonly DesignFile[];
  /** Those of the blueprint's sources that it does not read. */
  readonly unused: readonly string[];
  /** The file to open first. A design whose multiplier is in C has none. */
  readonly kernel: Recipe['innerLoop'];
}

export function isEdited({ text, shippedText }: DesignFile): boolean {
  return text !== shippedText;
}

const INCLUDE = /^[^;"\n]*?\.include[ \t]*"([^"\n]+)"/gim;

/** Where the assembler looks for each file that this one includes, in order. */
export function includedBy({ path, text }: DesignFile): string[][] {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  return [...text.matchAll(INCLUDE)].map(([, name]) => [name, folder + name]);
}

function filesOf(
  { sources }: Recipe,
  changed: ReadonlyMap<string, string>,
  shipped: ReadonlyMap<string, string>,
): DesignFile[] {
  const exists = (path: string): boolean => changed.has(path) || shipped.has(path);
  const own = sources.map(({ path }) => path).filter((path) => !isC(path) && exists(path));
  const fileAt = (path: string): DesignFile => {
    const shippedText = shipped.get(path);
    const text = changed.get(path) ?? shippedText ?? '';
    return { path, text, shippedText, included: !own.includes(path) };
  };
  const paths = closureOf(own, (path) =>
    includedBy(fileAt(path)).flatMap((places) => places.find(exists) ?? []),
  );
  return [...paths].map(fileAt);
}

/** Throws an `InputError` that says why, if the choices cannot work. */
export async function planDesign(blueprint: Blueprint, library: Library): Promise<Plan> {
  const [menu, texts] = await Promise.all([menuOf(library), shippedSources(library.read)]);
  const base = imageNamed(menu.images, blueprint.base);
  const makeup = makeupLike(menu, base, blueprint.choices);
  const scheme = findScheme(menu.schemes, makeup.scheme);
  const recipe = menu.recipes[scheme.family].image(makeup, scheme);
  const files = filesOf(recipe, new Map(Object.entries(blueprint.sources)), texts);
  const edited = files.some(isEdited);
  const shipped = [base, ...menu.images].find((image) => isSameMakeup(image, makeup));
  const { id, label } = shipped ?? { id: `like-${base.id}`, label: `A design like ${base.label}` };
  const names = edited ? { id: `${id}-edited`, label: `${label}, edited` } : { id, label };
  return {
    blueprint,
    variant: { ...makeup, ...names, constantTime: recipe.constantTime },
    recipe,
    shipped,
    edited,
    files,
    unused: Object.keys(blueprint.sources).filter((it) => !files.some(({ path }) => path === it)),
    kernel: recipe.innerLoop,
  };
}
