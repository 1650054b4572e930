/** Makes a `Program` of a file. The first screen needs none of this, so it is kept apart. */
import { InputError } from '../base/errors';
import { ByteReader } from './byte-reader';
import { CHIP_NAMES, chipNamed, type Chip } from './chips';
import { debugSection } from './debug-section';
import { parseElf, type Elf } from './elf';
import { looksLikeIntelHex, parseIntelHex } from './intel-hex';
import { eepromSegments, layOutFlash, layOutRam, otherChipWarnings } from './layout';
import { parseProbes } from './probes';
import { KEY_MARKERS, KEY_PLACES, type KeyPlace, type Program } from './program';
import { routinesOf } from './routines';

/** Tells ELF from Intel HEX by content. */
function parseFile(bytes: Uint8Array, name: string): Elf {
  if (!looksLikeIntelHex(bytes)) return parseElf(bytes, name);
  return { segments: parseIntelHex(bytes, name), sections: [], symbols: [], entry: 0 };
}

/** The chip that a file names, which may be one that is not supported. Intel HEX names none. */
export function chipOfFile(bytes: Uint8Array, name: string): string | undefined {
  return declaredChip(parseFile(bytes, name), name);
}

/** Loads an ELF or Intel HEX file. Without `mcu`, the chip is the one that the file names. */
export function loadProgram(
  bytes: Uint8Array,
  name: string,
  mcu?: string,
  keyPlace?: KeyPlace,
): Program {
  const elf = parseFile(bytes, name);
  const chipName = mcu ?? declaredChip(elf, name);
  if (!chipName) {
    throw new InputError(
      `${name} does not say which chip it is for. Name the chip (--mcu on the command line): ${CHIP_NAMES}.`,
    );
  }
  const chip = chipNamed(chipName);
  const code = layOutFlash(elf, chip, name);
  const ram = layOutRam(code, chip, name);
  const doubts = otherChipWarnings(code, chip, name).filter(
    () => declaredChip(elf, name) !== chip.name,
  );
  const probes = debugSection(elf.sections, '.debug_probes', name);
  const marked = KEY_PLACES.find((place) =>
    elf.symbols.some((symbol) => symbol.name === KEY_MARKERS[place]),
  );
  return {
    ...code,
    ...ram,
    name,
    chip,
    functions: routinesOf(code),
    probes: probes ? parseProbes(probes, name) : [],
    keyPlace: keyPlace ?? marked,
    warnings: [...doubts, ...code.warnings, ...ram.warnings],
  };
}

/** Of the chips that a file fits, the one that its start-up suggests, or else an Arduino Uno's. */
export function likeliestChip(bytes: Uint8Array, chips: readonly Chip[]): Chip | undefined {
  const likely = chips.filter(
    ({ name }) => !loadProgram(bytes, '', name).warnings.some(({ kind }) => kind === 'other-chip'),
  );
  return likely.find(({ name }) => name === 'atmega328p') ?? likely.at(0) ?? chips.at(0);
}

/** The whole EEPROM as a programmer leaves it: erased, but for .eeprom. */
export function initialEeprom({ chip, elf }: Program): Uint8Array {
  const contents = new Uint8Array(chip.eepromBytes).fill(0xff);
  for (const { physicalAddress, data } of eepromSegments(elf)) {
    contents.set(data, physicalAddress);
  }
  return contents;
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
