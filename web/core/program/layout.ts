/** Where a file's contents lie in a chip's memories, and where its code starts. */
import { InputError, quoted } from '../base/errors';
import { formatAddress, formatCount } from '../base/format';
import { sum } from '../base/numbers';
import type { Warning } from '../base/warning';
import { CHIPS, SPH, SPL, sramBytes, type Chip } from './chips';
import type { Elf, ElfSection, ElfSegment } from './elf';
import { decode, operandBits, RCALL_NEXT, targetWords } from './opcodes';
import { NEVER_FALLS_THROUGH, type Code } from './routines';
import { sectionsFromStartUp, type StaticSection } from './start-up';

/** avr-gcc puts every memory in one address space, with SRAM from here and EEPROM after it. */
export const DATA_SPACE = 0x800000;
export const EEPROM_SPACE = 0x810000;
/** Fuses, lock bits, signatures and sections for tools, none of which is simulated. */
export const FUSE_SPACE = 0x820000;
/** No AVR's HEX file has an address beyond this, but those of 32-bit processors do. */
const END_OF_SPACES = 0x1000000;
const LARGEST_AVR_FLASH_BYTES = 0x62000;

/** The fuses give a boot loader the last so many bytes of flash, depending on the chip. */
const BOOT_SECTION_BYTES = [8192, 4096, 2048, 1024, 512, 256];
const ERASED = 0xffff;
/** This much erased flash is a gap between two programs, and not a constant inside one. */
const GAP_WORDS = 32;
/** Start-up sets the stack pointer within its first few instructions. */
const MAX_START_UP_INSTRUCTIONS = 200;
const IO_SPACE = 0x20;

/** Data addresses from `address` on. */
export interface RamRange {
  readonly address: number;
  readonly bytes: number;
}

export function holds({ address, bytes }: RamRange, at: number): boolean {
  return address <= at && at < address + bytes;
}

/** The byte address just past the last that the file fills in flash. */
export function loadedEnd({ loaded }: Pick<Code, 'loaded'>): number {
  return loaded.reduce((end, { endBytes }) => Math.max(end, endBytes), 0);
}

/** The words of flash up to there. */
export function loadedWords(code: Pick<Code, 'flash' | 'loaded'>): Uint16Array {
  return code.flash.subarray(0, (loadedEnd(code) + 1) >> 1);
}

export interface RamLayout {
  /** The sections in SRAM, in order of address. In a HEX file, those that start-up copies or clears. */
  readonly staticSections: readonly StaticSection[];
  /** False for a HEX file whose start-up does not show them. */
  readonly staticRamKnown: boolean;
  /** Their sum. */
  readonly staticRamBytes: number;
  /** The first data address after the static data that lies below the stack. */
  readonly freeRamStart: number;
  /** What start-up sets SP to: the end of SRAM, unless the program keeps something above it. */
  readonly stackTop: number;
  /** The sections above `stackTop`, in order of address. */
  readonly staticAboveStack: readonly RamRange[];
}

interface Warned {
  readonly warnings: readonly Warning[];
}

function requireRoom(name: string, chip: Chip, memory: string, needs: number, has: number): void {
  if (needs <= has) return;
  const hint = needs > END_OF_SPACES ? ' It seems to be for another processor.' : '';
  throw new InputError(
    `${name} needs ${formatCount(needs)} bytes of ${memory}, but the ${chip.label} has ${formatCount(has)}.${hint}`,
  );
}

/** What lies outside every memory is for some tool, such as a simulator, and is left out. */
function isForFlash({ sections }: Elf, { physicalAddress: start, data }: ElfSegment): boolean {
  if (sections.length === 0) return start < DATA_SPACE || start >= END_OF_SPACES;
  const holdsCode = ({ executable, address }: ElfSection): boolean =>
    executable && address >= start && address < start + data.length;
  return start < LARGEST_AVR_FLASH_BYTES || (start < DATA_SPACE && sections.some(holdsCode));
}

export function eepromSegments({ segments }: Elf): ElfSegment[] {
  return segments
    .filter(({ physicalAddress: start }) => start >= EEPROM_SPACE && start < FUSE_SPACE)
    .map(({ physicalAddress, data }) => ({
      physicalAddress: physicalAddress - EEPROM_SPACE,
      data,
    }));
}

