import { groupBy } from '../base/collections';
import { InputError, quoted } from '../base/errors';
import { oncePer } from '../base/memo';
import { countUpTo } from '../base/search';
import type { Warning } from '../base/warning';
import type { Chip } from './chips';
import type { Elf, ElfSymbol } from './elf';
import type { RamLayout } from './layout';
import type { Probe } from './probes';
import type { Code, CodeSymbol } from './routines';
import type { SerialInput } from './serial-input';

/** Where encapsulation reads the public key. With `port`, no public key or capsule is ever in SRAM. */
export const KEY_PLACES = ['buffer', 'eeprom', 'port'] as const;
export type KeyPlace = (typeof KEY_PLACES)[number];

/** A symbol of any value by which an ELF says that it reads the public key from EEPROM. */
export const EEPROM_KEY_MARKER = 'public_key_in_eeprom';

/** The same for each place that needs saying. */
export const KEY_MARKERS: Readonly<Partial<Record<KeyPlace, string>>> = {
  eeprom: EEPROM_KEY_MARKER,
  port: 'messages_through_port',
};

/** An executable laid out for one chip. */
export interface Program extends Code, RamLayout {
  /** What messages call it. */
  readonly name: string;
  readonly chip: Chip;
  /** .text plus .data. */
  readonly flashBytes: number;
  /** Sorted by address. */
  readonly functions: readonly CodeSymbol[];
  readonly probes: readonly Probe[];
  /** Undefined if neither the file nor its user has said. */
  readonly keyPlace?: KeyPlace;
  /** Whose KEM entry points to call, if it has several sets of them. */
  readonly namespace?: string;
  /** What the console sends it in every run. */
  readonly serial?: SerialInput;
  /** Its own variables that stand in for a call's buffers, by each buffer's name. */
  readonly lend?: Readonly<Record<string, string>>;
  /** What the file alone shows that figures may miss. */
  readonly warnings: readonly Warning[];
}

const symbolsByName = oncePer(({ symbols }: Elf) => groupBy(symbols, ({ name }) => name));

/** Of any kind. Static functions and variables of different files may share a name. */
export function symbolsNamed({ elf }: Code, name: string): readonly ElfSymbol[] {
  return symbolsByName(elf).get(name) ?? [];
}

/** The byte address of a function or label, if the program has it. A table in flash is neither. */
export function findAddress(program: Program, name: string): number | undefined {
  return symbolsNamed(program, name).find(
    ({ section, kind, value }) =>
      section?.executable && kind !== 'object' && value < program.chip.flashBytes,
  )?.value;
}

export function addressOf(program: Program, name: string): number {
  const address = findAddress(program, name);
  if (address !== undefined) return address;
  const why = program.elf.symbols.length === 0 ? ', as it has no symbols' : '';
  throw new InputError(`${program.name} has no function ${quoted(name)}${why}.`);
}

/** For each function, the index of the nearest earlier one that ends after it, or -1. */
const enclosingOf = oncePer((functions: readonly CodeSymbol[]) => {
  const enclosing = new Int32Array(functions.length);
  for (const [index, { endBytes }] of functions.entries()) {
    let outer = index - 1;
    while (outer >= 0 && functions[outer].endBytes <= endBytes) outer = enclosing[outer];
    enclosing[index] = outer;
  }
  return enclosing;
});

/** The innermost, where one lies inside another. */
export function functionAt({ functions }: Program, pcBytes: number): CodeSymbol | undefined {
  const firstBytes = (i: number): number => functions[i].startBytes - functions[i].leadBytes;
  const enclosing = enclosingOf(functions);
  let index = countUpTo(functions.length, firstBytes, pcBytes) - 1;
  while (index >= 0 && functions[index].endBytes <= pcBytes) index = enclosing[index];
  return index < 0 ? undefined : functions[index];
}
