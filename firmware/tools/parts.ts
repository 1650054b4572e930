/** public/parts: the compiled C, start-up code and assembly from which the core builds designs. */
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../web/core/base/collections';
import { CHIP_VARIANTS, chipNamed, CHIPS, type Chip } from '../../web/core/program/chips';
import { soundMakeups } from '../../web/core/run/build/makeups';
import { writePack, type Piece } from '../../web/core/run/build/pack';
import {
  ASSEMBLY_PACK,
  compiledFor,
  EXPORTS_PACK,
  LIBRARIES,
  memberPrefix,
  objectName,
  packOf,
  RUNTIME_PACK,
  startUpName,
} from '../../web/core/run/build/parts';
import { IDLE_MAIN, isC, type Source } from '../../web/core/run/kem/recipe';
import { RECIPES } from '../../web/core/schemes/recipes';
import { SCHEMES } from '../../web/core/schemes/schemes';
import { AVR_FLAGS, type Compiler } from './compiler';
import type { Files } from './public-files';
import { firmwareTexts } from './texts';
import { runTool } from './toolchain';
import { recipeOf, type Variant } from './variants';

const ALL_CHIPS = [...CHIPS, ...CHIP_VARIANTS];

/** Of all that the objects are compiled from, so that a quick build can tell that they still stand. */
const INPUTS_DIGEST = 'parts/inputs.sha256';

/** For edited assembly to call on any chip, whether or not our C does. */
const ALWAYS_SHIPPED = ['__do_copy_data', '__do_clear_bss', 'memcpy', 'memmove', 'memset'];

interface Wanted {
  /** The chip that it is compiled for. */
  readonly chip: Chip;
  readonly source: Source;
}

/** The C of every sound design, by `objectName`. */
function wantedObjects(images: readonly Variant[]): Map<string, Wanted> {
  const menu = { schemes: SCHEMES, recipes: RECIPES, images };
  const wanted = new Map<string, Wanted>();
  for (const scheme of SCHEMES) {
    for (const chip of ALL_CHIPS) {
      const sources = soundMakeups(menu, scheme, chip.name).flatMap((it) => recipeOf(it).sources);
      for (const source of [IDLE_MAIN, ...sources].filter(({ path }) => isC(path))) {
        wanted.set(objectName(chip, source), { chip: chipNamed(compiledFor(chip)), source });
      }
    }
  }
  return wanted;
}

function textPack(texts: Iterable<readonly [string, string]>): Uint8Array {
  const files = [...texts].map(([path, text]): [string, Piece[]] => [
    path,
    [{ kind: path, bytes: Buffer.from(text) }],
  ]);
  return writePack(new Map(files));
}

const ELF = { tableAt: 32, countAt: 48, namesAt: 50, headerBytes: 40, offsetAt: 16 };

/** An object cut where each section starts. Most sections are the same in many objects. */
function piecesOf(object: Buffer, path: string): Piece[] {
  const table = object.readUInt32LE(ELF.tableAt);
  const field = (section: number, at: number): number =>
    object.readUInt32LE(table + ELF.headerBytes * section + at);
  const names = field(object.readUInt16LE(ELF.namesAt), ELF.offsetAt);
  const starts = new Map([[table, 'section table']]);
  for (let section = 0; section < object.readUInt16LE(ELF.countAt); section++) {
    const name = names + field(section, 0);
    starts.set(
      field(section, ELF.offsetAt),
      object.toString('latin1', name, object.indexOf(0, name)),
    );
  }
  const cuts = [...starts].sort(([a], [b]) => a - b);
  return cuts.map(([start, name], i) => ({
    kind: `${path} ${name}`,
    bytes: object.subarray(start, cuts.at(i + 1)?.[0]),
  }));
}

function installed(chip: Chip, file: string): string {
  return runTool('avr-gcc', [`-mmcu=${chip.name}`, `-print-file-name=${file}`]).trim();
}