/** Flash as a programmer leaves it. Refuses a file that is too big for it, or for the EEPROM. */
export function layOutFlash(
  elf: Elf,
  chip: Chip,
  name: string,
): Code & Warned & { flashBytes: number } {
  const segments = elf.segments.filter((segment) => isForFlash(elf, segment));
  if (segments.length === 0) throw new InputError(`${name} holds no code.`);
  const loaded = segments.map(({ physicalAddress, data }) => ({
    startBytes: physicalAddress,
    endBytes: physicalAddress + data.length,
  }));
  const flashBytes = sum(segments.map(({ data }) => data.length));
  const flashEnd = Math.max(loadedEnd({ loaded }), flashBytes);
  requireRoom(name, chip, 'flash', flashEnd, chip.flashBytes);
  for (const { physicalAddress, data } of eepromSegments(elf)) {
    requireRoom(name, chip, 'EEPROM', physicalAddress + data.length, chip.eepromBytes);
  }
  const bytes = new Uint8Array(chip.flashBytes).fill(0xff);
  for (const { physicalAddress, data } of segments) bytes.set(data, physicalAddress);
  const code = { flash: new Uint16Array(bytes.buffer), loaded, elf };
  return { ...code, flashBytes, ...startOf(code, name) };
}

/** The start of a boot section that holds code, with erased flash before it. */
function bootLoaderBytes(flash: Uint16Array): number | undefined {
  const startWords = BOOT_SECTION_BYTES.map((bytes) => flash.length - bytes / 2).find(
    (pc) => flash[pc] !== ERASED && flash.subarray(pc - GAP_WORDS, pc).every((w) => w === ERASED),
  );
  return startWords === undefined ? undefined : 2 * startWords;
}

/** The fuses choose between address 0 and a boot loader, so the file's contents must tell. */
function startOf(
  { flash, loaded, elf }: Omit<Code, 'resetBytes'>,
  name: string,
): Warned & { resetBytes: number } {
  const assuming = (resetBytes: number, message: string): ReturnType<typeof startOf> => ({
    resetBytes,
    warnings: [{ kind: 'start-assumed', message }],
  });
  const boot = bootLoaderBytes(flash);
  const codeStarts = elf.sections.filter((s) => s.executable && s.size > 0).map((s) => s.address);
  const firstFilled = 2 * flash.findIndex((word) => word !== ERASED);
  // A HEX file that was read back from a chip spells out its erased flash.
  const first =
    firstFilled === boot ? boot : loaded.reduce((low, r) => Math.min(low, r.startBytes), Infinity);
  // An ELF knows its start, even with a table or a helper linked below it.
  const trustsEntry = !codeStarts.includes(0) && codeStarts.includes(elf.entry);
  const resetBytes = (trustsEntry ? elf.entry : first) & ~1;
  if (resetBytes > 0 && resetBytes !== boot) {
    return assuming(
      resetBytes,
      `${name} has no code at address 0, so the run starts at ${formatAddress(resetBytes)}, as if a boot loader had jumped there. Interrupt vectors stay at address 0.`,
    );
  }
  // In an ELF, code up there was linked with the rest, and is called by it.
  if (resetBytes === 0 && boot !== undefined && elf.sections.length === 0) {
    return assuming(
      0,
      `${name} seems to hold a boot loader at ${formatAddress(boot)} beside its application. The run starts in the application, at address 0, and the flash figure counts both.`,
    );
  }
  return { resetBytes, warnings: [] };
}

