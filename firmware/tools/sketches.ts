/** The library's examples that the page runs, as arduino-builder makes them for an Uno. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256Of } from '../../web/core/base/bytes';
import type { SketchEntry } from '../../web/core/run/manifest';
import { Sketchbook } from './arduino';
import { currentLibrary } from './texts';
import { runTool } from './toolchain';

export interface PublishedSketch {
  readonly entry: SketchEntry;
  readonly elf: Uint8Array;
}

/** Gives a function that builds one example. The library is compiled once for them all. */
export function sketchBuilder(scratch: string): (id: string, example: string) => PublishedSketch {
  let book: Sketchbook | undefined;
  return (id, example) => {
    book ??= new Sketchbook(join(scratch, 'sketchbook'), currentLibrary());
    const { path, mcu } = book.build(book.example(example));
    // Debug information names the build's folders, which differ each time.
    runTool('avr-objcopy', ['--strip-debug', path]);
    const elf = readFileSync(path);
    const source = `library/examples/${example}/${example}.ino`;
    return { entry: { id, file: `${id}.elf`, mcu, source, sha256: sha256Of(elf) }, elf };
  };
}
