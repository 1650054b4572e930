/**
 * MicroKem, the Arduino library. Arduino compiles all of src/ with no flags of ours, and assembles
 * only .S files, in which `.include` finds nothing. So the sources go in under names that it leaves
 * alone, and a small file for each unit sets the flags and includes one of them.
 */
import { groupBy } from '../../base/collections';
import type { Menu } from '../build/makeups';
import { isC, type Source } from '../kem/recipe';
import { INCLUDE, LICENSE, textOf, withIncluded, type Texts } from './texts';
import { globalsOf, SHARED, TARGETS, unitsOf, type Target, type Unit } from './units';

export const LIBRARY_NAME = 'MicroKem';

const OWN = 'library/';
const HEADER = `${OWN}${LIBRARY_NAME}.h`;
const TARGET_HEADER = `${OWN}target.h`;
/** The library's own sources, whose names are public and stay as they are. */
const OWN_SOURCE = /^library\/\w+\.[cs]$/;
/** What goes at the top of the library as it is. */
const COPIED = /^library\/(README\.md|library\.|examples\/|extras\/)/;

const MADE = '/* Made by "threebears export". */';

const CONDITIONS: Readonly<Record<Target, string>> = {
  avr: 'defined MICROKEM_CLASSIC_AVR',
  m4: 'defined MICROKEM_CORTEX_M4',
  portable: 'defined MICROKEM_PORTABLE',
};

/** Under src/, which every sketch that uses the library has on its include path. */
function placeOf(path: string): string {
  if (path === HEADER) return `${LIBRARY_NAME}.h`;
  return `microkem/${path}${/\.[csS]$/.test(path) ? '.inc' : ''}`;
}

function relocated(text: string): string {
  return text.replace(INCLUDE, (line, indent: string, path: string | undefined) =>
    path ? `${indent}#include "${placeOf(path)}"` : line,
  );
}

function linesOf(lines: readonly string[]): string {
  return [MADE, ...lines, ''].join('\n');
}

function namesPlace(namespace: string): string {
  return `microkem/units/${namespace}.h`;
}

function renamed(namespace: string, name: string): string {
  return namespace === SHARED ? `microkem_${name}` : `microkem_${namespace}_${name}`;
}

/** A namespace sees its own names, and the shared ones that it has no version of. */
function namesHeader(namespace: string, units: readonly Unit[], texts: Texts): string {
  const renamesFor = (target: Target): string[] => {
    const namesIn = (space: string): [string, string][] =>
      units
        .filter((unit) => unit.namespace === space && unit.target === target)
        .flatMap(({ path }) => globalsOf(path, textOf(texts, path)))
        .map((name) => [name, renamed(space, name)]);
    const names = new Map([...namesIn(SHARED), ...namesIn(namespace)]);
    return [
      `#if ${CONDITIONS[target]}`,
      ...[...names].map((it) => `#define ${it.join(' ')}`),
      '#endif',
    ];
  };
  return linesOf([`#include "${placeOf(TARGET_HEADER)}"`, ...TARGETS.flatMap(renamesFor)]);
}

function inclusionOf({ path, flags, symbols }: Source): string[] {
  const settings = isC(path)
    ? [...flags, '-DNO_PROBES'].map((flag) => `#define ${flag.slice(2).replace('=', ' ')}`)
    : Object.entries({ ...symbols, NO_PROBES: 1 }).map((it) => `.set ${it.join(', ')}`);
  return [...settings, `#include "${placeOf(path)}"`];
}

/** The preprocessor misses a label that an assembler's macro puts together, as `multiply_\\bytes`. */
function aliasesOf({ namespace, path }: Unit, texts: Texts): string[] {
  const text = textOf(texts, path);
  return globalsOf(path, text)
    .filter((name) => !isC(path) && !new RegExp(`^(\\s*[A-Z_]+ )?${name}\\b`, 'm').test(text))
    .flatMap((name) => [`#undef ${name}`, `.set ${renamed(namespace, name)}, ${name}`]);
}

/** With -flto, a function that a sketch calls once would be inlined, and its frame added to its caller's. */
function framesOf({ path }: Unit, texts: Texts): string[] {
  if (!isC(path)) return [];
  const kept = globalsOf(path, textOf(texts, path)).map(
    (name) => `__typeof__(${name}) ${name} __attribute__((noinline));`,
  );
  return ['#ifndef __clang__', ...kept, '#endif'];
}

/** `branches` are what to compile under each condition. */
function unitFile(
  namespace: string,
  path: string,
  branches: readonly (readonly [condition: string, lines: readonly string[]])[],
): [string, string] {
  // Arduino also reads each file as C++, to look for libraries.
  const language = isC(path) ? [] : ['defined __ASSEMBLER__'];
  // Many builds would name the objects of both wipe.c and wipe.S `wipe.o`.
  const ending = OWN_SOURCE.test(path) ? '-avr.S' : '.S';
  const name = `${namespace}-${path.replaceAll('/', '-').replace(/\.s$/, ending)}`;
  const body = branches.flatMap(([condition, lines]) => [
    `#if ${[...language, condition].join(' && ')}`,
    ...lines,
    '#endif',
  ]);
  return [`microkem/units/${name}`, linesOf([`#include "${namesPlace(namespace)}"`, ...body])];
}

/** Every file of the library, by its path from the folder that holds library.properties. */
export function libraryFiles(menu: Menu, texts: Texts): Texts {
  const units = unitsOf(menu, texts);
  const own = [...texts.keys()].filter((path) => OWN_SOURCE.test(path));
  const sources = withIncluded(texts, [
    HEADER,
    TARGET_HEADER,
    ...own,
    ...units.map(({ path }) => path),
  ]);
  const inSrc: (readonly [string, string])[] = [
    ...[...sources].map(([path, text]) => [placeOf(path), relocated(text)] as const),
    ...[...groupBy(units, ({ namespace }) => namespace).keys()].map(
      (namespace) => [namesPlace(namespace), namesHeader(namespace, units, texts)] as const,
    ),
    ...[...groupBy(units, ({ namespace, path }) => `${namespace} ${path}`).values()].map((uses) =>
      unitFile(
        uses[0].namespace,
        uses[0].path,
        uses.map((unit) => [
          CONDITIONS[unit.target],
          [...inclusionOf(unit), ...aliasesOf(unit, texts), ...framesOf(unit, texts)],
        ]),
      ),
    ),
    ...own.map((path) =>
      unitFile(SHARED, path, [
        [isC(path) ? '1' : 'defined __AVR__', inclusionOf({ path, flags: [] })],
      ]),
    ),
  ];
  return new Map([
    ...[...texts]
      .filter(([path]) => COPIED.test(path))
      .map(([path, text]) => [path.slice(OWN.length), text] as const),
    ['LICENSE', textOf(texts, LICENSE)],
    ...inSrc.map(([path, text]) => [`src/${path}`, text] as const),
  ]);
}
