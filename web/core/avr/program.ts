import { InputError, quoted } from '../errors';
import { formatCount } from '../format';
import { ByteReader } from './byte-reader';
import { chipNamed, type Chip } from './chips';
import { parseElf, type Elf, type ElfSymbol } from './elf';
import { parseProbes, type Probe } from './probes';

export interface CodeSymbol {
  readonly name: string;
  readonly startBytes: number;
  readonly endBytes: number;
}

/** An executable laid out for one chip. */
export interface Program {
  /** What messages call it. */
  readonly name: string;
  readonly chip: Chip;
  /** The chip's whole flash. */
  readonly flash: Uint16Array;
  /** The parts of flash that the file fills. */
  readonly loaded: readonly { readonly startBytes: number; readonly endBytes: number }[];
  /** .text plus .data. */
  readonly flashBytes: number;
  /** .data plus .bss. */
  readonly staticRamBytes: number;
  /** The first data address after static data. */
  readonly freeRamStart: number;
  /** Sorted by address. */
  readonly functions: readonly CodeSymbol[];
  readonly probes: readonly Probe[];
  readonly elf: Elf;
}

/** avr-gcc puts every memory in one address space, with SRAM from here and EEPROM after it. */
export const DATA_SPACE = 0x800000;
const EEPROM_SPACE = 0x810000;

/** Without `mcu`, the chip is the one that the file names. */
export function loadProgram(bytes: Uint8Array, name: string, mcu?: string): Program {
  const elf = parseElf(bytes, name);
  const chipName = mcu ?? declaredChip(elf, name);
  if (!chipName) throw new InputError(`${name} does not say which chip it is for. Name the chip.`);
  const chip = chipNamed(chipName);

  const segments = elf.segments.filter((segment) => segment.physicalAddress < DATA_SPACE);
  if (segments.length === 0) throw new InputError(`${name} holds no code.`);
  const loaded = segments.map(({ physicalAddress, data }) => ({
    startBytes: physicalAddress,
    endBytes: physicalAddress + data.length,
  }));
  const flashBytes = segments.reduce((sum, segment) => sum + segment.data.length, 0);
  const flashEnd = loaded.reduce((end, range) => Math.max(end, range.endBytes), flashBytes);
  refuseUnlessFits(name, chip, 'flash', flashEnd, chip.flashBytes);
  const flash = new Uint8Array(chip.flashBytes).fill(0xff);
  for (const segment of segments) flash.set(segment.data, segment.physicalAddress);

  const ram = elf.sections.filter(({ address }) => address >= DATA_SPACE && address < EEPROM_SPACE);
  const freeRamStart = ram.reduce(
    (end, section) => Math.max(end, section.address - DATA_SPACE + section.size),
    chip.ramStart,
  );
  refuseUnlessFits(
    name,
    chip,
    'SRAM',
    freeRamStart - chip.ramStart,
    chip.ramEnd + 1 - chip.ramStart,
  );

  const probes = elf.sections.find((section) => section.name === '.debug_probes');
  return {
    name,
    chip,
    flash: new Uint16Array(flash.buffer),
    loaded,
    flashBytes,
    staticRamBytes: ram.reduce((sum, section) => sum + section.size, 0),
    freeRamStart,
    functions: codeSymbols(elf),
    probes: probes ? parseProbes(probes.data, name) : [],
    elf,
  };
}

function refuseUnlessFits(
  name: string,
  chip: Chip,
  memory: string,
  needs: number,
  has: number,
): void {
  if (needs <= has) return;
  throw new InputError(
    `${name} needs ${formatCount(needs)} bytes of ${memory}, but the ${chip.label} has ${formatCount(has)}.`,
  );
}

/** avr-libc's start-up code carries a note with six memory figures and then the chip's name. */
function declaredChip(elf: Elf, name: string): string | undefined {
  const note = elf.sections.find((section) => section.name === '.note.gnu.avr.deviceinfo');
  if (!note) return undefined;
  const offsetTable = 40;
  const reader = new ByteReader(note.data, `${name} has a damaged device note.`, offsetTable);
  const [tableBytes, nameOffset] = [reader.u32(), reader.u32()];
  return reader.at(offsetTable + tableBytes + nameOffset).string();
}

/** Sized symbols in code, and the bare assembly labels that lie outside them. */
function codeSymbols(elf: Elf): CodeSymbol[] {
  const inCode = elf.symbols
    .filter((symbol) => symbol.section?.executable)
    .sort((a, b) => a.value - b.value || b.size - a.size);
  const found: CodeSymbol[] = [];
  let coveredTo = 0;
  inCode.forEach((symbol, i) => {
    // A global function is kept wherever it lies: it may be an alias, or a second entry.
    if (symbol.value < coveredTo && !(symbol.global && symbol.kind === 'function')) return;
    const endBytes = symbol.value + (symbol.size || distanceToNext(symbol, inCode.at(i + 1)));
    coveredTo = Math.max(coveredTo, endBytes);
    if (symbol.kind !== 'object' && endBytes > symbol.value) {
      found.push({ name: symbol.name, startBytes: symbol.value, endBytes });
    }
  });
  return found;
}

function distanceToNext(symbol: ElfSymbol, next: ElfSymbol | undefined): number {
  const sectionEnd = symbol.section ? symbol.section.address + symbol.section.size : symbol.value;
  return Math.min(next?.value ?? sectionEnd, sectionEnd) - symbol.value;
}

/** The byte address of a function or label, if the program has it. */
export function findAddress(program: Program, name: string): number | undefined {
  return program.elf.symbols.find((symbol) => symbol.name === name && symbol.section?.executable)
    ?.value;
}

export function addressOf(program: Program, name: string): number {
  const address = findAddress(program, name);
  if (address === undefined)
    throw new InputError(`${program.name} has no function ${quoted(name)}.`);
  return address;
}

export function functionAt(program: Program, pcBytes: number): CodeSymbol | undefined {
  return program.functions.findLast(
    (symbol) => symbol.startBytes <= pcBytes && pcBytes < symbol.endBytes,
  );
}
