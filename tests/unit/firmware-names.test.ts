/** In firmware/, a name means one thing, so that a reader can search for it. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';

const FIRMWARE = fileURLToPath(new URL('../../firmware', import.meta.url));

/** Symbols with one meaning, whose value each kernel chooses for itself. */
const CHOSEN_BY_EACH_KERNEL = {
  FRAME_BYTES: 'the size of its frame',
  at_r: 'where its frame keeps the pointer r',
  at_a: 'where its frame keeps the pointer a',
  at_b: 'where its frame keeps the pointer b',
  node_a: "where a Karatsuba node's frame keeps the pointer a",
  node_b: "where a Karatsuba node's frame keeps the pointer b",
  node_z: "where a Karatsuba node's frame keeps the pointer z",
  DEPTH: 'the levels of Karatsuba, for tree.inc',
  LEAF_KNOWS_LENGTH: 'that the leaf takes no count, for tree.inc',
  LEVEL: "a node's level, for karatsuba.inc",
  WORDS: "a node's length, for karatsuba.inc",
  zero: 'the register that holds 0',
  ZERO: 'the register that holds 0',
  count: 'the register that counts a loop down',
  loaded: 'the register for a byte just loaded',
  factor: 'the registers by which a whole pass multiplies',
  byte: 'the number of the byte that the assembler has come to',
  row: 'the number of the row of a product that the assembler has come to',
  column: 'the number of the column of a product that is being summed',
  CHUNK: "the registers of a low-RAM row's chunk",
  DIGITS: 'the registers of the digits that reach the current column',
  COLUMN: "the registers of the current column's sum",
  LOW: 'the one of those with its low byte',
  MIDDLE: 'the one of those with its second byte',
  CLASS: "the current column's number modulo 5",
  STATE: 'the pair that points to the Keccak state',
  ROUND: "the register with the round's number",
  CONSTANT: 'the registers of the round constant',
  PARITY: "the registers of theta's C",
  EFFECT: "the registers of theta's D",
  LANE: 'the registers of one lane',
  HOLE: 'the pair that points to the lane that pi fills next',
  BYTES_LEFT: "the register that counts a lane's bytes",
  PLANES_LEFT: 'the register that counts planes',
};

interface Definition {
  readonly name: string;
  readonly value: string;
  readonly file: string;
}

function definitions(files: RegExp, pattern: RegExp): Definition[] {
  return readdirSync(FIRMWARE, { recursive: true, encoding: 'utf8' })
    .filter((file) => files.test(file))
    .flatMap((file) =>
      [...readFileSync(join(FIRMWARE, file), 'utf8').matchAll(pattern)].map(([, name, value]) => ({
        name,
        value: value.replace(/;.*|\/\*.*/, ''),
        file,
      })),
    );
}

const ASSEMBLY = /\.([sS]|inc)$/;
const MACROS = definitions(ASSEMBLY, /^\s*\.macro\s+([^\s,]+)(.*)/gm);
/** Those that start with .L are the assembler's scratch variables. */
const SYMBOLS = definitions(ASSEMBLY, /^\s*\.(?:set|equ|equiv)\s+(\w+),(.*)/gm);
const DEFINES = definitions(/\.[ch]$/, /^\s*#\s*define\s+(\w+)(.*)/gm);

/** One file may give a name several values, as it counts or in the branches of an `if`. */
function inSeveralFiles(all: readonly Definition[]): string[] {
  const repeated = all.filter((a) => all.some((b) => a.name === b.name && a.file !== b.file));
  return [...new Set(repeated.map(({ name }) => name))].sort();
}

function valueOf(name: string, all: readonly Definition[]): unknown {
  const expression = all
    .find((definition) => definition.name === name)
    ?.value.replace(/UINT32_C|(?<=\d)u\b/g, '')
    .replace(/\b[A-Z]\w*/g, (other) => String(valueOf(other, all)));
  return runInNewContext(expression ?? 'NaN');
}

it('defines each assembler macro once, by a name that is written out', () => {
  // The assembler ignores the case of a macro's name.
  const names = MACROS.map(({ name }) => name.toUpperCase());
  expect(names).toContain('POINT');
  expect(names.filter((name, i) => names.indexOf(name) !== i || /\W/.test(name))).toEqual([]);
});

it('defines each C macro in one file', () => {
  expect(DEFINES.map(({ name }) => name)).toContain('ERROR_INDEX');
  expect(inSeveralFiles(DEFINES)).toEqual([]);
});

it('sets a symbol in one file, unless each kernel chooses its value', () => {
  expect(inSeveralFiles(SYMBOLS)).toEqual(Object.keys(CHOSEN_BY_EACH_KERNEL).sort());
});

it('gives a name the same value in C and in assembly, which cannot include each other', () => {
  const shared = DEFINES.filter(({ name }) => SYMBOLS.some((symbol) => symbol.name === name));
  expect(shared.map(({ name }) => name)).toContain('ALIGNED_HALF_BYTES');
  for (const { name } of shared) {
    expect(valueOf(name, DEFINES), name).toBeGreaterThan(0);
    expect(valueOf(name, SYMBOLS), name).toBe(valueOf(name, DEFINES));
  }
});