/** Those of each library that avr-ld takes for the start-up code and for what `objects` call. */
function membersCalled(chip: Chip, objects: readonly string[], cwd: string): Map<string, Buffer> {
  const undefinedNames = runTool('avr-nm', ['--undefined-only', ...objects]).matchAll(/ U (\S+)/g);
  const called = new Set([...ALWAYS_SHIPPED, ...[...undefinedNames].map(([, name]) => name)]);
  const flags = [`-mmcu=${chip.name}`, '-Wl,--unresolved-symbols=ignore-all,--trace'];
  const trace = runTool('avr-gcc', [...flags, ...[...called].map((name) => `-Wl,-u,${name}`)], {
    cwd,
  });
  const members = new Map<string, Buffer>();
  for (const library of LIBRARIES) {
    const archive = installed(chip, library);
    const listed = runTool('avr-ar', ['t', archive]).split('\n');
    for (const member of listed.filter((name) => name && trace.includes(`${library})${name}\n`))) {
      runTool('avr-ar', ['x', archive, member], { cwd });
      members.set(memberPrefix(chip, library) + member, stripped(member, cwd));
    }
  }
  return members;
}

/** Its debug information names sources that we do not ship. */
function stripped(object: string, cwd: string): Buffer {
  runTool('avr-objcopy', ['--strip-debug', object, 'stripped.o'], { cwd });
  return readFileSync(join(cwd, 'stripped.o'));
}

async function objectPacks(
  wanted: Map<string, Wanted>,
  compiler: Compiler,
  scratch: string,
): Promise<Files> {
  const compiled = await Promise.all(
    [...wanted].map(async ([name, it]) => ({
      ...it,
      name,
      file: await compiler.compile(it.chip.name, it.source),
    })),
  );
  const files: Files = new Map();
  for (const [path, objects] of groupBy(compiled, ({ source }) => packOf(source))) {
    const cut = objects.map(
      ({ name, file, source }) => [name, piecesOf(readFileSync(file), source.path)] as const,
    );
    files.set(path, writePack(new Map(cut)));
  }

  const cwd = mkdtempSync(join(scratch, 'runtime-'));
  const runtime = [
    ...ALL_CHIPS.map(
      (chip) => [startUpName(chip), stripped(installed(chip, startUpName(chip)), cwd)] as const,
    ),
    ...[...groupBy(compiled, ({ chip }) => chip)].flatMap(([chip, objects]) => [
      ...membersCalled(
        chip,
        objects.map(({ file }) => file),
        cwd,
      ),
    ]),
  ];
  const cut = runtime.map(([name, object]) => [name, piecesOf(object, '')] as const);
  return files.set(RUNTIME_PACK, writePack(new Map(cut)));
}

/** The objects of `reusable` are kept if no C has changed since they were compiled. */
export async function buildParts(
  images: readonly Variant[],
  compiler: Compiler,
  scratch: string,
  reusable: Files = new Map(),
): Promise<Files> {
  const wanted = wantedObjects(images);
  const hash = createHash('sha256').update(
    JSON.stringify([AVR_FLAGS, ALWAYS_SHIPPED, [...wanted.keys()]]),
  );
  const texts = [...firmwareTexts()];
  for (const [path, text] of texts) {
    if (/^(?!examples\/|library\/).*\.[ch]$/.test(path)) hash.update(path).update(text);
  }
  const digest = Buffer.from(`${hash.digest('hex')}\n`);

  const paths = new Set([
    RUNTIME_PACK,
    ...[...wanted.values()].map(({ source }) => packOf(source)),
  ]);
  const kept = new Map([...reusable].filter(([path]) => paths.has(path)));
  const isCurrent =
    kept.size === paths.size && digest.equals(reusable.get(INPUTS_DIGEST) ?? Buffer.of());
  const files = isCurrent ? kept : await objectPacks(wanted, compiler, scratch);
  if (!isCurrent) console.log(`Compiled the ${wanted.size} objects that designs are built from`);
  const isAssembly = (path: string): boolean => /^(?!library\/|m4\/).*\.(s|inc)$/.test(path);
  return files
    .set(ASSEMBLY_PACK, textPack(texts.filter(([path]) => isAssembly(path))))
    .set(EXPORTS_PACK, textPack(texts.filter(([path]) => !isAssembly(path))))
    .set(INPUTS_DIGEST, digest);
}
