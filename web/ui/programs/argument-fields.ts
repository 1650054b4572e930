/** An argument's text as a form shows it: a choice of what it is, and what is typed beside that. */
import { InputError, quoted } from '../../core/base/errors';
import { inAscii, plainNumber } from '../../core/base/typed-number';
import type { ValueType } from '../../core/program/debug/dwarf/types';
import { isNamed } from '../../core/program/names';
import type { Survey } from '../../worker/services/checks';
import { fittingArgument, numberForm } from '../../core/run/fitting';
import type { Calling } from '../../core/run/signature';

/** By a function's symbol or readable name, or by the plain name of a function that has one copy. */
export function callingNamed({ callings, functions }: Survey, name: string): Calling | undefined {
  if (callings.has(name)) return callings.get(name);
  const all = [...functions];
  const exact = all.filter(([, readable]) => readable === name);
  const found = exact.length > 0 ? exact : all.filter(([, readable]) => isNamed(readable, name));
  return found.length === 1 ? callings.get(found[0][0]) : undefined;
}

export interface Way {
  readonly label: string;
  /** The argument's text, up to what is typed. */
  readonly start: string;
  /** What is typed when this way has just been chosen. */
  readonly usual: string;
  /** It may be left empty, and then comes from the seed. */
  readonly seeded?: boolean;
  readonly unit?: string;
}

/** The ways to give an argument of a type. */
export function waysFor(type: ValueType): Way[] {
  const usual = typedPart(fittingArgument(type), type);
  const address = { label: 'address', start: 'address:', usual: '0' };
  if (type.kind === 'pointer') {
    const buffer = (label: string): Way => ({ label, start: `${label}:`, usual, unit: 'bytes' });
    return [buffer('public'), buffer('secret'), address];
  }
  if (type.kind === 'address' && type.bytes === 2) return [address];
  const form = numberForm(type);
  const secret = form ? `secret-${form}=` : `secret-struct:${type.bytes}=`;
  return [
    { label: 'public', start: form ? `${form}:` : `struct:${type.bytes}=`, usual, seeded: !form },
    { label: 'secret', start: secret, usual: '', seeded: true },
  ];
}

/** Of an argument that fits the type. */
export function typedPart(text: string, type: ValueType): string {
  const isStruct = /^(secret-)?struct/.test(text) && type.kind !== 'pointer';
  return (isStruct ? /=(.*)/s : /[:=](.*)/s).exec(text)?.[1] ?? '';
}

/** The way that an argument which fits is given. */
export function wayOf(text: string, ways: readonly Way[]): Way {
  const label = /^(secret|public)/.exec(text)?.[1] ?? 'address';
  return ways.find((way) => way.label === label) ?? ways[0];
}

export function argumentText({ start, seeded }: Way, typed: string): string {
  // A link parts its arguments at spaces and commas, and hex may be pasted with either.
  const [number, hex] =
    start.endsWith('=') && start.includes(':') ? ['', typed] : typed.split(/(?==)/, 2);
  const text =
    plainNumber(number, !/^(secret-)?f\d/.test(start)) + (hex ?? '').replace(/[\s,]+/g, '');
  return text === '' && seeded ? start.slice(0, -1) : start + text;
}

/** A line of arguments, in which a comma between digits could part arguments or belong to a number. */
export function unambiguous(line: string): string {
  const ascii = inAscii(line);
  const [doubtful] =
    /f(?:32|64)[:=][-+]?\d+,\d+|(?<![\da-z])\d{1,3}(?:,\d{3})+(?!\d)/i.exec(ascii) ?? [];
  if (!doubtful) return ascii;
  throw new InputError(
    `${quoted(doubtful)} could be one number or several arguments. Write a number without commas, or put a space after each.`,
  );
}

/** Arguments for a function that has just been chosen: those given before, as far as they fit it. */
export function argumentsFor(
  { signature }: Calling = {},
  before: readonly string[] = [],
): string[] {
  if (!signature) return [...before];
  return signature.parameters.map(({ type, builtIn }, i) =>
    fittingArgument(type, builtIn ? '' : before[i], () => false),
  );
}
