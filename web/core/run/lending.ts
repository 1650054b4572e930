/** A program's own variables, lent as a call's buffers where there is no room for more. */
import { groupBy } from '../base/collections';
import { InputError, printable, quoted } from '../base/errors';
import { formatCount, plural } from '../base/format';
import { oncePer } from '../base/memo';
import { DATA_SPACE } from '../program/layout';
import { plainName } from '../program/names';
import type { Program } from '../program/program';
import { argumentName, roomFor, type Call, type CallArgument, type NamedBuffer } from './call';

/** A variable, or a member of one by its offset. */
const PLACE = /^&?(.*?)(?:\+(\d+|0x[\da-f]+))?$/is;

/** Its name in the source: without the number of a function's static, or C++'s scopes and prefix. */
function sourceName(symbol: string): string {
  const plain = plainName(symbol).replace(/\.\d+$/, '');
  if (!plain.startsWith('_Z')) return plain;
  // Each name is spelled with its length before it, and the variable's own is the last.
  const lengths = /\d+/g;
  let name = plain;
  for (let match; (match = lengths.exec(plain));) {
    const end = lengths.lastIndex + Number(match[0]);
    name = plain.slice(lengths.lastIndex, end) || name;
    lengths.lastIndex = end;
  }
  return name;
}

interface Variable extends NamedBuffer {
  readonly symbol: string;
}

/** Those in SRAM. Each has its source's name, or its symbol if that name is not its alone. */
export const variablesOf = oncePer(({ elf, chip }: Program): Variable[] => {
  const all = elf.symbols
    .filter(({ kind, size }) => kind === 'object' && size > 0)
    .map(({ name, value, size }) => ({
      name: sourceName(name),
      symbol: name,
      address: value - DATA_SPACE,
      bytes: size,
    }))
    .filter(({ address, bytes }) => address >= chip.ramStart && address + bytes <= chip.ramEnd + 1);
  const namesakes = groupBy(all, ({ name }) => name);
  return all.map((one) =>
    namesakes.get(one.name)?.length === 1 ? one : { ...one, name: one.symbol },
  );
});

/** What is left of the variable from the offset on. */
function lentPlace(program: Program, text: string): NamedBuffer {
  const [, name = '', offset = '0'] = PLACE.exec(text) ?? [];
  const variables = variablesOf(program);
  const exact = variables.filter(({ symbol }) => symbol === name);
  const own = name.replace(/.*::/s, '');
  const found =
    exact.length > 0 ? exact : variables.filter(({ symbol }) => sourceName(symbol) === own);
  if (found.length > 1) {
    const symbols = [...new Set(found.slice(0, 3).map(({ symbol }) => quoted(symbol)))];
    const advice =
      symbols.length > 1 ? `Give a symbol, such as ${symbols.join(' or ')}` : 'Rename one';
    throw new InputError(`${program.name} has several variables named ${quoted(name)}. ${advice}.`);
  }
  if (found.length === 0) {
    const elsewhere = program.elf.symbols.some((symbol) => sourceName(symbol.name) === own);
    throw new InputError(
      elsewhere
        ? `${quoted(name)} cannot be lent, as it is not a variable in SRAM.`
        : `${program.name} has no variable ${quoted(name)} to lend. It must be global or static, and used.`,
    );
  }
  const { address, bytes } = found[0];
  return {
    name: text,
    address: address + Number(offset),
    bytes: Math.max(0, bytes - Number(offset)),
  };
}

/** The names by which a buffer can be lent a variable. */
function borrowerNames(argument: CallArgument, index: number): string[] {
  if (argument.kind === 'value' || argument.byValue) return [];
  const { parameter } = argument;
  return [argumentName(argument, index), ...(parameter === undefined ? [] : [parameter])];
}

/** Refuses a variable that the program lacks, and a buffer that is none of `buffers`. */
export function requireLending(program: Program, buffers: readonly string[]): void {
  for (const [buffer, variable] of Object.entries(program.lend ?? {})) {
    lentPlace(program, variable);
    if (buffers.includes(buffer)) continue;
    const known = [...new Set(buffers)].map(printable).join(', ');
    throw new InputError(
      `There is no buffer ${quoted(buffer)} to lend ${quoted(variable)} for. ${known ? `The buffers are ${known}.` : 'Nothing is called that takes one.'}`,
    );
  }
}

/** For each argument, the place that it is lent, if any. */
export function lentPlaces(program: Program, { args }: Call): (NamedBuffer | undefined)[] {
  const loans = new Map(Object.entries(program.lend ?? {}));
  const taken: (NamedBuffer & { readonly buffer: string })[] = [];
  return args.map((argument, i) => {
    const length = roomFor(argument);
    const buffer = borrowerNames(argument, i).find((name) => loans.has(name));
    if (buffer === undefined || length === 0) return undefined;
    const { name, address, bytes } = lentPlace(program, loans.get(buffer) ?? '');
    if (bytes < length) {
      throw new InputError(
        `${quoted(name)} has ${plural(bytes, 'byte')}, but ${printable(buffer)} needs ${formatCount(length)}.`,
      );
    }
    const clash = taken.find(
      (it) => it.address < address + length && address < it.address + it.bytes,
    );
    if (clash) {
      throw new InputError(
        `${printable(clash.buffer)} and ${printable(buffer)} are buffers of one call, so they cannot share ${quoted(name)}.`,
      );
    }
    taken.push({ name, address, bytes: length, buffer });
    return taken.at(-1);
  });
}

/** Names variables that are big enough for the buffers that are not lent yet. Empty if none is. */
export function lendingAdvice(program: Program, call: Call): string {
  const lent = lentPlaces(program, call);
  const isLent = ({ address, bytes }: NamedBuffer): boolean =>
    lent.some((place) => place && place.address >= address && place.address < address + bytes);
  const spare = variablesOf(program)
    .filter((variable) => !variable.name.startsWith('_') && !isLent(variable))
    .sort((a, b) => a.bytes - b.bytes);
  const loans = call.args
    .map((argument, i) => ({
      name: argumentName(argument, i),
      bytes: lent[i] ? 0 : roomFor(argument),
    }))
    .sort((a, b) => b.bytes - a.bytes)
    .flatMap(({ name, bytes }) => {
      // A much bigger variable is more likely something else, which the call may need.
      const index = spare.findIndex((it) => it.bytes >= bytes && it.bytes < 2 * bytes);
      return index < 0 ? [] : `--lend ${name}=${spare.splice(index, 1)[0].name}`;
    });
  if (loans.length === 0) return '';
  return `If the program has buffers of its own, it can lend them. These are big enough: ${printable(loans.join(' '))}`;
}
