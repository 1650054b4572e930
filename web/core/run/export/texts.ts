/** The text of firmware/, from which projects are exported. */
import { strToU8, zipSync } from 'fflate';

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
  const found = new Map([...paths].map((path) => [path, textOf(texts, path)]));
  // A map's iterator also meets what is added on the way.
  for (const text of found.values()) {
    for (const [, , plain, inline] of text.matchAll(INCLUDE)) {
      const path = (plain as string | undefined) ?? inline;
      found.set(path, textOf(texts, path));
    }
  }
  return found;
}

/** With one top folder, and a fixed date so that the same files give the same bytes. */
export function zipOf(folder: string, files: Iterable<readonly [string, string]>): Uint8Array {
  const entries = [...files].map(([path, text]) => [`${folder}/${path}`, strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries), { mtime: '2026-01-01T12:00' });
}
