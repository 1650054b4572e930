/**
 * What MicroKem compiles. One source may serve several schemes, so each use of it is a unit of its
 * own, whose global names are given that scheme's prefix.
 */
import { groupBy } from '../../base/collections';
import type { Menu } from '../build/makeups';
import { isC, type Source } from '../kem/recipe';
import { findScheme } from '../kem/scheme';
import { textOf, type Texts } from './texts';

/** A scheme of the library, as firmware/library/members.json lists it. */
export interface Member {
  /** Of its public functions. */
  readonly prefix: string;
  /** The image whose recipe it follows. */
  readonly image: string;
  /** The image that its streaming functions have the design of. */
  readonly streaming?: string;
  /** Beside the recipe's own. */
  readonly defines?: readonly string[];
  readonly more?: readonly string[];
}

interface Contents {
  /** The one permutation, which all the members share. */
  readonly keccak: string;
  /** Sources of those recipes that no KEM calls. */
  readonly without: readonly string[];
  readonly members: readonly Member[];
}

export const TARGETS = ['avr', 'm4', 'portable'] as const;
export type Target = (typeof TARGETS)[number];

/** The namespace of the sources that are compiled once for all members. */
export const SHARED = 'shared';

/** C that no scheme's parameters change. */
const SAME_FOR_ALL = /^(keccak|m4)\//;

export interface Unit extends Source {
  readonly namespace: string;
  readonly target: Target;
}

export function contentsOf(texts: Texts): Contents {
  return JSON.parse(textOf(texts, 'library/members.json')) as Contents;
}

function unitsOfMember(
  member: Member,
  { keccak, without }: Contents,
  menu: Menu,
  texts: Texts,
): Unit[] {
  const { prefix, defines: ownDefines = [], more = [] } = member;
  const image = menu.images.find(({ id }) => id === member.image);
  if (!image) throw new Error(`The library names ${member.image}, which is no image.`);
  const scheme = findScheme(menu.schemes, image.scheme);
  const recipes = menu.recipes[scheme.family];

  const unitsFor = (
    target: Target,
    sources: readonly Omit<Source, 'flags'>[],
    defines: readonly string[],
  ): Unit[] =>
    sources
      // The library has entry points of its own, in place of an image's and a host build's.
      .filter(({ path }) => !path.startsWith('../wasm-core/'))
      .filter(({ path }) => !textOf(texts, path).includes('WIPING_ENTRY'))
      .filter(({ path }) => !without.includes(path))
      .map(({ path, symbols }) => {
        const flags = isC(path) && !SAME_FOR_ALL.test(path) ? [...defines, ...ownDefines] : [];
        const namespace = flags.length > 0 || symbols ? prefix : SHARED;
        return { path, flags, symbols, namespace, target };
      });
  const named = (paths: readonly string[]): { path: string }[] => paths.map((path) => ({ path }));

  const onChip = recipes.image({ ...image, keccak }, scheme);
  const onHost = recipes.host(scheme);
  const inC = image.publicKey ? [] : [...onHost.sources, ...more.filter(isC)];
  // A family with no kernels for a Cortex-M4 still gets the Keccak of those that have.
  const onM4 = recipes.cortexM4?.(scheme) ?? {
    sources: inC.filter((path) => path !== 'keccak/portable.c'),
    defines: onHost.defines,
  };
  return [
    ...unitsFor('m4', named(onM4.sources), onM4.defines),
    ...unitsFor('avr', [...onChip.sources, ...named(more)], onChip.defines),
    ...unitsFor('portable', named(inC), onHost.defines),
  ];
}

export function unitsOf(menu: Menu, texts: Texts): Unit[] {
  const contents = contentsOf(texts);
  const all = contents.members.flatMap((member) => unitsOfMember(member, contents, menu, texts));
  const alike = groupBy(all, ({ namespace, target, path }) => `${namespace} ${target} ${path}`);
  return [...alike.values()].map(([unit]) => unit);
}

/** A definition starts a line. clang-format keeps it so. */
const C_FUNCTION = /^(?!NO_FRAME|.*\bstatic\b)\w[\w *]*?(\w+)\([^;{]*\) \{/gm;
const GLOBALS = /^\s*(?:\.global|THUMB_ROUTINE) (\w[\w, ]*)/gm;
/** A macro that makes its first argument global. */
const DEFINING_MACRO = /^\.macro (\w+) name\b(?:(?!\.endm)[^])*(?:\.global|THUMB_ROUTINE) \\name/gm;

/** The names that a source gives to the linker. A test holds this to what the compilers find. */
export function globalsOf(path: string, text: string): string[] {
  const firstGroups = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map(([, it]) => it);
  if (isC(path)) return firstGroups(C_FUNCTION);
  return [
    ...firstGroups(GLOBALS).flatMap((names) => names.trim().split(/, */)),
    ...firstGroups(DEFINING_MACRO).flatMap((macro) =>
      firstGroups(new RegExp(`^\\s*${macro} (\\w+)`, 'gm')),
    ),
  ];
}
