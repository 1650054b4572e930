/** Macros, repetitions and included files. */
import { quoted } from '../../../base/errors';
import { atmelAdvice } from '../advice';
import type { Assembly } from '../assembly';
import type { Cursor } from '../cursor';
import { readInteger } from '../expression';
import { beside, linesOf } from '../files';
import { STEPS } from '../limits';
import { lineOf, type Line } from '../lines';
import { readArgument, readParameters } from '../macro-arguments';
import { FatalProblem, Problem } from '../problem';
import { Template } from '../substitution';
import { directivesOf, type Directive } from './directive';

const REPETITIONS = ['.rept', '.rep', '.irp', '.irep', '.irpc', '.irepc'];
const AFTER_LABELS = /^((?:[a-z_.][\w.]*:|\d+:)+)(\.\w+)/i;

/** Takes the lines up to the matching end, and leaves the opening line as the one in hand. */
function readBody({ input }: Assembly, openers: readonly string[], closer: string): Line[] {
  const opening = input.place();
  const body: Line[] = [];
  for (let depth = 1; input.advanceWithin(); body.push(input.line)) {
    const { text, origin } = input.line;
    const labelled = text[input.line.word.length] === ':' ? AFTER_LABELS.exec(text) : null;
    const word = labelled ? labelled[2].toLowerCase() : input.line.word;
    if (openers.includes(word)) depth++;
    if (word !== closer || --depth > 0) continue;
    if (labelled) body.push(lineOf(labelled[1], origin));
    Object.assign(input, opening);
    return body;
  }
  Object.assign(input, opening);
  const advice = body.some(({ word }) => word === '.endmacro')
    ? ` ${atmelAdvice('.endmacro')}`
    : '';
  throw new Problem(
    `This ${openers[0] === '.macro' ? 'macro' : 'repetition'} has no ${closer}.${advice}`,
  );
}

const defineMacro: Directive = (assembly, cursor) => {
  const body = readBody(assembly, ['.macro'], '.endm');
  const start = cursor.mark();
  // A label on the same line is the macro's name.
  const label = cursor.text.slice(0, start).split(':').at(-2);
  const name = label ?? cursor.word();
  if (!name) throw cursor.unexpected("the macro's name");
  const span = cursor.since(start);
  cursor.accept(',');
  const parameters = readParameters(assembly, cursor);
  const key = name.toLowerCase();
  if (assembly.macros.has(key)) {
    throw new Problem(
      `There is a macro called ${quoted(name)} already, and capitals make no difference. Rename one, or drop the first with .purgem.`,
      span,
    );
  }
  assembly.macros.set(key, { name, parameters, body, templates: [] });
};

const repeat: Directive = (assembly, cursor, name) => {
  const body = readBody(assembly, REPETITIONS, '.endr');
  const start = cursor.mark();
  const count = Number(readInteger(assembly, cursor, 'The count of a repetition'));
  if (count < 0)
    throw new Problem('The count of a repetition cannot be negative.', cursor.since(start));
  if (count === 0 || body.length === 0) return;
  assembly.input.requireRoom(count * body.length * STEPS.line);
  assembly.input.enter('repetition', name, () => body, count);
};

function readWords(assembly: Assembly, cursor: Cursor): string[] {
  const words: string[] = [];
  for (; cursor.peek(); cursor.accept(',')) words.push(readArgument(assembly, cursor));
  return words;
}

function readCharacters(_: Assembly, cursor: Cursor): string[] {
  const text = cursor.rest();
  return [...(text.startsWith('"') ? text.slice(1) : text.replaceAll(' ', '')).replace(/"$/, '')];
}

function repeatFor(readValues: typeof readWords): Directive {
  return (assembly, cursor, name) => {
    const body = readBody(assembly, REPETITIONS, '.endr');
    const parameter = cursor.word();
    if (!parameter) throw cursor.unexpected("a parameter's name");
    cursor.accept(',');
    const values = cursor.peek() ? readValues(assembly, cursor) : [''];
    if (values.length === 0) return;
    const template = new Template(assembly, body, [parameter], false);
    const { macrosUsed } = assembly;
    assembly.input.enter(
      'repetition',
      name,
      (pass) => template.expand([values[pass]], macrosUsed),
      values.length,
    );
  };
}

const include: Directive = (assembly, cursor) => {
  const start = cursor.mark();
  const name = cursor.string();
  for (const path of new Set([name, beside(assembly.input.line.origin.file, name)])) {
    const lines = linesOf(assembly, path);
    if (lines) return assembly.input.enter('include', path, () => lines);
  }
  const advice = /def\.inc$/i.test(name)
    ? " It belongs to Atmel's assembler. Name the registers that you need with .set."
    : '';
  // Without the file's macros and symbols, most of what follows would be an error too.
  throw new FatalProblem(
    assembly.options.cannotInclude ??
      `There is no file called ${quoted(name, 80)} to include.${advice}`,
    cursor.since(start),
  );
};

export const BLOCKS = directivesOf({
  '.macro': defineMacro,
  '.rept .rep': repeat,
  '.irp .irep': repeatFor(readWords),
  '.irpc .irepc': repeatFor(readCharacters),
  '.include': include,
  '.endm .endr': (assembly, _, name) =>
    assembly.warn(
      `This ${name} has no ${name === '.endm' ? '.macro' : '.rept or .irp'} before it, so it does nothing.`,
    ),
  '.exitm .mexit': (assembly) => {
    const { input, conditions } = assembly;
    if (!input.within) return assembly.warn('This .exitm is in no macro, so it does nothing.');
    conditions.closeFrom(input.depth);
    input.leave();
  },
  '.purgem': (assembly, cursor) => {
    do {
      const name = cursor.name();
      if (!assembly.macros.delete(name.toLowerCase()))
        assembly.warn(`There is no macro called ${quoted(name)} to drop.`);
    } while (cursor.accept(','));
  },
  '.altmacro .noaltmacro': (assembly, _, name) => {
    assembly.isAlternate = name === '.altmacro';
  },
  '.end': ({ input, conditions, report }) => {
    for (const place of conditions.closeFrom(0))
      report.error(place, 'This condition has no .endif before .end.');
    while (input.depth > 0) input.leave();
  },
});
