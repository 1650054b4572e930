/** What links and copies of the first release rely on: its code, its files and its source lines. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { RELEASED } from '../../firmware/tools/released';
import { assetsIn } from '../../web/node/files';
import { loadProgram } from '../../web/core/program/load';
import type { Program } from '../../web/core/program/program';
import { imageWithBytes, readExamples } from '../../web/core/run/catalogue';
import { parseLinkedLine } from '../../web/core/program/debug/source-line';
import { anchorLine, resolveLinkedLines } from '../../web/core/program/debug/line-anchors';
import { formatSourceLine, lineTableOf, type LineTable } from '../../web/core/program/debug/lines';
import {
  parseReleasedLines,
  RELEASED_LINES_PATH,
  releasedLineTable,
} from '../../web/core/program/debug/released-lines';
import { image, IMAGES, PUBLIC, ROOT } from '../support/assets';

const read = assetsIn(PUBLIC);
const EXAMPLES = await readExamples(read);
const TABLE = parseReleasedLines(await read(RELEASED_LINES_PATH));
const RELEASED_ELF = readFileSync(join(ROOT, 'tests/fixtures/released-x25519.elf'));

const sha256 = (data: Uint8Array | string): string =>
  createHash('sha256').update(data).digest('hex');

const load = (file: string, mcu?: string): Program =>
  loadProgram(readFileSync(join(PUBLIC, 'firmware', file)), file, mcu);

const flashOf = ({ flash, flashBytes }: Program): Uint8Array =>
  new Uint8Array(flash.buffer, 0, flashBytes);

/** `file:line` for each word of flash, or nothing where there is none. */
function linesByWord({ flashBytes }: Program, table: LineTable | undefined): string[] {
  return Array.from({ length: Math.ceil(flashBytes / 2) }, (_, word) => {
    const line = table?.lineAt(2 * word);
    return line ? formatSourceLine(line) : '';
  });
}

const distinct = (lines: readonly string[]): string[] => [...new Set(lines)].filter(Boolean);

it('has the digests of 39 images and 5 examples', () => {
  expect(Object.keys(RELEASED.programs)).toHaveLength(44);
});

it.each(Object.entries(RELEASED.laterFlash))('keeps the code of %s', (id, digest) => {
  expect(sha256(flashOf(image(id).program))).toBe(digest);
});

describe.each(Object.entries(RELEASED.programs))('%s', (id, digests) => {
  const program = load(`${id}.elf`);
  const current = linesByWord(program, lineTableOf(program));
  const released = linesByWord(program, releasedLineTable(program, TABLE));

  it('has the code that was released, and knows the released file', () => {
    expect(sha256(flashOf(program))).toBe(digests.flash);
    const entry = [...IMAGES, ...EXAMPLES].find((candidate) => candidate.id === id);
    expect(entry?.releasedSha256).toBe(digests.elf);
  });

  it('gives its released line table back', () => {
    const advice = 'Lines have moved: run "npx tsx firmware/tools/released-lines.ts"';
    expect(sha256(released.join('\n')), advice).toBe(digests.lines);
  });

  it('has, for each released line, one line with just the same code', async () => {
    const texts = distinct(released);
    const { sourceLines, lost } = await resolveLinkedLines(program, texts, read);
    expect(lost).toEqual([]);
    const moves = new Map(texts.map((text, i) => [text, sourceLines[i]]));
    expect(released.map((text) => moves.get(text) ?? '')).toEqual(current);
    expect(new Set(sourceLines).size).toBe(texts.length);
  });

  it('finds each line by its anchor, whatever number is written', async () => {
    const sourceLines = distinct(current);
    const texts = sourceLines.map((line) => anchorLine(program, line).replace(/:\d+@/, ':1@'));
    expect(await resolveLinkedLines(program, texts, read)).toEqual({ sourceLines, lost: [] });
  });
});

it.each(EXAMPLES.filter(({ hexFile }) => hexFile))('$hexFile has the released code', (example) => {
  const program = load(example.hexFile ?? '', example.mcu);
  expect(sha256(flashOf(program))).toBe(RELEASED.programs[example.id].flash);
});

describe('a released ELF', () => {
  const old = loadProgram(RELEASED_ELF, 'old.elf');
  const { program } = image('x25519');
  const oldLines = linesByWord(old, lineTableOf(old));
  const newLines = linesByWord(program, lineTableOf(program));

  it('is recognised as its image, though the file has changed', () => {
    expect(sha256(RELEASED_ELF)).not.toBe(image('x25519').sha256);
    expect(imageWithBytes(IMAGES, RELEASED_ELF)?.id).toBe('x25519');
    expect(imageWithBytes(IMAGES, RELEASED_ELF.subarray(1))).toBeUndefined();
  });

  it('keeps its own lines', async () => {
    const sourceLines = distinct(oldLines);
    expect(await resolveLinkedLines(old, sourceLines, read)).toEqual({ sourceLines, lost: [] });
  });

  it('gives anchors that find the same code after its lines have moved, with no table', async () => {
    expect(oldLines).not.toEqual(newLines);
    const noFile = vi.fn(read);
    const texts = distinct(oldLines).map((line) => anchorLine(old, line));
    const { sourceLines } = await resolveLinkedLines(program, texts, noFile);
    expect(sourceLines).toEqual(distinct(oldLines).map((line) => newLines[oldLines.indexOf(line)]));
    expect(noFile).not.toHaveBeenCalled();
  });

  it('had lines without code, which are lost even where code has moved to them', async () => {
    const texts = [...distinct(newLines).filter((line) => !oldLines.includes(line)), 'nonsense'];
    expect(texts.length).toBeGreaterThan(1);
    expect(await resolveLinkedLines(program, texts, read)).toEqual({
      sourceLines: [],
      lost: texts,
    });
  });
});

describe('a linked line', () => {
  const { program } = image('x25519');

  it.each([
    ['a/b.c:40', 'released'],
    ['a/b.c:40@none', 'none'],
    ['a/b.c:40@f.part.0+12/340', { routine: 'f.part.0', offsetBytes: 12, routineBytes: 340 }],
    ['a/b.c:40@ns::f-2/8', { routine: 'ns::f', offsetBytes: -2, routineBytes: 8 }],
  ])('%s is read', (text, anchor) => {
    expect(parseLinkedLine(text)).toEqual({ file: 'a/b.c', line: 40, anchor });
  });

  it.each(['b.c', 'b.c:40@', 'b.c:40@f+12', 'b.c@f+12/340'])('%s is refused', (text) => {
    expect(parseLinkedLine(text)).toBeUndefined();
  });

  it('stays as written if it has no code, or if its routine has changed or gone', async () => {
    const texts = [anchorLine(program, 'a.c:1'), 'a.c:2@field_add+2/4', 'a.c:3@gone+0/4'];
    expect(texts[0]).toBe('a.c:1@none');
    const { sourceLines } = await resolveLinkedLines(program, texts, read);
    expect(sourceLines).toEqual(['a.c:1', 'a.c:2', 'a.c:3']);
  });

  it('stays as written in a program that was never released', async () => {
    const own = { ...program, flash: program.flash.with(0, 0) };
    const sourceLines = ['x25519/field.s:1'];
    expect(await resolveLinkedLines(own, sourceLines, read)).toEqual({ sourceLines, lost: [] });
  });

  it('is refused if the table is damaged', async () => {
    const damaged = async (path: string) => (await read(path)).subarray(0, 100);
    await expect(resolveLinkedLines(program, ['a.c:1'], damaged)).rejects.toThrow(
      'released-lines.json is truncated',
    );
  });
});
