/** Numbers as people type them. docs/using/typing.md has the rules, with examples. */
import { InputError, quoted } from './errors';
import { formatCount } from './format';

export interface NumberRange {
  readonly min: number;
  readonly max: number;
  /** True unless it says otherwise. */
  readonly whole?: boolean;
  /** It may follow the number, and so may its multiples. */
  readonly unit?: string;
}

const MAX_CHARACTERS = 100;
const FAR_BELOW_THOUSANDS = 100;

/** What may follow a number of each unit, in lower case, and how many of the unit that is. */
const MULTIPLES: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  bytes: { b: 1, byte: 1, kb: 1024, kib: 1024 },
  ms: { s: 1000, sec: 1000, us: 1e-3, µs: 1e-3, μs: 1e-3 },
  mA: { a: 1000, ua: 1e-3, µa: 1e-3, μa: 1e-3 },
  V: { volt: 1, volts: 1, mv: 1e-3 },
  MHz: { khz: 1e-3, hz: 1e-6 },
};

const FULL_WIDTH_OFFSET = 0xfee0;

/** With ASCII's digits, signs, spaces and apostrophes. NFKC would also turn 10² into 102. */
export function inAscii(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[−‐‑‒–﹣]/g, '-')
    .replace(/[’‘ʼ´]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** In threes with one kind of mark, in India's way, or with underscores anywhere as in code. */
const GROUPED = /^(?:\d+(?:_\d+)*|[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;

/** The digits of a whole number without a sign, or undefined if they are not grouped as one's are. */
export function ungrouped(digits: string): string | undefined {
  return GROUPED.test(digits) ? digits.replace(/\D/g, '') : undefined;
}

function asDecimal(digits: string): string | undefined {
  const [, before = '', mark, after] = /^(.*)([.,])(\d+(?:[ _]\d{1,3})*)$/.exec(digits) ?? [];
  if (!mark || before.includes(mark)) return undefined;
  const whole = before === '' ? '0' : ungrouped(before);
  return whole && `${whole}.${after.replace(/\D/g, '')}`;
}

/** Each way to read the text, as JavaScript writes numbers. `1,024` and `1.024` may have two. */
function readingsOf(text: string, whole: boolean): string[] {
  const [, sign, body = ''] = /^(?:\+|(-))? ?(.*)$/.exec(text) ?? [];
  const signed = (digits: string): string => (sign ?? '') + digits;
  if (/^0(x[\da-f]+(_[\da-f]+)*|b[01]+(_[01]+)*)$/i.test(body)) {
    return [signed(BigInt(body.replaceAll('_', '')).toString())];
  }
  const [, digits = '', exponent = ''] = /^(.*?)(e[-+]?\d+)?$/i.exec(body) ?? [];
  const grouped = ungrouped(digits);
  // 20,00 in a whole number is a slip, and not twenty.
  const decimal = whole && !exponent && digits.includes(',') ? undefined : asDecimal(digits);
  // The point is the page's own decimal mark.
  const isFraction = decimal && (exponent || (!whole && digits.includes('.')));
  const readings = isFraction ? [decimal] : [grouped, decimal];
  return readings.flatMap((reading) => (reading ? signed(reading) + exponent : []));
}

function ambiguity(text: string, [large, small]: readonly string[], whole: boolean): InputError {
  const fraction = String(Number(small));
  const advice =
    whole && !Number.isInteger(Number(small))
      ? `Type ${large} if you mean that, since this is a whole number.`
      : 'Type the one that you mean.';
  return new InputError(`${quoted(text)} could mean ${large} or ${fraction}. ${advice}`);
}

/** As JavaScript and C write it, for a reader with rules of its own. Other text comes back as it is. */
export function plainNumber(text: string, whole: boolean): string {
  const ascii = inAscii(text);
  if (ascii.length > MAX_CHARACTERS || /^[-+]?0[xb]/i.test(ascii)) return ascii;
  const readings = readingsOf(ascii, whole);
  if (readings.length > 1) throw ambiguity(text, readings, whole);
  return readings.at(0) ?? ascii;
}

function withoutUnit(text: string, unit: string | undefined): [number: string, factor: number] {
  const [, number, suffix] = /^(.*\d) ?(\p{L}+)$/u.exec(text) ?? [];
  if (!unit || !suffix || /^0x\S*$/i.test(text)) return [text, 1];
  const factors = new Map(Object.entries({ ...MULTIPLES[unit], [unit.toLowerCase()]: 1 }));
  const factor = factors.get(suffix.toLowerCase());
  return factor ? [number, factor] : [text, 1];
}

/** Throws an `InputError` that gives the range, or both readings of a text that has two. */
export function readNumber(text: string, { min, max, whole = true, unit }: NumberRange): number {
  const [number, factor] = withoutUnit(text.length > MAX_CHARACTERS ? '' : inAscii(text), unit);
  // Rounded, so that 1.1 s is 1100 ms and not a hair more.
  const valueOf = (reading: string): number =>
    factor === 1 ? Number(reading) + 0 : Number((Number(reading) * factor).toPrecision(15));
  const readings = readingsOf(number, whole && factor === 1);
  // 3,300 V has one reading, but 1,500 mA has two even where 1,000 is the most.
  if (readings.length > 1 && max / factor > FAR_BELOW_THOUSANDS) {
    throw ambiguity(text, readings, whole && factor === 1);
  }
  const value = valueOf(readings.at(-1) ?? 'NaN');
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  const range = `from ${formatCount(min)} to ${formatCount(max)}${unit ? ` ${unit}` : ''}`;
  throw new InputError(`${quoted(text)} is not a ${whole ? 'whole ' : ''}number ${range}.`);
}
