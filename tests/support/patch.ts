import { readFileSync } from 'node:fs';
import { parseElf } from '../../web/core/program/elf';
import { addressOf } from '../../web/core/program/program';
import { assemble } from './assemble';
import type { Image } from './assets';

/** The image's ELF file, with the start of one function overwritten. */
export function patchedElf(image: Image, symbol: string, source: string): Uint8Array {
  const file = Uint8Array.from(readFileSync(image.path));
  // A segment is a view into the file.
  const [text] = parseElf(file, image.id).segments;
  const code = new Uint8Array(Uint16Array.from(assemble(source).words).buffer);
  text.data.set(code, addressOf(image.program, symbol));
  return file;
}
