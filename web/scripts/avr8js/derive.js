// Writes web/core/avr/execute.js: avr8js's own instruction bodies, corrected, behind jump tables in
// place of its chain of 99 conditions. Plain JavaScript, so that `npm run setup` runs it in a moment.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { URL } from 'node:url';
import { ERRATA } from './errata.js';
import { loops } from './loops.js';

const SOURCE = 'avr8js/dist/esm/cpu/instruction.js';
const SOURCE_SHA256 = '421c76ce7e563e2b74d48c0138b2f2013788da1fe7206125e21a59c10bf6d6be';
const OUTPUT = new URL('../../core/avr/execute.js', import.meta.url);

/** One link of the chain: its condition, the name in its comment, and its body. */
const LINK = /^ {4}(?:else )?if \(([^{]*)\) \{\n +\/\* (\S+), .*\n([^]*?)^ {4}\}$/gm;

/** @type {(name: string, body: string) => string} */
function corrected(name, body) {
  for (const { instructions, wrong, right } of ERRATA) {
    if (!instructions.includes(name)) continue;
    if (!body.includes(wrong)) throw new Error(`avr8js's ${name} has no "${wrong}" to correct.`);
    body = body.replace(wrong, right);
  }
  return body;
}

/**
 * `sreg |= 128 & R ? 4 : 0` as a shift of that bit.
 * @type {(line: string, test: string, flag: string) => string}
 */
function shifted(line, test, flag) {
  const [, first, last] = /^(\d\w*) &|& (\d\w*)\)?$/.exec(test) ?? [];
  const places = Math.log2(Number(first ?? last) / Number(flag));
  if (!Number.isInteger(places)) return line;
  return `sreg |= (${test}) ${places < 0 ? '<<' : '>>'} ${Math.abs(places)};`;
}

/**
 * The same results by less work. The flags of cryptographic code are random, so a processor would
 * guess half of avr8js's branches wrong. A signed product may be −0, which is not a quick integer.
 * @type {(body: string) => string}
 */
const quicker = (body) =>
  body
    .replace('((sreg >> 2) & 1) ^ ((sreg >> 3) & 1) ? 0x10 : 0', '((sreg << 2) ^ (sreg << 1)) & 16')
    .replace('((sreg >> 2) & 1) ^ (sreg & 1) ? 8 : 0', '((sreg << 1) ^ (sreg << 3)) & 8')
    .replace(/sreg \|= (?:0 !== )?([^=?\n]*) \? (\w+) : 0;/g, shifted)
    .replace(/(?:0xffff & )?\b([rR]) \? 0 : 2/, '((($1 & 0xffff) - 1) >> 30) & 2')
    .replace(/((?:val2|arg2)(?: \+ \(sreg & 1\))?) > (\w+) \? 1 : 0/, '(($2 - ($1)) >> 31) & 1')
    .replace('0x8000 & R ? 1 : 0', '(R >> 15) & 1')
    .replace(/const R = (.*getInt8.*) \* (.*);/, 'const R = Math.imul($1, $2);');

const source = readFileSync(createRequire(import.meta.url).resolve(SOURCE), 'utf8');
if (createHash('sha256').update(source).digest('hex') !== SOURCE_SHA256) {
  throw new Error(
    `${SOURCE} is not that of avr8js 0.21.1. Check web/scripts/avr8js against the new version, ` +
      'change SOURCE_SHA256, and run tests/unit/execute.test.ts.',
  );
}

const instructions = [...source.matchAll(LINK)].map(([, condition, name, body], i) => ({
  id: i + 1,
  name,
  condition,
  body: quicker(corrected(name, body)),
}));

const text = `// Written by web/scripts/avr8js/derive.js from ${SOURCE}. Do not edit it.
// @ts-nocheck
${source.slice(0, source.indexOf('export function avrInstruction'))}
export function planOf(opcode) {
${instructions.map(({ id, condition }) => `if (${condition}) return opcode | ${id << 16};`).join('\n')}
return opcode;
}

const BODIES = [
() => {},
${instructions.map(({ name, body }) => `(cpu, opcode) => { // ${name}\n${body}},`).join('\n')}
];

export function executeOne(cpu, entry) {
  BODIES[(entry >> 16) & 0x7f](cpu, entry & 0xffff);
  cpu.pc = (cpu.pc + 1) & (cpu.progMem.length - 1);
  cpu.cycles++;
}
${loops(instructions)}`;

// Left alone if it is right, so that a running dev server does not reload.
if (!existsSync(OUTPUT) || readFileSync(OUTPUT, 'utf8') !== text) writeFileSync(OUTPUT, text);