/** The last constant that start-up puts in SP before it first uses the stack. */
function firstStackPointer({ flash, resetBytes }: Code, { ramEnd }: Chip): number {
  const constants = new Map<number, number>();
  const halves = new Map([
    [SPL, ramEnd & 0xff],
    [SPH, ramEnd >> 8],
  ]);
  let pc = resetBytes >> 1;
  for (let left = MAX_START_UP_INSTRUCTIONS; left > 0; left--) {
    const encoding = decode(flash[pc]);
    if (!encoding || flash[pc] === RCALL_NEXT) break;
    const { mnemonic, words } = encoding;
    const operand = (letter: string): number => operandBits(encoding, flash[pc], letter);
    if (mnemonic === 'jmp' || mnemonic === 'rjmp') {
      pc = targetWords(encoding, flash, pc) ?? pc;
      continue;
    }
    if (/call$|^push$/.test(mnemonic) || NEVER_FALLS_THROUGH.includes(mnemonic)) break;
    if (mnemonic === 'ldi') constants.set(16 + operand('d'), operand('K'));
    else if (mnemonic === 'out' && halves.has(IO_SPACE + operand('A'))) {
      const value = constants.get(operand('r'));
      if (value === undefined) break;
      halves.set(IO_SPACE + operand('A'), value);
    } else if (mnemonic !== 'out' && encoding.pattern.includes('d')) constants.clear();
    pc += words;
  }
  return (halves.get(SPL) ?? 0) | ((halves.get(SPH) ?? 0) << 8);
}

function stackTopOf(code: Code, chip: Chip): number {
  const top = firstStackPointer(code, chip);
  return top >= chip.ramStart && top <= chip.ramEnd ? top : chip.ramEnd;
}

/** Start-up puts the stack at the end of SRAM, which shows what chip the code was built for. */
export function otherChipWarnings(code: Code, chip: Chip, name: string): Warning[] {
  const top = firstStackPointer(code, chip);
  const others = CHIPS.filter(({ ramEnd }) => ramEnd === top && top !== chip.ramEnd);
  if (others.length === 0) return [];
  const message = `${name} seems to be built for the ${others.map(({ label }) => label).join(' or ')}, since it starts its stack at ${formatAddress(top)}, the end of that chip's SRAM. On the ${chip.label}, its interrupts and registers may not be the ones that it expects.`;
  return [{ kind: 'other-chip', message }];
}

/** Undefined if the file neither lists them nor shows them. */
function sectionsOf(code: Code, { ramStart }: Chip, stackTop: number): StaticSection[] | undefined {
  if (code.elf.sections.length === 0) {
    const found = sectionsFromStartUp(code);
    const fits = ({ address, bytes }: RamRange): boolean =>
      address >= ramStart && address + bytes <= stackTop;
    return found?.every(fits) ? found : undefined;
  }
  return (
    code.elf.sections
      .filter(({ address }) => address >= DATA_SPACE && address < EEPROM_SPACE)
      // Some linker scripts reserve the stack's own room as a section.
      .filter(({ name }) => name !== '.stack')
      .map(({ name, address, size }) => ({ name, address: address - DATA_SPACE, bytes: size }))
  );
}

export function layOutRam(code: Code, chip: Chip, name: string): RamLayout & Warned {
  const stackTop = stackTopOf(code, chip);
  const known = sectionsOf(code, chip, stackTop);
  const sections = (known ?? [])
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => a.address - b.address);
  const unknown: Warning = {
    kind: 'static-data-unknown',
    message: `${name} does not list its static data, and its start-up code does not show it. The RAM figures count only what the run writes, and a stack that runs into variables is not noticed. Give the ELF.`,
  };
  const endOf = (ranges: readonly RamRange[]): number =>
    ranges.reduce((end, { address, bytes }) => Math.max(end, address + bytes), chip.ramStart);

  // Start-up writes to .data and .bss, so they must fit. Any other may never be touched.
  const external = sections.filter(
    (s) => s.address > chip.ramEnd && !/^\.(data|bss)$/.test(s.name),
  );
  const internal = sections.filter((section) => !external.includes(section));
  requireRoom(name, chip, 'SRAM', endOf(internal) - chip.ramStart, sramBytes(chip));
  return {
    staticSections: internal,
    staticRamKnown: known !== undefined,
    staticRamBytes: sum(internal.map(({ bytes }) => bytes)),
    freeRamStart: endOf(internal.filter(({ address }) => address <= stackTop)),
    stackTop,
    staticAboveStack: internal
      .filter(({ address }) => address > stackTop)
      .map(({ address, bytes }) => ({ address, bytes })),
    warnings: !known
      ? [unknown]
      : external.slice(0, 1).map((section) => ({
          kind: 'not-simulated',
          message: `The section ${quoted(section.name)} lies at ${formatAddress(section.address)}, beyond the ${chip.label}'s SRAM. External SRAM is not simulated, and the RAM figures leave it out.`,
        })),
  };
}
