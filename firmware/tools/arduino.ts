/** Builds sketches with Debian's arduino-builder, under Arduino's own flags. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BuildError, requireTools } from './toolchain';

const BOARDS = {
  uno: { fqbn: 'arduino:avr:uno', mcu: 'atmega328p' },
  mega: { fqbn: 'arduino:avr:mega:cpu=atmega2560', mcu: 'atmega2560' },
} as const;
export type Board = keyof typeof BOARDS;

const HARDWARE = '/usr/share/arduino/hardware';
const BUILDER = '/usr/share/arduino-builder';

/** The builder starts afresh for a sketch at another path, so each is copied to this one. */
const SKETCH = 'Sketch';

export function hasArduinoBuilder(): boolean {
  return !spawnSync('arduino-builder', ['--version']).error;
}

export interface Sketch {
  /** A folder that holds an .ino of its own name. */
  readonly folder?: string;
  /** The .ino, if there is no folder. */
  readonly text?: string;
  /** Further files by name, which replace any of the folder's. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface BuiltSketch {
  readonly elf: Uint8Array;
  /** Where the ELF lies. Later builds leave it alone. */
  readonly path: string;
  readonly mcu: string;
  /** From -Wall -Wextra, but for those in Arduino's core. The library's come with a board's first build. */
  readonly warnings: readonly string[];
}

/**
 * A sketchbook in `folder` with one library, which is compiled once for each board.
 * ARDUINO_COMPILER_PATH may name the folder of another avr-gcc than Debian's.
 */
export class Sketchbook {
  readonly libraryFolder: string;
  private builds = 0;

  /** `library` has each file by its path from the folder that holds library.properties. */
  constructor(
    private readonly folder: string,
    library: Iterable<readonly [string, string | Uint8Array]>,
  ) {
    requireTools({ 'arduino-builder': 'arduino-builder arduino-core-avr' });
    this.libraryFolder = join(folder, 'libraries', 'MicroKem');
    for (const [path, contents] of library) write(join(this.libraryFolder, path), contents);
  }

  /** One of the library's examples. */
  example(name: string): Sketch {
    return { folder: join(this.libraryFolder, 'examples', name) };
  }

  build(sketch: Sketch, board: Board = 'uno'): BuiltSketch {
    const { fqbn, mcu } = BOARDS[board];
    const buildPath = join(this.folder, `build-${board}`);
    // The builder goes by files' times, which two builds in a row may share.
    rmSync(join(buildPath, 'sketch'), { recursive: true, force: true });
    mkdirSync(buildPath, { recursive: true });
    const compilerPath = process.env.ARDUINO_COMPILER_PATH;
    const { status, stdout, stderr } = spawnSync(
      'arduino-builder',
      [
        ...['-compile', '-fqbn', fqbn, '-warnings', 'all', '-build-path', buildPath],
        ...['-hardware', HARDWARE, '-hardware', BUILDER, '-tools', BUILDER],
        ...['-libraries', dirname(this.libraryFolder)],
        // Debian's core does not compile without this.
        '-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=9',
        ...(compilerPath ? [`-prefs=compiler.path=${join(compilerPath, '/')}`] : []),
        this.place(sketch),
      ],
      { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } },
    );
    if (status !== 0) throw new BuildError(`arduino-builder failed:\n${stderr}${stdout}`);
    const path = join(this.folder, `${board}-${++this.builds}.elf`);
    cpSync(join(buildPath, `${SKETCH}.ino.elf`), path);
    const warnings = `${stderr}\n${stdout}`
      .split('\n')
      .filter((line) => /warning|low memory/i.test(line) && !line.startsWith(HARDWARE));
    return { elf: readFileSync(path), path, mcu, warnings };
  }

  private place({ folder, text = '', files = {} }: Sketch): string {
    const place = join(this.folder, SKETCH);
    const main = join(place, `${SKETCH}.ino`);
    rmSync(place, { recursive: true, force: true });
    const own = folder && join(folder, `${basename(folder)}.ino`);
    if (folder) cpSync(folder, place, { recursive: true, filter: (path) => path !== own });
    write(main, own ? readFileSync(own) : text);
    for (const [name, contents] of Object.entries(files)) write(join(place, name), contents);
    return main;
  }
}

function write(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
