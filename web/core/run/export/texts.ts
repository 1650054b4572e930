/** The text of firmware/, from which projects are exported. */
import { strToU8, zipSync } from 'fflate';
import { closureOf } from '../../base/collections';

/** By path: under firmware/, or under an exported project's own folder. */
export type Texts = ReadonlyMap<string, string>;

/** The project's licence, which lies beside firmware/. */
export const LICENSE = '../LICENSE';

/** In C or in assembly. C's inline assembly escapes the quotes. */
export const INCLUDE = /^([ \t]*)(?:#|\.)include "([^"]+)"|\.include \\"([^"]+)\\"/gm;

export function textOf(texts: Texts, path: string): string {
  const text = texts.get(path);
  if (text === undefined) throw new Error(`firmware/${path} is missing.`);
  return text;
}

/** These files, and then all that they include. */
export function withIncluded(texts: Texts, paths: Iterable<string>): Texts {
  const includedBy = (path: string): string[] =>
    [...textOf(texts, path).matchAll(INCLUDE)].map(([, , plain, inline]) => plain || inline);
  return new Map([...closureOf(paths, includedBy)].map((path) => [path, textOf(texts, path)]));
}

/** With one top folder, and a fixed date so that the same files give the same bytes. */
export function zipOf(folder: string, files: Iterable<readonly [string, string]>): Uint8Array {
  const entries = [...files].map(([path, text]) => [`${folder}/${path}`, strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries), { mtime: '2026-01-01T12:00' });
}
