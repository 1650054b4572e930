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
  body: corrected(name, body),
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
