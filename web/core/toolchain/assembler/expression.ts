/** Reads expressions, with the operators and precedence of GNU as, which are not C's. */
import { quoted } from '../../base/errors';
import { formatCount, formatSigned, withMinus } from '../../base/format';
import { misplacedFunctionAdvice, whyNotANumber } from './advice';
import type { Assembly } from './assembly';
import { isDigit, nameEnd, wordEnd } from './characters';
import { Cursor } from './cursor';
import { doubtAbout, narrowed, wrapped, type Integer, type Operator } from './integers';
import { ASSEMBLER_LIMITS, STEPS } from './limits';
import { Problem } from './problem';
import { valueOf } from './symbols';
import { combine, isInteger, tooDeep, type Value } from './values';

interface Infix {
  readonly spelling: string;
  readonly operator: Operator;
  readonly rank: number;
}

/** From the loosest to the tightest. */
const PRECEDENCE = ['||', '&&', '== != <> < <= > >=', '+ -', '| & ^ ! !!', '* / % << >>'];

/** By the code of their first character, the longer first. */
const INFIXES: (Infix[] | undefined)[] = Array.from({ length: 128 });
PRECEDENCE.forEach((spellings, index) => {
  for (const spelling of spellings.split(' ')) {
    const operator = ({ '<>': '!=', '!!': '^' }[spelling] ?? spelling) as Operator;
    const alike = (INFIXES[spelling.charCodeAt(0)] ??= []);
    alike.push({ spelling, operator, rank: index + 1 });
    alike.sort((a, b) => b.spelling.length - a.spelling.length);
  }
});

function infixAt(cursor: Cursor): Infix | undefined {
  if (!cursor.peek()) return undefined;
  const { text, at } = cursor;
  const candidates = INFIXES[text.charCodeAt(at)];
  if (!candidates || text.startsWith('//', at)) return undefined;
  for (const infix of candidates) {
    if (infix.spelling.length === 1 || infix.spelling[1] === text[at + 1]) return infix;
  }
  return undefined;
}

const LITERAL = /^(?:0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const LONGEST_LITERAL = 200;

function readNumber(assembly: Assembly, cursor: Cursor): Value {
  const { text, at: start } = cursor;
  const end = (cursor.at = wordEnd(text, start));
  if (end === start + 1) return text.charCodeAt(start) - 48;
  const word = text.slice(start, end);
  if (LITERAL.test(word) && word.length <= LONGEST_LITERAL) {
    const spelled = /^0\d/.test(word) ? `0o${word}` : word;
    if (word.length < 14) return Number(spelled);
    const value = BigInt(spelled);
    return value >> 64n ? value : wrapped(value);
  }
  const [, digits, way] = /^(0|[1-9]\d*)([bf])$/.exec(word) ?? [];
  if (!way) {
    const advice = /^0\d+$/.test(word)
      ? 'A leading 0 makes it octal, which has only the digits 0 to 7.'
      : 'Write a whole number as 31, 0x1f or 0b11111, with nothing after it.';
    throw new Problem(`${quoted(word)} is not a number. ${advice}`, [start, end]);
  }
  const { symbols } = assembly;
  const label = way === 'f' ? symbols.next(Number(digits)) : symbols.previous(Number(digits));
  if (!label)
    throw new Problem(
      `${word} means the last label ${digits}: above this line, and there is none.`,
      [start, end],
    );
  return valueOf(label);
}

function readSymbol(assembly: Assembly, cursor: Cursor, depth: number): Value {
  const start = cursor.at;
  const name = cursor.name();
  if (cursor.text[cursor.at] === '(')
    throw new Problem(misplacedFunctionAdvice(name), cursor.since(start));
  if (name === '.') return assembly.here();
  const symbol = assembly.symbols.get(name);
  if (symbol.formula === undefined) return valueOf(symbol);
  assembly.input.spend(STEPS.line + STEPS.character * symbol.formula.length);
  return readAbove(assembly, new Cursor(symbol.formula), 0, depth + 1);
}

function isWide(value: Value): value is bigint {
  return typeof value === 'bigint' && value !== BigInt.asIntN(64, value);
}

function readOperand(assembly: Assembly, cursor: Cursor, depth: number): Value {
  if (depth > ASSEMBLER_LIMITS.expressionDepth) throw tooDeep();
  const first = cursor.peek();
  switch (first) {
    case '(':
    case '[': {
      cursor.at++;
      const value = readAbove(assembly, cursor, 0, depth + 1);
      cursor.expect(first === '(' ? ')' : ']');
      return value;
    }
    case '+':
    case '-':
    case '~':
    case '!': {
      cursor.at++;
      const value = readOperand(assembly, cursor, depth + 1);
      if (first === '+') return value;
      if (first === '!') return combine('&', combine('==', value, 0), 1);
      if (isWide(value)) return narrowed(first === '-' ? -value : ~value);
      return first === '-' ? combine('-', 0, value) : combine('^', value, -1);
    }
  }
  const { text, at } = cursor;
  if (isDigit(text.charCodeAt(at))) return readNumber(assembly, cursor);
  if (first === '"' || nameEnd(text, at) > at) return readSymbol(assembly, cursor, depth);
  throw cursor.unexpected('a number or a name');
}

/** Takes in only the operators that bind tighter than `rank`. */
function readAbove(assembly: Assembly, cursor: Cursor, rank: number, depth: number): Value {
  const start = cursor.mark();
  let left = readOperand(assembly, cursor, depth);
  for (let infix = infixAt(cursor); infix && infix.rank > rank; infix = infixAt(cursor)) {
    cursor.at += infix.spelling.length;
    const right = readAbove(assembly, cursor, infix.rank, depth + 1);
    if (isWide(left) || isWide(right))
      throw new Problem(
        'The assembler calculates in 64 bits, and a number here is wider.',
        cursor.since(start),
      );
    if (typeof left !== 'number' || typeof right !== 'number') assembly.input.spend(STEPS.value);
    const doubt = isInteger(right) && isInteger(left) && doubtAbout(infix.operator, right);
    if (doubt) assembly.warn(doubt, cursor.since(start));
    left = combine(infix.operator, left, right);
  }
  return left;
}

export function readExpression(assembly: Assembly, cursor: Cursor): Value {
  return readAbove(assembly, cursor, 0, 0);
}

/** An expression whose value must be known on this line. `what` begins the sentence if it is not. */
export function readInteger(assembly: Assembly, cursor: Cursor, what: string): Integer {
  const start = cursor.mark();
  const read = readExpression(assembly, cursor);
  const value = isInteger(read) ? read : assembly.resolver().resolve(read);
  if (isInteger(value)) return value;
  throw new Problem(
    `${what} must be a number that is known by this line. ${whyNotANumber(assembly, value)}`,
    cursor.since(start),
  );
}

export function readInRange(
  assembly: Assembly,
  cursor: Cursor,
  what: string,
  min: number,
  max: number,
): number {
  const start = cursor.mark();
  const value = readInteger(assembly, cursor, what);
  if (value >= min && value <= max) return Number(value);
  throw new Problem(
    `${what} must be from ${withMinus(min)} to ${formatCount(max)}, and this is ${formatSigned(value)}.`,
    cursor.since(start),
  );
}
